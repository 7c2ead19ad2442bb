from urllib.parse import urlsplit

from django.urls import reverse

from leagues.player_links import claim_link, claim_token, confirmation_link, unsubscribe_link
from leagues.privacy.services import claims
from leagues.privacy.services.erasure import erase_player
from leagues.services import roster
from tests.access import EVERYONE, ORGANISERS, Route
from tests.leagues.steps import send

AUDIENCES = [
    (EVERYONE, "privacy claim confirm-claim unsubscribe"),
    (ORGANISERS, "player-data download-player erase-player make-claim-link release-player"),
]
NOT_OF_A_LEAGUE = "privacy claim confirm-claim unsubscribe"
ACTIONS = "privacy."
MAILS = "player_"


def _carers(status=200):
    return (status, status, 404, 401)


ROUTES = [
    Route("GET players/{player}/choices/", _carers()),
    Route("PATCH players/{player}/choices/", _carers(), {"name": "Ada Q", "searchable": False}),
    Route("GET players/{player}/data/", _carers()),
    Route("POST players/{player}/erase/", _carers(204)),
    Route("POST players/{player}/claim/", _carers()),
    Route("DELETE players/{player}/claim/", _carers(204)),
    Route("POST claims/", (200, 200, 200, 401), {"token": "{token}"}),
]


def _ada(fixture):
    season, players, owner = map(fixture, ("season", "players", "owner"))
    roster.change_player(players[0], actor=owner, email="ada@example.com", wants_results=True)
    send(season, players, owner)
    return claims.make_claim_link(players[0], actor=owner)


def ids(fixture):
    ada = _ada(fixture)
    return {"player": ada.pk, "token": claim_token(ada)}


def pages(fixture):
    ada = _ada(fixture)
    bram = claims.make_claim_link(fixture("players")[1], actor=fixture("owner"))
    bram = claims.request_claim(claim_token(bram), "bram@example.com")
    return {
        "confirm-claim": urlsplit(confirmation_link(bram)).path,
        "privacy": reverse("privacy"),
        "claim": urlsplit(claim_link(ada)).path,
        "unsubscribe": urlsplit(unsubscribe_link(ada)).path,
        **{name: reverse(name, args=[ada.pk]) for name in AUDIENCES[1][1].split()},
    }


def act(fixture):
    ada, office = _ada(fixture), fixture("office")
    claims.claim_page(claim_token(ada), fixture("outsider"))
    claims.release_page(ada, actor=office)
    claims.request_claim(claim_token(claims.make_claim_link(ada, actor=office)), "ada@example.com")
    erase_player(fixture("players")[1], actor=office)
    fixture("clock")("2027-01-06 08:00")
