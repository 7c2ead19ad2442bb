"""Every page and route, for someone who is standing in tonight at every league there is."""

from datetime import timedelta
from itertools import product

import pytest
from django.urls import resolve
from django.utils import timezone

from leagues import links
from leagues.live.models import Tournament
from leagues.models import League, Player, Season, StandIn
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry
from tests.access import SECRET
from tests.api import Caller
from tests.everywhere.browsing import let_in, taken_back, visit
from tests.inventory import for_each_inventory

pytestmark = pytest.mark.sweep


@pytest.fixture
def stand_in_everywhere(office, browse, monkeypatch):
    """Gives a browser that has opened a link for each league, and one of those links' tokens."""
    monkeypatch.setattr(links, "MOST_STAND_IN_LINKS", 100)

    def open_links():
        client, token = browse(), ""
        for league in League.objects.all():
            season = league.seasons.filter(starts_on__lte=league.today).order_by("starts_on").last()
            stand_in = StandIn.objects.create(
                league=league,
                night=min(league.today, season.ends_on) if season else league.today,
                host=office,
                account=User.objects.create_user(f"{league.pk}@x.invalid", is_stand_in=True),
                expires_at=timezone.now() + timedelta(days=1),
            )
            assert client.get(links.stand_in_path(stand_in)).status_code == 200
            token = links.STAND_IN_SIGNER.sign(stand_in)
        return client, token

    return open_links


def reader_of_every_league(browse):
    League.objects.filter(secret="").update(secret="known")
    client = browse()
    for league in League.objects.all():
        client.get(links.secret_path(league))
    return client


def is_of_a_league(address):
    """Not a final's game, which a stand-in never runs."""
    pk = resolve(address.partition("?")[0]).kwargs["pk"]
    is_its_own = any(model.objects.filter(pk=pk).exists() for model in (League, Season))
    return is_its_own or Tournament.objects.get(pk=pk).season_id


def try_out(client, method, address):
    entries = AuditEntry.objects.count()
    with taken_back(client):
        response = visit(client, method, address)
        page, wrote = response.getvalue(), AuditEntry.objects.count() != entries
    return response, page.decode(errors="replace"), wrote


@for_each_inventory("pages")
def test_a_stand_in_is_a_reader_except_on_their_own_pages_and_sees_nothing_private(
    inventory, stand_in_everywhere, browse, addresses
):
    Player.objects.update(born_on="1971-03-09", email="private@example.com")
    private = [SECRET, "private@example.com", "1971-", " 1971", "owner@example.com", "Olive Office"]
    (client, _), reader, wrong = stand_in_everywhere(), reader_of_every_league(browse), []
    for (name, address), method in product(addresses.items(), ["get", "post"]):
        response, page, wrote = try_out(client, method, address)
        usual, usual_page, usually_writes = try_out(reader, method, address)
        is_named = name.partition("?")[0] in getattr(inventory, "STAND_IN", "").split()
        is_theirs = is_named and bool(is_of_a_league(address))
        if response.status_code != 405 and let_in(response) != (is_theirs or let_in(usual)):
            wrong.append((name, method, response.status_code))
        if wrote and not usually_writes and not (is_theirs and method == "post"):
            wrong.append((name, method, "wrote"))
        wrong += [(name, word) for word in private if word in page and word not in usual_page]
    assert wrong == []


@for_each_inventory("ROUTES")
def test_a_link_opens_no_route_as_a_cookie_or_as_a_token(requests, stand_in_everywhere):
    client, token = stand_in_everywhere()
    with_cookie, with_token = Caller(), Caller(Authorization=f"Token {token}")
    with_cookie.client.cookies = client.cookies
    for route, *request in requests:
        visitor = route.answers[-1]
        assert with_cookie.try_out(*request).status_code == visitor, route
        assert with_token.try_out(*request).status_code in (401, visitor), route
