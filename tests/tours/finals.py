from tests.finals.api import routes
from tests.finals.api.world import build_finals_world

ROUTES = routes.ROUTES


def ids(fixture):
    fixture("owner")
    return build_finals_world(*map(fixture, ("clock", "office", "region")))
