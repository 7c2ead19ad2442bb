import re

import pytest
from playwright.sync_api import expect

from finals.services.qualifying import award_seats
from tests.browser.test_every_page import faults_of
from tests.browser.test_organiser import button, expect_order
from tests.finals.build import finished_pub
from tests.finals.conftest import championship, may, november, pubs, regional, spring

__all__ = ["championship", "may", "november", "pubs", "regional", "spring"]

pytestmark = pytest.mark.browser


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def tap(page, *names):
    for name in names:
        page.locator("#names").get_by_role("button", name=name).click()


def test_a_lost_signal_or_a_reload_costs_nothing_on_the_day(
    phone, regional, november, pubs, office
):
    award_seats([regional], actor=office)
    page = phone(office, color_scheme="dark")
    page.goto(f"/finals/{regional.pk}/door/")
    page.get_by_role("searchbox").fill("fox")
    expect(page.locator(".door li")).to_have_count(3)
    page.context.set_offline(True)
    button(page, "Check in The Fox 1").click()
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    page.context.set_offline(False)
    button(page, "Check in The Fox 2").dblclick(delay=100)
    expect(button(page, "Undo The Fox 2")).to_be_focused()
    expect(page.get_by_role("status")).to_have_text("1 of 12 checked in")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert faults_of(page) == []

    link(page, "Enter the result").click()
    expect(page.locator("#names section").first).to_have_text(
        "Checked in The Fox 2", use_inner_text=True, ignore_case=True
    )
    tap(page, "The Fox 2", "The Hart 1")
    page.reload()
    expect_order(page, "The Fox 2", "The Hart 1")
    for absent in ("Tie last two", "Someone unnamed", "The Hart 1 shares the place above"):
        expect(button(page, absent)).to_have_count(0)
    button(page, "Preview").click()
    expect(button(page, "Publish")).to_be_visible()
    assert faults_of(page) == []
    page.go_back()
    expect_order(page, "The Fox 2", "The Hart 1")

    page.goto(f"/finals/{november.pk}/enter/")
    page.get_by_label("Chips 1").fill("12,500")
    page.reload()
    expect(page.get_by_label("Chips 1")).to_have_value("12,500")
    assert faults_of(page) == []


def test_a_player_gives_up_a_seat_by_the_link_that_their_organiser_passes_on(
    phone, regional, pubs, league, owner, office
):
    award_seats([regional], actor=office)
    organiser, player = phone(owner), phone()
    organiser.goto(f"/leagues/{league.pk}/qualifiers/")
    player.goto(organiser.get_by_label("Private link for The Crown 2").input_value())
    link(player, "Give up the seat").click()
    player.get_by_role("button", name="Give up").click()
    expect(player.locator("main")).to_contain_text("This seat was given up")


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name).first.click()


def send(form, name, answers):
    for label, answer in answers.items():
        form.get_by_label(label).fill(answer)
    form.get_by_role("button", name=name).click()


def publish(page):
    button(page, "Preview").click()
    button(page, "Publish").click()
    expect(page.get_by_role("status").first).to_have_text("Published.")


def plan(page):
    follow(page, "Use the book's stages")
    send(page, "Plan the championship", {"Winners at each national": "1"})
    send(page.get_by_role("form", name="A round's regionals"), "Add", {"Date": "2027-05-15"})


def test_from_a_seasons_end_to_the_las_vegas_table_by_links_and_buttons(
    phone, spring, region, office, clock
):
    clock("2027-04-01 12:00")
    for name in ("The Crown", "The Fox", "The Hart", "The Ship"):
        finished_pub(name, region, office)
    page = phone(office)
    page.goto("/")
    follow(page, "Office", "Finals")
    plan(page)

    follow(page, "Board", "Award the seats of 4 finished seasons")
    expect(page.locator("main")).to_contain_text("12 qualifiers ÷ 10, rounded down, is 1")
    button(page, "Award 12 seats").click()
    follow(page, "The Crown 2", "Decline")
    expect(page.locator("main")).to_contain_text("The Crown 4, 4th, is offered the seat")
    button(page, "Give up the seat").click()

    follow(page, "The North regional", "Door list")
    for name in ("The Crown 4", "The Fox 1"):
        button(page, f"Check in {name}").click()
        expect(button(page, f"Undo {name}")).to_be_visible()
    follow(page, "Enter the result")
    tap(page, "The Crown 4", "The Fox 1")
    publish(page)

    follow(page, "November national", "Manage", "Enter the result")
    page.get_by_label("Player 1").fill("The Crown 4")
    page.get_by_label("Chips 1").fill("200,000")
    publish(page)
    follow(page, "Office", "Ask for 1 birth date", "When was The Crown 4 born?")
    send(page, "Save", {"Birth date": "1990-02-14"})
    table = page.locator("section", has=page.get_by_role("heading", name="The table in Las Vegas"))
    expect(table.locator("tbody tr")).to_have_text([re.compile(r"The Crown 4.*200,000", re.S)])
    expect(page.get_by_role("heading", name="Birth dates needed")).to_have_count(0)
