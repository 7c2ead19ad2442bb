import re

import pytest
from playwright.sync_api import expect

from finals.services.qualifying import award_seats
from tests.browser.test_every_page import faults_of
from tests.browser.test_organiser import button, expect_order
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
    expect(page.locator("#names section").first).to_have_text("Checked inThe Fox 2")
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


def decline_by_private_link(office_page, player_page, name):
    address = office_page.get_by_label(f"Private link for {name}").input_value()
    player_page.goto(address)
    link(player_page, "Give up the seat").click()
    player_page.get_by_role("button", name="Give up").click()
    expect(player_page.locator("main")).to_contain_text("This seat was given up")


def publish(page):
    button(page, "Preview").click()
    button(page, "Publish").click()
    expect(page.get_by_role("status").first).to_have_text("Published.")


def test_a_passed_down_seat_leads_to_the_las_vegas_table(phone, regional, november, pubs, office):
    award_seats([regional], actor=office)
    page = phone(office)
    page.goto(f"/leagues/{pubs[0].season.league_id}/qualifiers/")
    decline_by_private_link(page, phone(), "The Crown 2")

    page.goto(f"/finals/{regional.pk}/door/")
    for name in ("The Crown 4", "The Fox 1"):
        button(page, f"Check in {name}").click()
        expect(button(page, f"Undo {name}")).to_be_visible()
    link(page, "Enter the result").click()
    tap(page, "The Crown 4", "The Fox 1")
    publish(page)

    page.goto(f"/finals/{november.pk}/enter/")
    page.get_by_label("Player 1").fill("The Crown 4")
    page.get_by_label("Chips 1").fill("200,000")
    publish(page)
    page.locator(".crumb").click()
    table = page.locator("section", has=page.get_by_role("heading", name="The Las Vegas table"))
    expect(table.locator("tbody tr")).to_have_text([re.compile(r"The Crown 4.*200,000", re.S)])
