from django.urls import reverse

from tests.access import OFFICE, Route, office

AUDIENCES = [(OFFICE, "guide dismiss-guide")]
ROUTES = [Route("GET guide/", office()), Route("PATCH guide/", office(), {"dismissed": True})]


def ids(fixture):
    return {}


def pages(fixture):
    return {name: reverse(name) for name in ("guide", "dismiss-guide")}
