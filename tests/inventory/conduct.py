from django.urls import reverse

from leagues.conduct import services as conduct
from tests.access import OFFICE, ORGANISERS, SECRET, SIGNED_IN, Route, organisers

AUDIENCES = [
    (ORGANISERS, "conduct record-sanction lift-sanction"),
    (OFFICE, "office-conduct extend-sanction"),
]
SUSPENSION = {"player": "{player}", "kind": "suspension", "grounds": "X", "ends_on": "2027-02-01"}
ROUTES = [
    Route("POST leagues/{league}/sanctions/", organisers(201), SUSPENSION),
    Route("GET sanctions/", SIGNED_IN),
    Route("GET sanctions/{sanction}/", (200, 200, 404, 401)),
    Route("POST sanctions/{sanction}/extend/", (200, 403, 404, 401)),
    Route("POST sanctions/{sanction}/lift/", (200, 200, 404, 401), {"reason": "Apologised"}),
]
ACTIONS = "sanction."


def bar(fixture):
    league, players, owner = map(fixture, ("league", "players", "owner"))
    return conduct.record_sanction(league, players[0], actor=owner, kind="bar", grounds=SECRET)[0]


def ids(fixture):
    sanction = bar(fixture)
    return {"league": sanction.league_id, "player": sanction.player_id, "sanction": sanction.pk}


def pages(fixture):
    league, player, sanction = ids(fixture).values()
    arguments = {
        "office-conduct": [],
        "conduct": [league],
        "record-sanction": [league, player],
        "extend-sanction": [sanction],
        "lift-sanction": [sanction],
    }
    return {name: reverse(name, args=args) for name, args in arguments.items()}


def act(fixture):
    sanction = conduct.extend_sanction(bar(fixture), actor=fixture("office"))
    conduct.lift_sanction(sanction, actor=fixture("office"), reason="Ada Quill apologised")
