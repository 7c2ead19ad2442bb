import pytest
from playwright.sync_api import expect

from leagues.models import Report
from leagues.services import games
from pubpoker.accounts.invitations import invitation_link
from tests.build import entry

pytestmark = pytest.mark.browser


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name).first.click()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_player_finds_their_table_their_games_and_reports_a_mistake(
    phone, season, other_league, players, owner
):
    games.publish_game(season, entry(players), actor=owner)
    page = phone()
    page.goto("/")
    follow(page, "Leagues")
    page.get_by_role("searchbox").press_sequentially("crow")
    expect(page.locator("#results .tiles > li")).to_have_count(1)
    follow(page, "The Crown")
    follow(page, "1,400")
    expect(page.get_by_role("row", name="Tue 5 Jan")).to_contain_text("1,400")
    follow(page, "All their seasons", "Tue 5 Jan", "Report a mistake")
    page.get_by_label("What is wrong?").fill("I won that one")
    press(page, "Send report")
    expect(page.get_by_role("status")).to_contain_text("Your organiser will see it")
    assert Report.objects.get().game is not None


def test_head_office_sets_up_an_empty_site_and_loads_a_past_season(phone, office):
    page = phone()
    page.goto(invitation_link(office))
    press(page, "Start")
    follow(page, "A league of pubs", "Add a region")
    page.get_by_label("Name").fill("North")
    press(page, "Add the region")
    follow(page, "Pubs", "Add a pub")
    page.get_by_label("Name").fill("The Crown")
    page.get_by_label("Region").select_option("North")
    page.get_by_label("Organiser's e-mail address").fill("owner@example.com")
    press(page, "Add the pub")
    invitation = page.get_by_label("pass on this link").input_value()
    follow(page, "Start a season")
    page.get_by_label("First day").fill("2026-06-01")
    press(page, "Start the season")
    follow(page, "Enter results", "Upload")
    rows = [
        f"{day}/06/2026;{n};{name}" for day in (2, 16) for n, name in enumerate(["Ada", "Bram"], 1)
    ]
    content = "\n".join(["Date;Place;Player", *rows]).encode()
    page.get_by_label("The file").set_input_files(
        {"name": "june.csv", "mimeType": "text/csv", "buffer": content}
    )
    press(page, "Preview")
    page.get_by_label("They are all 18 or over").check()
    page.get_by_label("Reason for the override").fill("From the old book")
    press(page, "Publish")
    expect(page.get_by_role("row", name="Ada")).to_contain_text("3,160")
    expect(page.locator(".weeks .badge.rest")).to_have_count(10)
    follow(page, "Office")
    expect(page.get_by_text("Nothing needs you today")).to_be_visible()

    organiser = phone()
    organiser.goto(invitation)
    press(organiser, "Start")
    expect(organiser.get_by_role("heading", level=1)).to_have_text("What is due")
