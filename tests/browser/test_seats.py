"""What can go wrong with a seat, put right on a phone."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from finals.access import offer_link
from finals.services.qualifying import award_seats
from tests.browser.test_every_page import faults_of
from tests.browser.test_finals import follow, link, publish, tap
from tests.browser.test_organiser import button, expect_order
from tests.finals.api.world import reorder
from tests.finals.build import finished_pub, offer_to
from tests.finals.conftest import championship, may, november, pubs, regional, spring

__all__ = ["championship", "may", "november", "pubs", "regional", "spring"]

pytestmark = pytest.mark.browser


def shows(page, words):
    expect(page.locator("main")).to_contain_text(words)
    assert faults_of(page) == []


def test_a_check_in_holds_the_seat_and_a_result_is_taken_back(phone, regional, pubs, office):
    award_seats([regional], actor=office)
    page, player, other_tab = phone(office), phone(), phone(office)
    page.goto(f"/finals/{regional.pk}/door/")
    button(page, "Check in The Fox 1").click()
    expect(button(page, "Undo The Fox 1")).to_be_visible()
    player.goto(urlsplit(offer_link(offer_to(pubs[1].players[0], regional))).path)
    shows(player, "You have checked in")
    expect(link(player, "Give up the seat")).to_have_count(0)
    button(page, "Undo The Fox 1").click()
    expect(button(page, "Check in The Fox 1")).to_be_visible()
    player.reload()
    expect(player.locator("main")).to_contain_text("Are you coming?")

    for tab in (page, other_tab):
        tab.goto(f"/finals/{regional.pk}/enter/")
    tap(other_tab, "The Ship 1")
    button(other_tab, "Preview").click()
    expect(button(other_tab, "Publish")).to_be_visible()
    tap(page, "The Fox 1", "The Hart 1")
    button(page, "Preview").click()
    shows(page, "You have another draft")
    expect_order(page, "The Fox 1", "The Hart 1")
    publish(page)

    follow(page, "Manage", "Take the result back")
    shows(page, "The Fox 1 loses the national seat")
    page.get_by_label("Why is it being taken back?").fill("It is next week")
    button(page, "Take the result back").click()
    follow(page, "Public page")
    shows(page, "head office took it back")


def test_a_correction_holds_up_a_seat_and_reopens_the_one_given_up(
    phone, regional, pubs, region, office
):
    crown, fox = pubs[0], pubs[1].players
    twice = crown.players[1]
    finished_pub("The Bell", region, office, players=[*fox[6:], twice, *pubs[2].players[5:]])
    award_seats([regional], actor=office)
    reorder(crown, [crown.players[0], *crown.players[2:], twice], office)
    player, page = phone(), phone(office)
    player.goto(urlsplit(offer_link(offer_to(crown.players[0], regional))).path)
    link(player, "Give up the seat").click()
    shows(player, "The seat waits for a decision")

    page.goto(f"/finals/{regional.pk}/manage/")
    shows(page, "The Crown 2 gave up a seat as 3rd in The Bell")
    follow(page, "Move the seats")
    shows(page, "so those standings go on the board")
    button(page, "Move the seats").click()
    shows(page, "Would gain The Crown 2")
    follow(page, "Move the seats")
    button(page, "Move the seats").click()
    told = page.get_by_role("status").first
    expect(told).to_contain_text("The Crown 2, 3rd, is offered the seat")
