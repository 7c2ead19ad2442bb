"""Every page, as every kind of person. A new one fails here until an inventory lists it."""

from itertools import product

import pytest
from django.urls import URLResolver, get_resolver

from leagues.models import League, Player
from pubpoker.audit.models import AuditEntry
from tests.access import SECRET, audience_of
from tests.everywhere.browsing import let_in, taken_back, visit
from tests.inventory import for_each_inventory, inventories

pytestmark = pytest.mark.sweep


def page_names(patterns=None):
    """The name of every route outside the API, straight from the URL table."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if str(pattern.pattern).startswith("api/"):
            continue
        if isinstance(pattern, URLResolver):
            yield from page_names(pattern.url_patterns)
        else:
            yield pattern.name


def test_every_page_has_an_audience():
    listed = [name for inventory in inventories("pages") for name in audience_of(inventory)]
    assert sorted(page_names()) == sorted(listed)


@for_each_inventory("pages")
def test_each_page_lets_in_its_audience_and_nobody_else(inventory, people, browse, addresses):
    audience = audience_of(inventory)
    clients = {who: browse(user) for who, user in people.items()}
    entries, wrong = AuditEntry.objects.count(), []
    for name, who, method in product(audience, people, ["get", "post"]):
        with taken_back(clients[who]):
            response = visit(clients[who], method, addresses[name])
            wrote = AuditEntry.objects.count() != entries
        allowed = who in audience[name]
        if method == "post" and who in getattr(inventory, "READ_ONLY", {}).get(name, ()):
            allowed = False
        if response.status_code != 405 and let_in(response) != allowed:
            wrong.append((name, who, method, response.status_code))
        if wrote and (method == "get" or not allowed):
            wrong.append((name, who, method, "wrote"))
    assert wrong == []


@for_each_inventory("pages")
def test_no_page_shows_a_stranger_anything_private(subtests, inventory, people, browse, addresses):
    Player.objects.update(born_on="1971-03-09", email="private@example.com")
    private = [SECRET, "private@example.com", "1971", "owner@example.com", "Olive Office"]
    clients = {who: browse(people[who]) for who in ("visitor", "outsider")}
    for who, (name, address) in product(clients, addresses.items()):
        with subtests.test(name, who=who), taken_back(clients[who]):
            page = clients[who].get(address).getvalue().decode(errors="replace")
            assert [word for word in private if word in page] == [], (name, who)

    League.objects.update(visibility="members")
    for name, address in addresses.items():
        with subtests.test(name):
            if name.partition("?")[0] not in getattr(inventory, "NOT_OF_A_LEAGUE", "").split():
                response = browse().get(address)
                assert response.status_code == 405 or not let_in(response), name
