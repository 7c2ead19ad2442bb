from django.urls import reverse

from leagues.office.pub_sheets import read_pub_list
from leagues.office.services import pub_lists
from tests.access import OFFICE, SECRET, Route, office

SHEET = f"Region,Pub,Email,Notes\nSouth,The Ship,sam@example.com,{SECRET}"

AUDIENCES = [(OFFICE, "load-venues invite-organisers")]
ROUTES = [
    Route("POST pub-lists/", office(), {"text": SHEET}),
    Route("POST pub-lists/invitations/", office()),
]
ACTIONS = "pub_list."


def ids(fixture):
    pub_lists.load_pubs(read_pub_list("", SHEET.encode(), {}), actor=fixture("office"))
    return {}


def pages(fixture):
    ids(fixture)
    return {name: reverse(name) for name in ("load-venues", "invite-organisers")}


def act(fixture):
    ids(fixture)
    pub_lists.send_held_invitations(actor=fixture("office"))
