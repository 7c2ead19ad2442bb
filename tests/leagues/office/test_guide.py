from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from leagues.company.services import change_company
from leagues.office.queries.guide import guide_is_offered, setup_guide
from leagues.office.services.places import add_region
from leagues.office.services.rounds import open_round
from pubpoker.branding.models import Brand
from tests.build import MONDAY, own_season, pub_league


def progress():
    guide = setup_guide()
    return [step.key for step in guide.steps if step.done], guide.next_step and guide.next_step.key


def test_steps_tick_themselves_and_the_first_round_ends_the_guide(office):
    assert progress() == ([], "name")
    Brand.objects.create(name="Northern Poker")
    change_company(actor=office, calendar={"weeks": 17})
    assert progress() == (["name", "calendar"], "qualifying")
    change_company(actor=office, rules="custom", qualifying={"places": 4})
    assert progress() == (["name", "scheme", "calendar", "qualifying"], "regions")
    pub_league("The Crown", add_region(actor=office, name="North"), office)
    assert (progress()[1], guide_is_offered()) == ("round", True)
    open_round(actor=office, name="Winter", starts_on=MONDAY)
    assert (progress()[1], guide_is_offered()) == (None, False)


def test_a_new_pubs_page_leads_head_office_on_to_the_round(league, office, owner, browse):
    page = reverse("manage-league", args=[league.pk])
    assert reverse("guide") in browse(office).get(page).text
    assert reverse("guide") not in browse(owner).get(page).text


def test_it_can_be_dismissed_twice_and_brought_back(office, browse, as_office):
    client = browse(office)
    assert reverse("guide") in client.get(reverse("board")).text
    for _ in range(2):
        client.post(reverse("dismiss-guide"))
    assert client.get(reverse("board")).context["guide"] is None
    assert as_office.patch("guide/", dismissed=False)["offered"]


def test_a_host_is_asked_first_and_never_sees_the_steps(office, browse):
    Brand.objects.create(name="Last Fridays")
    assert reverse("guide") not in browse(office).get(reverse("brand")).text
    board = browse(office).get(reverse("board")).text
    assert reverse("start-league") in board
    assert reverse("guide") in board
    own_season("Last Fridays", "house", office)
    for page in ("board", "regions"):
        assert reverse("guide") not in browse(office).get(reverse(page)).text


@pytest.mark.parametrize("in_use", [True, False])
def test_a_site_that_was_in_use_before_the_upgrade_never_sees_it(office, in_use):
    if in_use:
        add_region(actor=office, name="North")
    import_module("leagues.office.migrations.0002_guide").dismiss_if_in_use(apps, None)
    assert guide_is_offered() != in_use
