"""Bookmarks, and links that are already in people's mail, go on working after an upgrade."""

import html
import json
from datetime import datetime

import pytest
from django.apps import apps

from pubpoker.accounts.models import User
from tests.releases.addresses import page_routes
from tests.releases.test_promises import for_each_release


@pytest.fixture
def recorded(release):
    return json.loads((release / "addresses.json").read_text())


@pytest.fixture
def upgraded(restored, recorded, settings, clock):
    """The release's demo under today's code, with the key and the time of its links."""
    for row in recorded["stored"]:
        assert apps.get_model(row["model"]).objects.filter(pk=row["pk"]).update(**row["values"])
    settings.SECRET_KEY = recorded["secret_key"]
    clock(datetime.fromisoformat(recorded["at"]))


def shows(response, words):
    return response.status_code == 200 and words in html.unescape(response.text)


@for_each_release
def test_every_page_route_is_still_there(recorded):
    assert set(recorded["routes"]) - set(page_routes()) == set()


@for_each_release
def test_its_pages_and_the_links_that_it_sent_still_open(recorded, upgraded, browse):
    broken = []
    for kind, link in recorded["links"].items():
        response = browse().get(link["address"], follow=True)
        arrived = response.wsgi_request.get_full_path() == link["leads_to"]
        if not (arrived and shows(response, link["shows"])):
            broken.append(kind)

        opened_before = browse()
        session = opened_before.session
        session.update(link["session"])
        session.save()
        opened_before.cookies.load(link.get("cookies", {}))
        if not shows(opened_before.get(link["leads_to"]), link["shows"]):
            broken.append(f"{kind}, in a browser that had opened it")

    office = browse(User.objects.filter(is_head_office=True).earliest("pk"))
    broken += [page for page in recorded["pages"] if office.get(page).status_code != 200]
    assert broken == []
