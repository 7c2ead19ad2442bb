"""What holds of a season's weeks, whatever its dates and its games a week."""

from collections import Counter
from datetime import date
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.rules.weeks import (
    DAY,
    WEEK,
    dated,
    following_dates,
    games_owed,
    last_day,
    night_between,
    plan_weeks,
    week_end,
    week_number,
)
from leagues.sheets.proposal import ProposedGame
from scoring.scheme import WeeklySeason

on = date.fromisoformat
DATES = st.dates(date(2020, 1, 1), date(2040, 1, 1))
SPANS = st.builds(lambda first, days: (first, first + days * DAY), DATES, st.integers(1, 370))
CALENDARS = st.builds(
    WeeklySeason, games_a_week=st.integers(1, 7), weeks_to_upload=st.integers(0, 8)
)
LONDON = ZoneInfo("Europe/London")
ZONES = st.sampled_from([LONDON, ZoneInfo("America/Santiago"), ZoneInfo("Pacific/Auckland")])


@given(SPANS, CALENDARS)
def test_each_day_is_in_one_week_which_owes_each_of_its_games(span, weekly):
    first, last = span
    turns = {}
    for week in plan_weeks(first, last, weekly, LONDON):
        for offset in range((week_end(week.starts_on, last) - week.starts_on).days + 1):
            day = week.starts_on + offset * DAY
            assert week.number == week_number(day, first, last)
            assert day.isocalendar().week == week.starts_on.isocalendar().week
            turns.setdefault(day, []).append(week.turn)
    days = [first + offset * DAY for offset in range((last - first).days + 1)]
    assert turns == {day: list(range(1, weekly.games_a_week + 1)) for day in days}


@given(SPANS, CALENDARS, ZONES)
def test_a_week_opens_on_its_first_day_and_is_due_so_many_sundays_later(span, weekly, zone):
    for week in plan_weeks(*span, weekly, zone):
        sunday = date.fromisocalendar(*week.starts_on.isocalendar()[:2], 7)
        assert week.opens_at.astimezone(zone).date() == week.starts_on
        assert last_day(week.deadline, zone) == sunday + weekly.weeks_to_upload * WEEK
        assert week.opens_at < week.deadline


@given(SPANS, CALENDARS)
def test_every_pub_owes_a_game_for_each_of_its_nights_within_the_stated_bounds(span, weekly):
    first, last = span
    nights = Counter((first + n * DAY).weekday() for n in range((last - first).days + 1))
    weeks = plan_weeks(first, last, weekly, LONDON)
    owed = [
        sum(bool(night_between(night, w.starts_on, week_end(w.starts_on, last))) for w in weeks)
        for night in range(7)
    ]
    assert owed == [nights[night] * weekly.games_a_week for night in range(7)]
    assert games_owed(first, last, weekly) == (min(owed), len(weeks))


@given(SPANS, DATES)
def test_the_suggested_round_comes_after_the_last_and_is_not_over(span, today):
    starts_on, ends_on = following_dates(*span, WeeklySeason(), today)
    assert starts_on > span[1]
    if ends_on:
        assert ends_on > starts_on
        assert ends_on >= today
    else:
        assert starts_on.weekday() == 0
        assert starts_on + WEEK > today


@pytest.mark.parametrize(
    ("last", "suggested"),
    [
        (("2027-01-01", "2027-04-30"), (on("2027-05-01"), on("2027-08-31"))),
        (("2027-09-01", "2027-12-31"), (on("2028-01-01"), on("2028-04-30"))),
        (("2026-01-01", "2026-04-30"), (on("2027-01-01"), on("2027-04-30"))),
        (("2027-01-04", "2027-03-28"), (on("2027-03-29"), None)),
        (("2027-01-06", "2027-03-16"), (on("2027-03-17"), on("2027-05-25"))),
    ],
)
def test_the_suggested_round_is_like_the_last(last, suggested):
    assert following_dates(*map(on, last), WeeklySeason(), on("2027-02-01")) == suggested


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        ([], [(5, 1), (5, 2)]),
        ([6], [(6, 1), (6, 2)]),
        ([6, 6], [(6, 1), (6, 2)]),
        ([5, 7], [(5, 1), (7, 1)]),
    ],
)
def test_a_weeks_undated_games_take_the_dates_of_those_already_here(played, expected):
    here = {on("2027-01-04"): [date(2027, 1, day) for day in played]} if played else {}
    games = [
        dated(ProposedGame(None, (), number, week=1), on("2027-01-05"), played=here, today=date.max)
        for number in (1, 2)
    ]
    assert [(game.played_on.day, game.number) for game in games] == expected
