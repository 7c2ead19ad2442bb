from datetime import UTC, date, datetime

import pytest

from leagues.office.rules import Sizes, last_week, like_for_like, may_chase, sizes_of, weeks_idle
from leagues.rules.urgency import BoardSection, Stake, by_urgency, unfolded
from leagues.rules.weeks import DAY

NOW = datetime(2027, 1, 11, 9, tzinfo=UTC)
MONDAY = NOW.date()


@pytest.mark.parametrize("days", [0, 6])
def test_the_week_is_the_one_that_has_just_ended(days):
    assert last_week(MONDAY + days * DAY) == date(2027, 1, 4)


def test_attendance_is_compared_only_where_both_weeks_have_as_many_games():
    before = {"both": [10], "late": [30], "one of two": [8, 8]}
    assert like_for_like(before, {"both": [12], "new": [40], "one of two": [8]}) == 20
    assert like_for_like(before, {"new": [40]}) is None


@pytest.mark.parametrize(
    ("chased", "today", "again"), [(None, 0, True), (0, 2, False), (0, 3, True), (-1, 0, True)]
)
def test_a_chase_is_repeated_after_three_days_or_for_a_newer_result(chased, today, again):
    chased_on = None if chased is None else MONDAY + chased * DAY
    assert may_chase(chased_on, missing_from=MONDAY, today=MONDAY + today * DAY) is again


@pytest.mark.parametrize(
    ("fields", "sizes"),
    [
        ([16, 9, 3], None),
        ([16, 14, 9, 5], Sizes(15, 7)),
        ([16, 14, 9, 5, 3], Sizes(13, 4)),
        ([10, 10, 10, 10, 10, 8, 8, 8], Sizes(10, 8)),
    ],
)
def test_the_last_few_games_are_set_against_the_rest(fields, sizes):
    assert sizes_of(fields) == sizes


@pytest.mark.parametrize(("days", "weeks"), [(0, 0), (12, 0), (13, 1), (400, 3)])
def test_a_pub_is_idle_only_for_whole_weeks_of_its_season(days, weeks):
    tuesday = MONDAY + DAY
    assert weeks_idle(tuesday, ends_on=date(2027, 2, 7), today=tuesday + days * DAY) == weeks


def test_lists_are_ranked_by_deadline_then_stake_then_wait():
    ranked = [
        BoardSection("tomorrow", 1, [], Stake.RESULTS, deadline=NOW + DAY),
        BoardSection("seats", 1, [], Stake.SEATS),
        BoardSection("old", 1, [], Stake.ANSWER, since=NOW - 5 * DAY),
        BoardSection("new", 9, [], Stake.ANSWER, since=NOW - DAY),
        BoardSection("friday", 1, [], Stake.RESULTS, deadline=NOW + 4 * DAY),
        BoardSection("tidying", 99, [], Stake.TIDINESS),
    ]
    empty = BoardSection("empty", 0, [], Stake.SEATS)
    assert by_urgency([empty, *reversed(ranked)], NOW) == ranked
    assert (unfolded(ranked), unfolded(ranked[4:])) == (ranked[:3], ranked[4:5])
