from django.urls import reverse

from pubpoker.outbox.models import Mail
from tests.access import OFFICE, Route, office

AUDIENCES = [(OFFICE, "retry-mail dismiss-mail")]
ROUTES = [
    Route("GET undelivered-mail/", office()),
    Route("POST undelivered-mail/retry/", office(), {"addresses": ["{address}"]}),
    Route("POST undelivered-mail/dismiss/", office(), {"addresses": ["{address}"]}),
]


def ids(fixture):
    address = fixture("owner").email
    Mail.objects.filter(to=address).update(state=Mail.State.FAILED, failure="550 No such user")
    return {"address": address}


def pages(fixture):
    address = ids(fixture)["address"]
    return {name: f"{reverse(name)}?address={address}" for name in AUDIENCES[0][1].split()}
