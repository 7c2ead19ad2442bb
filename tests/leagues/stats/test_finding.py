import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.models import League
from leagues.office.services.places import change_venue
from tests.build import pub_league
from tests.pages import text_of
from tests.snapshots import built_once

PUBS = {
    "Anchor": (0, "Leeds", "LS14 1AA", 53.82, -1.45),
    "Bell": (1, "Leeds", "LS1 9ZZ", 53.80, -1.55),
    "Crown": (1, "Leeds", "LS1 4AB", None, None),
    "Dolphin": (1, "Liverpool", "L1 4AB", 53.40, -2.98),
}


@pytest.fixture(autouse=True)
@built_once
def _pubs(region, office):
    for name, (night, *place) in PUBS.items():
        fields = dict(zip(["town", "postcode", "latitude", "longitude"], place, strict=True))
        change_venue(pub_league(name, region, office, plays_on=night).venue, actor=office, **fields)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"day": 0}, "Anchor"),
        ({"day": 1, "q": "leeds"}, "Bell Crown"),
        ({"day": "soon"}, "Anchor Bell Crown Dolphin"),
        ({"q": "ls19zz"}, "Bell Crown Anchor"),
        ({"q": "LS14"}, "Anchor Crown Bell"),
        ({"q": "LS14 7QQ", "day": 1}, "Crown Bell"),
        ({"q": "l2"}, "Dolphin"),
    ],
)
def test_by_day_town_and_postcode(browse, query, names):
    page = browse().get(reverse("search"), query).context["page"]
    assert [each.name for each in page] == names.split()


def test_nearest_first_writes_nothing_and_lists_only_public_pubs():
    visitor, address = Client(enforce_csrf_checks=True), reverse("nearest")

    def near(**more):
        return visitor.post(address, {"position": "53.410, -2.980", **more})

    with CaptureQueriesContext(connection) as queries:
        page = near()
    assert not [each for each in queries if "53.41" in each["sql"] or "SELECT" not in each["sql"]]
    assert [each.name for each, _ in page.context["nearest"]] == ["Dolphin", "Bell", "Anchor"]
    assert "Dolphin 0.7 miles" in text_of(page)
    assert not page.cookies
    League.objects.filter(name="Dolphin").update(visibility="unlisted")
    assert [each.name for each, _ in near(day=1).context["nearest"]] == ["Bell"]
    assert near(position="here").status_code == 400


def test_a_club_is_listed_by_its_night_and_not_by_its_rule_book(house, browse):
    League.objects.update(visibility="public", plays_on=4)
    page = text_of(browse().get(reverse("search")))
    assert "Club game · Fridays" in page
    assert house.league.get_rules_display() not in page
