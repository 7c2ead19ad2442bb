from datetime import date

import pytest
from django.urls import reverse

from leagues.models import League
from leagues.office.queries.board import board
from leagues.office.services.places import add_region
from leagues.office.services.rounds import open_round
from leagues.queries.due import unsettled_weeks
from leagues.services import calendar, corrections, reports, weeks
from leagues.services.sweep import sweep_weeks
from tests.build import MONDAY, TUESDAY, london, pub_league
from tests.leagues.steps import DEADLINE, HISTORY, SET_ASIDE, TICK, send, week


def items(leagues=None):
    lists = vars(board(League.objects.all() if leagues is None else leagues))
    return {name: list(rows) for name, rows in lists.items() if rows}


def test_a_week_is_nearly_due_for_its_last_seven_days(season, clock):
    clock(london("2027-02-01") - TICK)
    assert items() == {}
    for moment in ("2027-02-01", DEADLINE - TICK):
        clock(moment)
        assert items() == {"nearly_due": [week(season)]}


@pytest.mark.parametrize("swept", [False, True])
def test_a_void_week_stays_until_it_is_let_stand(season, office, clock, swept):
    clock(DEADLINE)
    if swept:
        sweep_weeks()
    assert items()["voided"] == [week(season)]
    assert weeks.let_void_stand(season.weeks.all(), actor=office) == 1
    sweep_weeks()
    assert "voided" not in items()


def test_a_late_result_comes_to_the_board_even_after_its_week_was_cleared(
    season, players, office, clock
):
    clock(DEADLINE)
    weeks.let_void_stand([week(season)], actor=office)
    late = send(season, players, office)
    assert items() == {"late_results": [late], "nearly_due": [week(season, 2)]}
    corrections.reinstate_game(late, actor=office, override=SET_ASIDE)
    assert "late_results" not in items()


def test_a_late_result_for_a_rest_week_comes_to_the_board(season, players, office, clock):
    weeks.mark_rest([week(season)], actor=office)
    clock(DEADLINE)
    late = send(season, players, office)
    assert items()["late_results"] == [late]
    assert weeks.let_void_stand([week(season)], actor=office) == 1
    assert ("late_results" in items(), week(season).state) == (False, "rest")


def test_making_a_rest_of_a_void_week_answers_its_late_result(season, players, office, clock):
    clock(DEADLINE)
    send(season, players, office)
    weeks.mark_rest([week(season)], actor=office, override=SET_ASIDE)
    assert set(items()) == {"nearly_due"}


def test_a_request_for_time_stands_in_for_its_week_until_answered(season, players, office, clock):
    request, _ = weeks.ask_for_extension(week(season), actor=office, reason="Ill")
    weeks.mark_rest([week(season, 2)], actor=office)
    clock(DEADLINE)
    held = send(season, players, office)
    assert items() == {"extensions": [request]}
    assert items()["extensions"][0].week.held == [held]
    weeks.refuse_extension([week(season)], actor=office)
    assert items() == {}


def test_corrections_and_reports_wait_on_their_own_leagues_board(
    season, players, owner, other_league, office, clock
):
    game = send(season, players, owner)
    clock(DEADLINE)
    request = corrections.withdraw_game(game, actor=owner, version=1, reason="Wrong pub")
    report = reports.report_mistake(season, address="192.0.2.1", message="I came third")
    assert (items()["corrections"], items()["reports"]) == ([request], [report])
    assert items(League.objects.filter(pk=other_league.pk)) == {}
    corrections.answer_correction(request, actor=office, grant=False)
    reports.resolve_reports([report], actor=office)
    assert set(items()) == {"nearly_due"}


def test_a_season_is_short_once_a_third_week_is_lost(season, office, clock):
    weeks.mark_rest([week(season, 11), week(season, 12)], actor=office)
    clock(DEADLINE - TICK)
    assert "short_seasons" not in items()
    clock(DEADLINE)
    assert items()["short_seasons"] == [season]
    weeks.note_shortfall([season], actor=office)
    assert "short_seasons" not in items()


def test_a_past_season_raises_no_alert(league, players, office):
    season = calendar.start_season(league, actor=office, starts_on=date(2026, 1, 12))
    assert items() == {}
    send(season, players, office, date(2026, 1, 13), HISTORY)
    assert items() == {}


def test_a_regions_unsettled_weeks_leave_out_the_settled_and_the_void(
    season, players, other_league, region, office, clock
):
    pub_league("The Ship", add_region(actor=office, name="South"), office)
    open_round(actor=office, name=season.round.name, starts_on=MONDAY)
    send(season, players, office)
    assert [each.league for each in unsettled_weeks(TUESDAY, region)] == [other_league]
    assert unsettled_weeks(TUESDAY, None).count() == 2
    clock(DEADLINE)
    assert not unsettled_weeks(TUESDAY, None)


def test_it_asks_for_the_next_round_until_one_is_opened(season, office, browse, clock):
    def reminded_of():
        return browse(office).get(reverse("board")).context["last_round"]

    clock("2027-03-13 09:00")
    assert reminded_of() is None
    clock("2027-03-14 09:00")
    assert reminded_of() == season.round
    open_round(actor=office, name="Summer", starts_on=date(2027, 3, 29))
    assert reminded_of() is None
