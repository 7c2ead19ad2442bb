import pytest
from django.urls import reverse
from playwright.sync_api import expect

from leagues.services import games
from pubpoker.branding.services import change_brand
from tests.browser.test_every_page import faults_of
from tests.build import entry
from tests.leagues.live.tables import draw

pytestmark = pytest.mark.browser

MASTHEAD = "getComputedStyle(document.querySelector('.masthead')).backgroundColor"


def test_awkward_colours_stay_readable_in_both_themes(phone, season, players, owner, office):
    games.publish_game(season, entry(players), actor=owner)
    tv_path = draw(season, owner, 3).tv_path
    page = phone(office)
    for colour in ("#ffff00", "#fffef8", "#050505"):
        change_brand(actor=office, name="Northern Poker", colour=colour, contact="jo@example.org")
        for path in (season.get_absolute_url(), reverse("brand")):
            page.goto(path)
            assert page.evaluate(MASTHEAD) == f"rgb{tuple(bytes.fromhex(colour[1:]))}"
            for theme in ("light", "dark"):
                page.emulate_media(color_scheme=theme)
                assert faults_of(page) == [], (colour, path, theme)
        page.goto(tv_path)
        assert faults_of(page) == [], colour


def test_a_phone_with_no_signal_has_the_latest_look(phone, season, players, owner, office):
    change_brand(actor=office, colour="#ff0000")
    page = phone(owner)
    page.goto(reverse("tournament", args=[draw(season, owner, 3).pk]))
    expect(page.locator("html")).to_have_attribute("data-kept", "")
    change_brand(actor=office, name="Northern Poker", colour="#0000ff")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-kept", "")
    page.context.set_offline(True)
    page.reload()
    assert page.evaluate(MASTHEAD) == "rgb(0, 0, 255)"
    expect(page.locator(".masthead .brand")).to_have_text("Northern Poker")
