from django.urls import reverse

from tests.access import ANYONE, EVERYONE, Route

AUDIENCES = [(EVERYONE, "rules-of-play")]
ROUTES = [Route("GET leagues/{league}/rules-of-play/", ANYONE)]


def ids(fixture):
    return {"league": fixture("league").pk}


def pages(fixture):
    return {"rules-of-play": reverse("rules-of-play", args=[fixture("league").pk])}
