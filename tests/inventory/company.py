from django.urls import reverse

from leagues.company.services import change_company
from tests.access import ANYONE, OFFICE, Route, office

PAGES = ("company", "company-scheme", "company-calendar", "company-qualifying", "company-locale")

AUDIENCES = [(OFFICE, " ".join([*PAGES, "follow-company"]))]
ROUTES = [
    Route("GET company/", ANYONE),
    Route(
        "PATCH company/",
        office(),
        {
            "name": "Northern Poker",
            "currency": "EUR",
            "calendar": {"weeks": 17},
            "qualifying": {"percent": 25, "at_most": 15},
        },
    ),
]
ACTIONS = "company."


def ids(fixture):
    return {}


def pages(fixture):
    return {
        **{name: reverse(name) for name in PAGES},
        "company-scheme?custom": reverse("company-scheme", query={"rules": "custom"}),
        "follow-company": reverse("follow-company", args=[fixture("league").pk]),
    }


def act(fixture):
    change_company(actor=fixture("office"), qualifying={"percent": 25})
