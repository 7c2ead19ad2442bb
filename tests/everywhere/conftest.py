import pytest


@pytest.fixture
def requests(tour, request, people):
    """Each route of one tour, with a sound request for it."""
    ids = tour.ids(request.getfixturevalue)
    return [(route, *route.request(ids)) for route in tour.ROUTES]
