import pytest


@pytest.fixture
def requests(inventory, request, people):
    """Each route of one inventory, with a sound request for it."""
    ids = inventory.ids(request.getfixturevalue)
    return [(route, *route.request(ids)) for route in inventory.ROUTES]
