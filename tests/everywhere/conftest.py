import pytest

from tests.snapshots import built_once


@pytest.fixture
def requests(inventory, request, people, as_owner):
    """Each route of one inventory, with a sound request for it."""
    ids = built_once(inventory.ids)(request.getfixturevalue)
    return [(route, *route.request(ids)) for route in inventory.ROUTES]


@pytest.fixture
def addresses(inventory, request, people):
    """A working address for each page of one inventory."""
    return built_once(inventory.pages)(request.getfixturevalue)
