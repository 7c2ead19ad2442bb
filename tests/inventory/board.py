from django.urls import reverse

from leagues.models import League
from leagues.office.services.chasing import chase_results
from tests.access import OFFICE, Route, office

AUDIENCES = [(OFFICE, "chase-results appoint-manager")]
MANAGERS_PAGES = MANAGERS_POST = ["chase-results"]
ROUTES = [
    Route("GET board/week/", office()),
    Route("GET board/missing/", office()),
    Route("GET board/duplicates/", office()),
    Route("POST board/chase/", office(), {}),
]
MANAGERS_ROUTES = ["GET board/week/", "GET board/missing/", "POST board/chase/"]
ACTIONS = "results."
MAILS = "chase"


def ids(fixture):
    fixture("season")
    fixture("mailoutbox")
    return {}


def pages(fixture):
    ids(fixture)
    return {
        "chase-results": reverse("chase-results"),
        "appoint-manager": reverse("appoint-manager", args=[fixture("region").pk]),
    }


def act(fixture):
    ids(fixture)
    fixture("clock")("2027-01-11 09:00")
    chase_results(League.objects.all(), actor=fixture("office"))
