"""A regional manager has what an inventory gives them, and otherwise only what anyone has."""

from collections import ChainMap
from itertools import product

import pytest

from finals.services.planning import add_manager
from leagues.office.services.places import add_region
from tests.access import SECRET, SIGNED_IN_PEOPLE, audience_of
from tests.api import Caller
from tests.everywhere.browsing import let_in, taken_back, visit
from tests.inventory import for_each_inventory, inventories

pytestmark = pytest.mark.sweep

REFUSED = (403, 404)


@pytest.fixture
def appoint(region, office):
    """Called once the inventory has made its world, which is in the North."""

    def people():
        far = add_region(actor=office, name="Far away")
        return {
            "near": add_manager(region, "near@example.com", actor=office)[0].user,
            "far": add_manager(far, "far@example.com", actor=office)[0].user,
        }

    return people


def expected(inventory, names, kind):
    """As (name, manager). `kind` is "PAGES" or "ROUTES"."""
    anywhere = set(getattr(inventory, f"MANAGERS_{kind}", ()))
    own = anywhere | set(getattr(inventory, f"OWN_REGION_{kind}", ()))
    assert own <= set(names)
    return {(name, "near") for name in own} | {(name, "far") for name in anywhere}


@for_each_inventory("pages")
def test_which_pages_a_regional_manager_gains(inventory, appoint, people, browse, addresses):
    clients = {who: browse(user) for who, user in appoint().items()}
    # An inventory can add a state of a page that another lists.
    audience = ChainMap(*map(audience_of, inventories("pages")))
    may_post = getattr(inventory, "MANAGERS_POST", ())
    gained, wrong = set(), []
    for name, who, method in product(addresses, ["near", "far"], ["get", "post"]):
        page = name.partition("?")[0]
        if audience[page] >= SIGNED_IN_PEOPLE:
            continue
        with taken_back(clients[who]):
            response = visit(clients[who], method, addresses[name])
        if response.status_code != 405 and let_in(response):
            gained.add((page, who))
            if method == "post" and page not in may_post:
                wrong.append((name, who, "posted"))
            if who == "far" and SECRET.encode() in response.getvalue():
                wrong.append((name, who, "read"))
    assert sorted(gained ^ expected(inventory, addresses, "PAGES")) == []
    assert wrong == []


@for_each_inventory("ROUTES")
def test_which_routes_a_regional_manager_gains(inventory, requests, appoint):
    callers = {who: Caller(user) for who, user in appoint().items()}
    gained = set()
    for (route, *request), who in product(requests, callers):
        if route.answers[2] not in REFUSED:  # Any organiser may.
            continue
        reply = callers[who].try_out(*request)
        if reply.status_code not in REFUSED:
            gained.add((route.line, who))
            assert who == "near" or SECRET.encode() not in reply.getvalue(), route
    lines = [route.line for route, *_ in requests]
    assert sorted(gained ^ expected(inventory, lines, "ROUTES")) == []
