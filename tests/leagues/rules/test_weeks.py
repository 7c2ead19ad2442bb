from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from leagues.rules.weeks import (
    DAY,
    last_day,
    monday_of,
    plan_weeks,
    reminder_due,
    season_end,
    unsettled_state,
)
from scoring.scheme import WeeklySeason
from tests.build import MONDAY, london
from tests.leagues.steps import DEADLINE, TICK

LONDON = ZoneInfo("Europe/London")


def test_week_one_is_due_by_the_end_of_week_fives_sunday():
    weeks = plan_weeks(MONDAY, season_end(MONDAY, WeeklySeason()), WeeklySeason(), LONDON)
    assert [each.number for each in weeks] == list(range(1, 13))
    assert weeks[0].deadline == weeks[5].opens_at == datetime(2027, 2, 8, tzinfo=UTC)
    assert last_day(weeks[0].deadline, LONDON) == date(2027, 2, 7)


@pytest.mark.parametrize(("monday", "hours"), [(date(2027, 3, 22), 167), (date(2027, 10, 25), 169)])
def test_a_week_in_which_the_clocks_change_still_ends_at_midnight(monday, hours):
    first, second, *_ = plan_weeks(
        monday, season_end(monday, WeeklySeason()), WeeklySeason(), LONDON
    )
    assert second.opens_at - first.opens_at == timedelta(hours=hours)


def test_midnight_is_the_leagues_own():
    first, *_ = plan_weeks(
        MONDAY, season_end(MONDAY, WeeklySeason()), WeeklySeason(), ZoneInfo("Europe/Amsterdam")
    )
    assert first.deadline == datetime(2027, 2, 7, 23, tzinfo=UTC)


def test_new_years_day_can_belong_to_the_old_years_week():
    assert monday_of(date(2027, 1, 1)) == monday_of(date(2027, 1, 3)) == date(2026, 12, 28)


@pytest.mark.parametrize(
    ("now", "waiting", "state"),
    [
        (london("2027-01-04") - TICK, False, "upcoming"),
        (london("2027-01-04"), False, "open"),
        (DEADLINE - TICK, False, "open"),
        (DEADLINE, False, "void"),
        (DEADLINE + 100 * DAY, True, "open"),
    ],
)
def test_the_clock_decides_the_state_of_an_unsettled_week(now, waiting, state):
    opens_at = london("2027-01-04")
    assert unsettled_state(opens_at, DEADLINE, extension_waiting=waiting, now=now) == state


@pytest.mark.parametrize(
    ("to_go", "last_sent", "due"),
    [
        (7 * DAY + TICK, None, None),
        (7 * DAY, None, 7),
        (DAY + TICK, 7, None),
        (DAY, 7, 1),
        (TICK, None, 1),
        (TICK, 1, None),
        (0 * DAY, None, None),
    ],
)
def test_only_the_most_urgent_unsent_reminder_is_due(to_go, last_sent, due):
    assert reminder_due(DEADLINE, last_sent=last_sent, now=DEADLINE - to_go) == due
