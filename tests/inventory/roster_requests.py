from django.urls import reverse

from leagues.identity.services import roster_requests
from leagues.services import league_admin
from leagues.services.organisers import add_organiser
from tests.access import ORGANISERS, SIGNED_IN, SIGNED_IN_PEOPLE, Route, governors
from tests.build import add_players

AUDIENCES = [
    (SIGNED_IN_PEOPLE, "roster-requests"),
    (ORGANISERS, "answer-roster-request withdraw-roster-request"),
]
THEIR_OWN = (200, 200, 404, 401)
ROUTES = [
    Route("POST leagues/{club}/roster-requests/", governors(), {"player": "{ada}"}),
    Route("GET roster-requests/", SIGNED_IN),
    Route("GET roster-requests/{received}/", THEIR_OWN),
    Route("POST roster-requests/{received}/agree/", THEIR_OWN),
    Route("POST roster-requests/{received}/refuse/", THEIR_OWN),
    Route("POST roster-requests/{sent}/withdraw/", THEIR_OWN),
]
ACTIONS = "roster_request."
MAILS = "roster_request"


def _build(fixture):
    office, owner, ada = fixture("office"), fixture("owner"), fixture("players")[0]
    club = league_admin.add_league(actor=office, name="Attic", rules="casa", visibility="members")
    garage = league_admin.add_league(actor=office, name="Garage", rules="casa", visibility="public")
    add_organiser(club, owner.email, actor=office)
    stranger, _ = add_organiser(garage, "stranger@example.com", actor=office)
    [zed] = add_players(garage, stranger, ["Zed Young"])
    return {
        "club": club,
        "ada": ada,
        "received": roster_requests.ask_for_player(garage, ada, actor=stranger),
        "sent": roster_requests.ask_for_player(club, zed, actor=owner),
    }


def ids(fixture):
    return {name: row.pk for name, row in _build(fixture).items()}


def pages(fixture):
    known = ids(fixture)
    return {
        "roster-requests": reverse("roster-requests"),
        "answer-roster-request": reverse("answer-roster-request", args=[known["received"]]),
        "withdraw-roster-request": reverse("withdraw-roster-request", args=[known["sent"]]),
    }


def act(fixture):
    built, owner = _build(fixture), fixture("owner")
    roster_requests.answer_request(built["received"], agree=False, actor=owner)
    roster_requests.answer_request(built["received"], agree=True, actor=owner)
    roster_requests.withdraw_request(built["sent"], actor=owner)
