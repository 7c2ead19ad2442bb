"""One game on two phones and a TV, while the signal comes and goes."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from leagues.live.models import Tournament
from leagues.live.rules.actions import Hand
from leagues.live.services.drawing import discard_tournament
from leagues.live.services.playing import act
from leagues.models import Sanction
from leagues.services.corrections import correct_game, withdraw_game
from tests.browser.test_live_night import press, tap
from tests.build import NAMES, entry, table
from tests.leagues.live.tables import FRIDAY_EVENING, draw, ids, play_out

pytestmark = pytest.mark.browser

ADA, BRAM, CLEO, DAVE, ESME, FINN = NAMES[:6]


@pytest.fixture
def open_game(phone, owner):
    def on_a_phone(tournament):
        page = phone(owner)
        page.goto(tournament.get_absolute_url())
        press(page, "Players")
        return page

    return on_a_phone


@pytest.fixture
def later(clock):
    """Five minutes on. A phone with no signal does not see the server's clock jump."""

    def wait(*pages):
        clock(timezone.now() + timedelta(minutes=5))
        for page in pages * 2:  # It asks again only once it has read the first reply.
            with page.expect_response(re.compile("/state/")):
                pass

    return wait


def sent(page):
    expect(page.locator("#signal")).to_have_text("Live")


def test_the_earlier_tap_stands_and_an_undo_leaves_the_other_phones_knockout(
    open_game, later, season, players, owner
):
    tournament = draw(season, owner, 6)
    one, two = open_game(tournament), open_game(tournament)
    press(one, "Start")
    sent(one)
    one.context.set_offline(True)
    for name in (CLEO, ESME, FINN, BRAM):
        tap(one, name)
    press(one, "Undo")
    press(one, "Pause")
    later(two)
    for name in (CLEO, BRAM):
        tap(two, name)
    sent(two)
    one.context.set_offline(False)
    for page in (one, two):
        expect(page.locator("#order bdi")).to_have_text([BRAM, FINN, ESME, CLEO])
        expect(page.locator("#run")).to_have_text("Resume")
    expect(two.locator("#refused")).to_contain_text(f"{CLEO} is already out.")
    expect(one.locator("#refused")).to_be_empty()
    tap(one, DAVE)
    press(one, "Preview the result")
    one.get_by_role("button", name="Publish").click()
    expect(two.get_by_role("heading", name="The result is in")).to_be_visible()
    assert [name for _, name, _ in table(season)] == [ADA, DAVE, BRAM, FINN, ESME, CLEO]


def test_moves_from_queued_knockouts_stay_on_every_screen_until_they_are_done(
    open_game, phone, season, players, owner
):
    tournament, tv = draw(season, owner, 9), phone()
    one, two = open_game(tournament), open_game(tournament)
    tv.goto(tournament.tv_path)
    first_table = [each for each in players[:9] if tournament.play.seats[each.pk].table == 1]
    one.context.set_offline(True)
    for player in first_table[:2]:
        tap(one, player.name)
    expect(one.locator("#latest")).to_contain_text("Seat moves wait for a signal.")
    one.context.set_offline(False)
    expect(two.locator("#left")).to_have_text("7 of 9")
    tap(two, first_table[2].name)
    for page in (one, two, tv):
        expect(page.locator("#left")).to_have_text("6 of 9")
        expect(page.locator("#moves h2")).to_have_text("Final table: the tables merge")
        expect(page.locator("#moves li")).to_have_count(4)
    press(two, "Done")
    for page in (one, two, tv):
        expect(page.locator("#moves")).to_be_hidden()


def test_a_late_arrival_is_seated_with_no_signal_unless_they_are_barred(
    open_game, season, players, owner
):
    Sanction.objects.create(
        player=players[4],
        league=season.league,
        kind="bar",
        starts_on=season.today,
        recorded_by=owner,
    )
    page = open_game(draw(season, owner, 3))
    page.context.set_offline(True)
    press(page, "More")
    press(page, "Seat a late arrival")
    expect(page.get_by_role("button", name=f"{ESME} Cannot be entered")).to_be_disabled()
    press(page, "Someone else")
    expect(page.locator("#needs-signal")).to_be_visible()
    press(page, "Seat a late arrival")
    tap(page, DAVE, "#sheet")
    expect(page.locator("#left")).to_have_text("4 of 4")
    page.context.set_offline(False)
    expect(page.locator("#moves")).to_contain_text(f"{DAVE} to table 1, seat 4")


