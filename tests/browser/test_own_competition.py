"""A company sets up its own competition on an empty site, and plays it through to a champion."""

import re
from datetime import date
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from leagues.models import Season
from leagues.services import games
from pubpoker.accounts.invitations import invitation_link
from tests.browser.test_every_page import overflow_of
from tests.browser.test_finals import follow, publish, send, tap
from tests.browser.test_organiser import button
from tests.build import NAMES, add_players, entry
from tests.leagues.company.example import POOL

pytestmark = pytest.mark.browser

NINE = NAMES[:9]
ONE_ROW = 60
THE_BOOKS = re.compile(
    r"November|(?<!\d )\bMay\b|Vegas|holiday|£800|\b(?:12|twelve) weeks|1,500"
    r"|Pub Poker|Poker in the Pub"
)
OFFERING_THE_BOOK = ("/office/guide/", "/office/company/")
"""Where head office can choose the book's own settings."""


class Visit:
    """One person's phone. Each page that they act on is checked first."""

    def __init__(self, page):
        self.page = page

    def look(self):
        page = self.page
        page.wait_for_load_state()
        assert overflow_of(page) == [], page.url
        assert page.locator(".masthead").bounding_box()["height"] < ONE_ROW
        assert page.locator("nav[aria-label='Head office'] [aria-current]").count() <= 1, page.url
        if not urlsplit(page.url).path.startswith(OFFERING_THE_BOOK):
            assert THE_BOOKS.findall(page.locator("body").inner_text()) == [], page.url
        return page

    def follow(self, *names):
        for name in names:
            follow(self.look(), name)

    def send(self, name, answers=()):
        send(self.look(), name, dict(answers))

    def shows(self, text):
        expect(self.look().locator("main")).to_contain_text(text)


def follow_the_guide(office):
    """Returns the link that invites The Crown's organiser."""
    page = office.page
    follow(page, "A league of pubs", "Name your company")
    look = {"Company name": "Northern Counties Poker League", "Colour": "#a3162a"}
    send(page, "Save", look | {"Contact": "help@northern.example"})
    expect(page.locator("meta[name=theme-color]")).to_have_attribute("content", "#a3162a")

    office.follow("Choose how points are scored", "Your own scheme")
    page.get_by_label("A formula").check()
    page.get_by_label("Formula", exact=True).fill(POOL)
    bonus = {"Points for the bonus": "30", "The bonus is for": "a membership card"}
    office.send("Save the rules", bonus)
    office.follow("Set the calendar")
    office.send("Save", {"Weeks in a round": "17", "Games a week": "2", "Fewest games": "1"})
    office.follow("Say who qualifies")
    page.get_by_label("A percentage of its players").check()
    page.get_by_label("Percentage", exact=True).fill("25")
    office.send("Save", {"At most": "15"})

    office.follow("Add a region")
    office.send("Add the region", {"Name": "Yorkshire"})
    office.follow("Add your pubs")
    for name in ("The Fox", "The Crown"):
        office.follow("Office", "Pubs", "Add a pub")
        page.get_by_label("Region").select_option("Yorkshire")
        page.get_by_label("Usual night").select_option("Tuesday")
        organiser = f"{name.split()[1].lower()}@example.com"
        office.send("Add the pub", {"Name": name, "Organiser's e-mail address": organiser})
    invitation = page.get_by_label("pass on this link").input_value()
    office.follow("Office", "Open a round")
    office.send("Check the dates", {"First day": "2027-01-01", "Last day": "2027-04-30"})
    office.send("Open the round")
    return invitation


def plan_the_masters(office):
    office.follow("Plan a championship")
    office.send("Plan the championship", {"Name": "Northern Masters"})
    office.follow("Seats and answers")
    office.look().locator("[name=qualifiers_per_seat]").fill("4")
    office.send("Save")
    office.follow("Add a national")
    office.send("Add", {"Name": "The Grand Final", "Date": "2027-07-17"})
    send(office.look().get_by_role("form", name="regionals"), "Add", {"Date": "2027-06-12"})


def points_of(page, name):
    return page.get_by_role("row", name=name).first.locator(".total button")


def enter_the_first_game(organiser):
    organiser.follow("Enter result", "Paste")
    lines = (f"{place}. {name}" for place, name in enumerate(NINE, 1))
    organiser.look().locator("textarea").fill("\n".join(lines))
    organiser.send("Preview")
    organiser.look().get_by_label("They are all 18 or over").check()
    organiser.send("Publish")
    for name, points in ((NINE[0], "540"), (NINE[7], "90"), (NINE[8], "50")):
        expect(points_of(organiser.page, name)).to_have_text(points)


def enter_the_second_game_with_two_cards(organiser):
    page = organiser.page
    organiser.follow("Due", "Enter result")
    page.get_by_label("Played on").fill("2027-01-07")
    tap(page, *NINE)
    organiser.send("Preview")
    organiser.follow("Add points for a membership card")
    expect(page.get_by_role("spinbutton")).to_have_count(0)
    for name in (NINE[0], NINE[8]):
        page.get_by_label(name).check()
    organiser.send("Save and check")
    organiser.send("Publish")
    for name, points in ((NINE[0], "570"), (NINE[1], "360"), (NINE[8], "80")):
        expect(points_of(page, name)).to_have_text(points)


def play_twenty_at_the_fox(actor):
    season = Season.objects.get(league__name="The Fox")
    names = [f"Fox {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    players = add_players(season.league, actor, names)
    games.publish_game(season, entry(players, date(2027, 1, 5)), actor=actor)


def play_the_finals(office):
    page = office.page
    office.follow("Office", "Award the seats")
    office.send("Award 8 seats")
    for pub, seats in (("The Crown", 3), ("The Fox", 5)):
        expect(page.get_by_role("listitem").filter(has_text=pub)).to_have_count(seats)
    office.follow("Enter the result")
    tap(office.look(), NINE[2], "Fox A", "Fox E")
    publish(page)
    office.follow("The Grand Final", "Manage", "Enter the result")
    tap(office.look(), NINE[2], "Fox A")
    publish(page)


def test_from_an_empty_site_to_the_champion_of_the_northern_masters(phone, office, clock):
    clock("2026-12-28 09:00")
    head_office, organiser, player = Visit(phone()), Visit(phone()), Visit(phone())
    head_office.page.goto(invitation_link(office))
    button(head_office.page, "Start").click()
    organiser.page.goto(follow_the_guide(head_office))
    organiser.send("Start")
    plan_the_masters(head_office)

    clock("2027-01-05 23:00")
    organiser.page.reload()
    enter_the_first_game(organiser)
    clock("2027-01-07 23:00")
    enter_the_second_game_with_two_cards(organiser)
    play_twenty_at_the_fox(office)
    player.page.goto("/")
    for pub, qualifying in (("The Fox", 5), ("The Crown", 3)):
        player.follow("Leagues", pub)
        expect(player.page.locator("tr.qualifying")).to_have_count(qualifying)

    clock("2027-06-01 09:00")
    head_office = Visit(phone(office))
    head_office.page.goto("/")
    play_the_finals(head_office)
    player.page.goto("/")
    player.look().locator("li", has_text="Northern Masters").get_by_role("link").click()
    expect(player.page.get_by_role("heading", level=1)).to_have_text("Northern Masters")
    player.shows(re.compile(rf"Champion\s+{NINE[2]}"))
