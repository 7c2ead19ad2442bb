from django.urls import reverse

from leagues.office.models import PubApplication
from leagues.office.services import applications
from leagues.office.services.contacts import change_contact
from tests.access import EVERYONE, OFFICE, SECRET, Route, office

FORM = {"pub": "The Ship", "town": "Rye", "name": "Sam Sole", "email": "sam@example.com"}

AUDIENCES = [
    (EVERYONE, "apply application-sent"),
    (OFFICE, "applications application attach-application decline-application venue-contact"),
]
ROUTES = [
    Route("GET venues/{venue}/contact/", office()),
    Route("PATCH venues/{venue}/contact/", office(), {"name": "Pat", "notes": "Ring first"}),
    Route("POST applications/", (202, 202, 202, 202), FORM),
    Route("GET applications/", office()),
    Route("GET applications/{application}/", office()),
    Route("POST applications/{application}/accept/", office(201), {"region": "{region}"}),
    Route("POST applications/{application}/attach/", office(), {"venue": "{venue}"}),
    Route("POST applications/{application}/decline/", office(), {"notify": True}),
]
OWN_REGION_PAGES = MANAGERS_POST = ["venue-contact"]
OWN_REGION_ROUTES = [each.line for each in ROUTES if "/contact/" in each.line]
ACTIONS = "application. pub_contact."
MAILS = "application_declined"


def ids(fixture):
    venue = fixture("league").venue
    change_contact(venue, actor=fixture("office"), name=SECRET, notes=SECRET)
    applications.apply_to_join(**FORM, message=SECRET)
    application = PubApplication.objects.get()
    return {"venue": venue.pk, "region": venue.region_id, "application": application.pk}


def pages(fixture):
    known = ids(fixture)
    return {
        **{name: reverse(name) for name in ("apply", "application-sent", "applications")},
        "application": reverse("application", args=[known["application"]]),
        "attach-application": reverse(
            "attach-application", args=[known["application"], known["venue"]]
        ),
        "decline-application": reverse("decline-application", args=[known["application"]]),
        "venue-contact": reverse("venue-contact", args=[known["venue"]]),
    }


def act(fixture):
    ids(fixture)
    application, actor = PubApplication.objects.get(), fixture("office")
    applications.decline_application(application, actor=actor, notify=True)
    applications.accept_application(application, actor=actor, region=fixture("region"))
