from datetime import UTC, date, datetime

import pytest
from django.core.exceptions import PermissionDenied

from leagues.services import corrections, roster, weeks
from leagues.services.sweep import sweep_weeks
from tests.build import london, table
from tests.leagues.steps import DEADLINE, SET_ASIDE, TICK, fresh, mail, refused, send, week

LATER = date(2027, 2, 21)


@pytest.fixture
def asked(season, owner):
    return weeks.ask_for_extension(week(season), actor=owner, reason="In hospital")[0]


@pytest.fixture
def held(asked, season, players, owner, clock):
    clock(DEADLINE)
    return send(season, players[:2], owner)


def test_a_rest_can_be_marked_and_taken_back_until_the_deadline(season, owner, clock):
    clock(DEADLINE - TICK)
    assert [weeks.mark_rest([week(season)], actor=owner) for _ in range(2)] == [1, 0]
    weeks.cancel_rest(week(season), actor=owner)
    assert week(season).state == "open"
    weeks.mark_rest([week(season)], actor=owner)
    clock(DEADLINE)
    with refused("deadline_passed"):
        weeks.cancel_rest(week(season), actor=owner)
    assert week(season).state == "rest"


def test_after_the_deadline_a_rest_takes_an_override(season, owner, office, clock):
    clock(DEADLINE)
    with refused("deadline_passed"):
        weeks.mark_rest([week(season)], actor=owner)
    weeks.mark_rest([week(season)], actor=office, override=SET_ASIDE)
    assert week(season).state == "rest"


def test_an_organisers_override_is_turned_away_even_if_it_would_change_nothing(season, owner):
    weeks.mark_rest([week(season)], actor=owner)
    with pytest.raises(PermissionDenied):
        weeks.mark_rest([week(season)], actor=owner, override=SET_ASIDE)
    with pytest.raises(PermissionDenied):
        weeks.extend_deadline(
            [week(season)], actor=owner, due_on=date(2027, 2, 7), override=SET_ASIDE
        )


def test_several_weeks_change_together_or_not_at_all(game, season, office):
    with refused("week_taken"):
        weeks.mark_rest(season.weeks.all(), actor=office)
    with refused("week_settled"):
        weeks.extend_deadline(season.weeks.all()[:2], actor=office, due_on=LATER)
    assert (week(season, 2).state, week(season, 2).due_on) == ("upcoming", date(2027, 2, 14))
    assert weeks.mark_rest(season.weeks.all()[1:], actor=office) == 11


def test_a_rests_note_must_fit(season, owner):
    with refused("invalid"):
        weeks.mark_rest([week(season)], actor=owner, note="x" * 101)


def test_an_extension_is_asked_for_in_time_with_a_reason_and_once(season, owner, clock):
    def ask(reason):
        return weeks.ask_for_extension(week(season), actor=owner, reason=reason)

    clock(DEADLINE)
    with refused("deadline_passed"):
        ask("Ill")
    clock(DEADLINE - TICK)
    with refused("required"):
        ask(" ")
    request, is_new = ask("Ill")
    assert (is_new, ask("Ill")) == (True, (request, False))
    with refused("already_asked"):
        ask("Still ill")


def test_a_settled_week_needs_no_extension(game, owner):
    with refused("week_settled"):
        weeks.ask_for_extension(game.week, actor=owner, reason="Ill")


def test_a_granted_extension_runs_to_the_end_of_its_day(asked, season, office, clock):
    for changed in (1, 0):
        summer = date(2027, 3, 28)
        assert weeks.extend_deadline([week(season)], actor=office, due_on=summer) == changed
    assert (fresh(asked).state, mail()) == ("granted", ["extension_granted"])
    clock(datetime(2027, 3, 28, 23, tzinfo=UTC) - TICK)
    assert week(season).state == "open"
    clock(datetime(2027, 3, 28, 23, tzinfo=UTC))
    assert week(season).state == "void"
    with refused("already_answered"):
        weeks.refuse_extension([week(season)], actor=office)


@pytest.mark.parametrize(
    ("due_on", "code"),
    [(date(2027, 2, 7), "not_later"), (date(2027, 1, 4), "invalid"), (date.max, "invalid")],
)
def test_an_extension_needs_a_sensible_date(asked, office, due_on, code):
    with refused(code):
        weeks.extend_deadline([asked.week], actor=office, due_on=due_on)


