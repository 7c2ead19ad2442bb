from pubpoker.branding.services import change_brand
from tests.access import Route, office

ROUTES = [
    Route("POST company/logo/", office(400), {}),
    Route("DELETE company/logo/", office(204)),
]
ACTIONS = "brand."


def ids(fixture):
    return {}


def act(fixture):
    change_brand(actor=fixture("office"), name="Northern Poker")
