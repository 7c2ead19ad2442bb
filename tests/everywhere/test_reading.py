"""Reading takes no lock, so it never waits for a writer."""

from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.everywhere.browsing import taken_back
from tests.inventory import for_each_inventory
from tests.locks import locking

pytestmark = pytest.mark.sweep

REHEARSE = """
    answer-for-player award-anyway give-seat keep-league-seats keep-seats-won merge-players
    move-league-seats move-seats-won preview-final preview-national-tournament restore-offer
    swap-offer-back undo-merge withdraw-final-result withdraw-offer award-season-final
"""
"""These run a service and roll it back, for those who can then confirm it."""


def takes_a_lock(read, *arguments):
    with CaptureQueriesContext(connection) as queries:
        read(*arguments)
    return bool(locking(queries))


@for_each_inventory("pages")
def test_no_page_takes_a_lock(people, browse, addresses):
    clients = [browse(people[who]) for who in ("visitor", "owner", "office")]
    found = set()
    for client, (name, address) in product(clients, addresses.items()):
        with taken_back(client):
            if takes_a_lock(client.get, address):
                found.add(name.partition("?")[0])
    assert found - set(REHEARSE.split()) == set()


@for_each_inventory("ROUTES")
def test_no_get_in_the_api_takes_a_lock(requests, as_office):
    found = {
        route.line
        for route, method, path, _ in requests
        if method == "GET" and takes_a_lock(as_office.send, method, path)
    }
    assert found == set()