def test_a_result_sent_while_a_request_waits_is_held_and_fills_its_week(held, players, office):
    season = held.season
    assert (held.status, week(season).state, table(season)) == ("held", "open", [])
    assert send(season, players[:2], office) == held
    with refused("week_taken"):
        send(season, players[:3], office)
    with refused("week_taken"):
        weeks.mark_rest([week(season)], actor=office, override=SET_ASIDE)


def test_approval_publishes_the_held_result(held, season, office):
    weeks.extend_deadline([week(season)], actor=office, due_on=LATER)
    assert (fresh(held).status, week(season).state) == ("published", "published")
    assert table(season) == [(1, "Ada Quill", 1580), (2, "Bram Oakes", 1040)]


def test_approval_does_not_get_round_the_age_limit(held, players, office):
    roster.change_player(players[0], actor=office, born_on=date(2009, 2, 1))
    with refused("under_age"):
        weeks.extend_deadline([held.week], actor=office, due_on=LATER)
    assert fresh(held).status == "held"


def test_refusal_voids_the_week_at_its_deadline_and_keeps_the_result(held, season, office, clock):
    clock("2027-02-12")
    assert [weeks.refuse_extension([week(season)], actor=office) for _ in range(2)] == [1, 0]
    assert (week(season).outcome, week(season).settled_at) == ("void", DEADLINE)
    assert (fresh(held).status, table(season), mail()) == ("late", [], ["extension_refused"])
    assert sweep_weeks().voided == 0


def test_refusal_in_time_leaves_the_old_deadline_and_no_second_request(
    asked, season, office, clock
):
    weeks.refuse_extension([week(season)], actor=office)
    assert week(season).state == "open"
    with refused("already_asked"):
        weeks.ask_for_extension(week(season), actor=office, reason=asked.reason)
    clock(DEADLINE)
    assert sweep_weeks().voided == 1


def test_approval_after_the_deadline_needs_no_override(asked, season, players, office, clock):
    clock("2027-02-20")
    weeks.extend_deadline([week(season)], actor=office, due_on=LATER)
    assert send(season, players, office).status == "published"


def test_a_result_or_a_rest_in_time_overtakes_the_request(asked, season, players, office):
    second, _ = weeks.ask_for_extension(week(season, 2), actor=office, reason="Ill")
    send(season, players, office)
    weeks.mark_rest([week(season, 2)], actor=office)
    assert fresh(asked).state == fresh(second).state == "overtaken"
    with refused("already_answered"):
        weeks.refuse_extension([week(season)], actor=office)


def test_a_held_result_can_be_withdrawn_and_another_sent(held, season, players, owner, office):
    corrections.withdraw_game(held, actor=owner, version=1, reason="Wrong night")
    second = send(season, players[1:3], owner)
    weeks.extend_deadline([week(season)], actor=office, due_on=LATER)
    assert (fresh(held).status, fresh(second).status) == ("withdrawn", "published")


def test_reinstating_a_held_result_closes_its_request(held, asked, office):
    corrections.reinstate_game(held, actor=office, override=SET_ASIDE)
    assert (fresh(asked).state, fresh(held.week).state) == ("overtaken", "published")


@pytest.mark.parametrize("swept", [False, True])
def test_a_void_week_reopens_only_by_an_override(season, players, office, clock, swept):
    clock(DEADLINE)
    late = send(season, players, office)
    if swept:
        sweep_weeks()
    with refused("deadline_passed"):
        weeks.extend_deadline([week(season)], actor=office, due_on=LATER)
    weeks.extend_deadline([week(season)], actor=office, due_on=LATER, override=SET_ASIDE)
    assert (week(season).state, fresh(late).status) == ("published", "published")


def test_a_late_result_sent_again_under_a_timely_request_is_held(season, players, office, clock):
    clock(DEADLINE)
    late = send(season, players, office)
    # Release 0.1 could leave a late result in a week that it had reopened.
    season.weeks.filter(number=1).update(deadline=london("2027-02-22"))
    weeks.ask_for_extension(week(season), actor=office, reason="Ill")
    clock(london("2027-02-22"))
    assert (send(season, players, office), fresh(late).status) == (late, "held")
