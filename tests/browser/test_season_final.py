import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import faults_of
from tests.browser.test_finals import link, tap
from tests.browser.test_organiser import button
from tests.finals.season_finals.club import played_club

pytestmark = pytest.mark.browser


def test_a_club_goes_from_its_plan_to_its_champion(phone, owner):
    club, page = played_club(owner), phone(owner)
    page.goto(club.season.get_absolute_url())
    link(page, "Hold a final").click()
    page.get_by_label("Date").fill("2027-01-05")
    page.get_by_label("Players", exact=True).fill("3")
    page.get_by_label("Starting stacks").fill("5000 + 25 * points")
    button(page, "Preview the final").click()
    expect(page.get_by_role("row", name="Ada Quill")).to_contain_text("7,500")
    assert faults_of(page) == []
    button(page, "Save the final").click()
    link(page, "Offer the seats").click()
    button(page, "Offer the seats").click()
    expect(link(page, "Door list")).to_be_visible()
    link(page, "Door list").click()
    expect(page.locator(".door li").first).to_contain_text("7,500 chips")
    link(page, "Enter the result").click()
    tap(page, *(club.players[each].name for each in (2, 0, 1)))
    button(page, "Preview").click()
    button(page, "Publish").click()
    expect(page.locator(".champion")).to_contain_text("Cleo Marsh")
    expect(page.get_by_role("row", name="Cleo Marsh")).to_contain_text("£5.33")
    assert faults_of(page) == []
