"""Results that arrived after their deadline, and wait unscored."""

from datetime import date

import pytest
from django.urls import reverse

from leagues.models import League
from leagues.office.queries.board import board
from leagues.services import weeks
from leagues.services.corrections import correct_game, reinstate_game
from leagues.services.games import publish_game
from leagues.services.sweep import sweep_weeks
from pubpoker.outbox.delivery import deliver_waiting
from tests.build import TUESDAY, entry, table
from tests.leagues.steps import (
    DEADLINE,
    SET_ASIDE,
    draft_of,
    fresh,
    mail,
    refused,
    send,
    tuesday,
    typed,
    week,
)

LATER = date(2027, 2, 21)
ADA_WINS = [(1, "Ada Quill", 1580), (2, "Bram Oakes", 1040)]
BRAM_WINS = [(1, "Bram Oakes", 1580), (2, "Ada Quill", 1040)]


@pytest.fixture
def late(season, players, owner, clock):
    clock(DEADLINE)
    return send(season, players[:2], owner)


@pytest.fixture
def held(season, players, owner, clock):
    weeks.ask_for_extension(week(season), actor=owner, reason="In hospital")
    clock(DEADLINE)
    return send(season, players[:2], owner)


def correct(game, order, actor, played_on=TUESDAY, **options):
    result, version = entry(order, played_on), fresh(game).version
    return correct_game(game, result, actor=actor, version=version, reason="Slip", **options)


def on_the_board():
    return list(board(League.objects.all()).late_results)


def said(response):
    return [str(each) for each in response.context["messages"]]


def test_more_time_for_a_void_week_publishes_its_late_result(late, season, office, browse, clock):
    form = {"due_on": LATER, "override_reason": "Flooded"}
    address = reverse("extend", query={"week": late.week_id})
    response = browse(office).post(address, form, follow=True)
    assert "1 result published" in said(response)[0]
    clock("2027-03-01")
    sweep_weeks()
    assert (table(season), week(season).state) == (ADA_WINS, "published")
    assert late.versions.last().overridden == ["deadline_passed"]


@pytest.mark.parametrize("status", ["late", "held"])
def test_an_unscored_result_is_corrected_at_once_and_stays_unscored(
    status, request, season, players, owner, office
):
    game = correct(request.getfixturevalue(status), players[1::-1], owner)
    assert (game.status, game.version, table(season)) == (status, 2, [])
    assert game.versions.last().overridden == []
    reinstate_game(game, actor=office, override=SET_ASIDE)
    assert table(season) == BRAM_WINS


@pytest.mark.parametrize("status", ["late", "held"])
def test_a_result_that_was_late_only_by_its_wrong_date_is_published_when_corrected(
    status, request, season, players, owner
):
    game = correct(request.getfixturevalue(status), players[:2], owner, tuesday(5))
    assert (game.status, table(season), week(season, 5).state) == (
        "published",
        ADA_WINS,
        "published",
    )
    assert week(season).state == {"late": "void", "held": "open"}[status]


def test_a_held_result_moved_to_a_void_week_becomes_late(held, season, players, owner, clock):
    clock("2027-02-16")
    weeks.let_void_stand([week(season, 2)], actor=owner)
    assert correct(held, players[:2], owner, tuesday(2)).status == "late"
    assert (on_the_board(), table(season)) == ([held], [])


def test_a_correction_under_an_override_publishes_a_late_result(late, season, players, office):
    game = correct(late, players[1::-1], office, override=SET_ASIDE)
    assert (table(season), game.versions.last().overridden) == (BRAM_WINS, ["deadline_passed"])
    assert "reinstated" in mail()


def test_a_late_result_sent_again_replaces_the_first(late, season, players, owner, office):
    receipt = publish_game(season, entry(players[1::-1]), actor=owner)
    assert (receipt.game, receipt.is_news, on_the_board()) == (late, True, [late])
    assert [each.code for each in receipt.warnings] == ["replaces_late"]
    assert [each.change for each in late.versions.all()] == ["entered", "corrected"]
    reinstate_game(late, actor=office, override=SET_ASIDE)
    assert table(season) == BRAM_WINS


def test_a_week_keeps_one_late_result(late, season, players, owner, clock):
    with refused("week_taken"):
        send(season, players, owner, date(2027, 1, 6))
    clock("2027-02-16")
    second = send(season, players, owner, tuesday(2))
    with refused("week_taken"):
        correct(second, players, owner)


def test_the_pages_offer_the_correction_and_say_that_it_is_unscored(late, season, owner, browse):
    client = browse(owner)
    assert reverse("correct", args=[late.pk]) in client.get(late.get_absolute_url()).text
    draft = draft_of(season, owner, typed("Bram Oakes", "Ada Quill"), corrects=late, version=1)
    assert client.get(draft.get_absolute_url()).context["preview"].movements == []
    response = client.post(draft.get_absolute_url(), {"reason": "Swapped"}, follow=True)
    assert "unscored" in said(response)[0]


def test_head_offices_own_late_entry_is_published_by_default(
    season, players, office, browse, clock
):
    clock(DEADLINE)
    address = draft_of(season, office, typed("Ada Quill", "Bram Oakes")).get_absolute_url()
    client = browse(office)
    chosen = client.get(address).context["form"]["overriding"].value()
    client.post(address, {"overriding": chosen, "reason": "Phoned in"})
    assert table(season) == ADA_WINS


def test_organisers_are_told_each_time_a_late_result_is_left_void(
    late, season, players, owner, office, browse, mailoutbox
):
    for _ in range(2):
        weeks.let_void_stand([week(season)], actor=office)
    assert mail() == ["week_left_void"]
    assert "left it void" in browse(owner).get(late.week.get_absolute_url()).text
    correct(late, players[:3], owner)
    assert on_the_board() == [late]
    weeks.let_void_stand([week(season)], actor=office)
    deliver_waiting()
    assert [each.to for each in mailoutbox if "stays void" in each.subject] == [[owner.email]] * 2