def test_a_double_tap_on_the_clock_counts_once_and_a_slip_can_be_undone(
    open_game, later, season, players, owner
):
    page = open_game(draw(season, owner, 3))
    twice = "button => { button.click(); button.click(); }"
    page.locator("#run").evaluate(twice)
    page.get_by_role("button", name="Next level").evaluate(twice)
    sent(page)
    clock = Tournament.objects.get().play.clock
    assert (clock.index, clock.running) == (1, True)
    later(page)
    press(page, "Previous level")
    expect(page.locator("#level")).to_have_text("Level 1")
    page.get_by_role("button", name="Go back to level 2").click()
    sent(page)
    assert Tournament.objects.get().play.clock == clock
    expect(page.locator("#level")).to_have_text("Level 2")


def test_both_phones_share_a_house_games_count_draw_and_result(open_game, house, owner, clock):
    clock(FRIDAY_EVENING)
    tournament = play_out(draw(house, owner, 6), owner)
    for player, suit in zip(ids(house)[4:6], "sh", strict=True):
        act(tournament, Hand(player, " ".join(rank + suit for rank in "AKQJT")), actor=owner)
    one, two = open_game(tournament), open_game(tournament)
    for name, chips in ((ADA, "7000"), (BRAM, "5000"), (CLEO, "3000")):
        one.get_by_label(name, exact=True).fill(chips)
    press(one, "Preview the result")
    expect(two.get_by_label(BRAM, exact=True)).to_have_value("5000")
    publish = one.get_by_role("button", name="Publish")
    expect(publish).to_be_visible()
    press(two, "Record the draw")
    tap(two, FINN, "#sheet")
    expect(two.locator("#hand-draw")).to_contain_text(f"{FINN} won the draw")
    press(two, "Preview the result")
    expect(two.get_by_role("button", name="Publish")).to_be_visible()
    publish.click()
    expect(one.get_by_text("changed since you looked")).to_be_visible()
    publish.click()
    expect(one.get_by_role("heading", name="The result is in")).to_be_visible()
    two.get_by_role("button", name="Publish").click()
    two.wait_for_url("**/nights/*/")
    points = {name: points for _, name, points in table(house)}
    assert (points[ADA], points[ESME], points[FINN]) == (3, 0, 1)


def test_the_tv_outlives_a_discarded_game_and_screens_follow_changes_to_a_result(
    open_game, phone, season, players, owner
):
    first, tv = draw(season, owner, 3), phone()
    tv.goto(first.tv_path)
    discard_tournament(first, actor=owner)
    expect(tv.get_by_role("heading", name="Waiting for the next draw")).to_be_visible()
    page = open_game(play_out(draw(season, owner, 3), owner))
    press(page, "Preview the result")
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Published.")).to_be_visible()
    expect(tv.get_by_role("heading", name=f"{ADA} wins")).to_be_visible()
    page.goto(Tournament.objects.get().get_absolute_url())
    turned_round = entry(players[2::-1])
    correct_game(season.games.get(), turned_round, actor=owner, version=1, reason="Upside down")
    expect(tv.get_by_role("heading", name=f"{CLEO} wins")).to_be_visible()
    expect(page.locator("#order bdi")).to_have_text([CLEO, BRAM, ADA])
    withdraw_game(season.games.get(), actor=owner, version=2, reason="Too soon")
    expect(tv.get_by_role("heading", name="The result was withdrawn")).to_be_visible()
    press(page, "Reopen this game")
    expect(tv.get_by_role("heading", name=f"{ADA} wins")).to_be_visible()


LIKE_WEBKIT = """
  navigator.audioSession = { type: "auto" };
  window.granted = 0;
  navigator.wakeLock.request = async () => {
    if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
    window.granted++;
    return { released: false };
  };
"""


def test_a_tap_keeps_the_screen_awake_and_lets_the_alarm_past_the_silent_switch(
    phone, season, players, owner
):
    page = phone(owner)
    page.add_init_script(LIKE_WEBKIT)
    page.goto(draw(season, owner, 3).get_absolute_url())
    assert page.evaluate("granted") == 0
    press(page, "Start")
    press(page, "More")
    assert page.evaluate("[granted, navigator.audioSession.type]") == [1, "playback"]


AND_THEN = """(gone, selector) => {
  gone.click();
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  document.elementFromPoint(x + width / 2, y + height / 2).click();
}"""


def test_a_double_tap_does_not_fall_through_to_what_its_button_covered(
    open_game, season, players, owner
):
    page = open_game(draw(season, owner, 9))
    tap(page, ADA)
    press(page, "Double knockout")
    page.get_by_role("button", name="Cancel").evaluate(AND_THEN, "#undo")
    expect(page.locator("#left")).to_have_text("8 of 9")
    done = page.get_by_role("button", name="Done")
    done.click(trial=True)
    page.locator("#players").evaluate("names => names.scrollIntoView()")
    done.evaluate(AND_THEN, "#players button:nth-child(2)")
    sent(page)
    kinds = [each.content["kind"] for each in Tournament.objects.get().steps.all()]
    assert sorted(kinds) == ["knockout", "moved"]
