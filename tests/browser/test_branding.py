import pytest
from django.urls import reverse

from leagues.services import games
from pubpoker.branding.services import change_brand
from tests.browser.test_every_page import faults_of
from tests.build import entry

pytestmark = pytest.mark.browser

MASTHEAD = "getComputedStyle(document.querySelector('.masthead')).backgroundColor"


def test_awkward_colours_stay_readable_in_both_themes(phone, season, players, owner, office):
    games.publish_game(season, entry(players), actor=owner)
    page = phone(office)
    for colour in ("#ffff00", "#fffef8", "#050505"):
        change_brand(actor=office, name="Northern Poker", colour=colour, contact="jo@example.org")
        for path in (season.get_absolute_url(), reverse("brand")):
            page.goto(path)
            assert page.evaluate(MASTHEAD) == f"rgb{tuple(bytes.fromhex(colour[1:]))}"
            for theme in ("light", "dark"):
                page.emulate_media(color_scheme=theme)
                assert faults_of(page) == [], (colour, path, theme)
