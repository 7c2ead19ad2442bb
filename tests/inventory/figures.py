from django.urls import reverse

from leagues.office.services import announcements
from leagues.privacy.services.erasure import flag_announcements
from leagues.rules.mentions import Mentions
from tests.access import OFFICE, SIGNED_IN, SIGNED_IN_PEOPLE, Route, office
from tests.leagues.steps import send

AUDIENCES = [
    (OFFICE, "figures figure-rows figure-file announcements take-down-announcement"),
    (SIGNED_IN_PEOPLE, "announcement"),
]
MANAGERS_PAGES = ["figures", "figure-rows", "figure-file"]
ROUTES = [
    *(
        Route(f"GET rounds/{{round}}/figures/{each}/", office())
        for each in ("weeks", "regions", "pubs", "seats", "falling", "falling/export")
    ),
    Route("GET announcements/", SIGNED_IN),
    Route("POST announcements/", office(201), {"subject": "Hello", "text": "All"}),
    Route("GET announcements/{announcement}/", SIGNED_IN),
    Route("DELETE announcements/{announcement}/", office(204)),
]
MANAGERS_ROUTES = [each.line for each in ROUTES if "figures" in each.line]
ACTIONS = "announcement."
MAILS = "announcement"


def _announce(fixture, subject="New chips"):
    return announcements.announce(actor=fixture("office"), subject=subject, text="On the way")


def ids(fixture):
    season = send(*map(fixture, ("season", "players", "owner"))).season
    return {"round": season.round_id, "announcement": _announce(fixture).pk}


def pages(fixture):
    announcement = ids(fixture)["announcement"]
    arguments = {
        "announcement": [announcement],
        "figures": [],
        "figure-rows": ["pubs"],
        "figure-file": ["weeks", "csv"],
        "announcements": [],
        "take-down-announcement": [announcement],
    }
    return {name: reverse(name, args=args) for name, args in arguments.items()}


def act(fixture):
    announcements.take_down(_announce(fixture, "To nobody yet"), actor=fixture("office"))
    ids(fixture)
    flag_announcements(Mentions(frozenset({"New chips"})), actor=fixture("owner"))
