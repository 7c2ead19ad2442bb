"""The dates that a season covers, its weeks, and their deadlines."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from leagues.sheets.proposal import ProposedGame
from pubpoker.shared.problems import Problem
from scoring.scheme import WeeklySeason

WEEK = timedelta(weeks=1)
DAY = timedelta(days=1)
SMALL_HOURS = timedelta(hours=6)
"""For this long after midnight, it is still the night before."""
REMINDER_DAYS = (7, 1)
"""How long before a deadline its reminders go out."""


YEARS = range(1970, 2200)
LONGEST_SEASON = 53 * WEEK


class WeekState(StrEnum):
    UPCOMING = "upcoming"
    OPEN = "open"
    PUBLISHED = "published"
    REST = "rest"
    VOID = "void"

    @property
    def label(self) -> str:
        return "No game" if self is WeekState.REST else self.capitalize()


@dataclass(frozen=True)
class PlannedWeek:
    number: int
    turn: int
    turns: int
    starts_on: date
    opens_at: datetime
    deadline: datetime
    """The first instant that is late."""


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def sunday_of(day: date) -> date:
    """The calendar's very last week stops on a Friday."""
    return day + min((6 - day.weekday()) * DAY, date.max - day)


def week_number(day: date, starts_on: date, ends_on: date) -> int:
    """The week of a season that holds a day, or the nearest one to a day outside it."""
    return (min(max(day, starts_on), ends_on) - monday_of(starts_on)) // WEEK + 1


def week_start(number: int, starts_on: date) -> date:
    """The first day of a season's week: a Monday, unless the season starts after that."""
    return max(starts_on, monday_of(starts_on) + (number - 1) * WEEK)


def week_end(day: date, ends_on: date) -> date:
    """The last day of the week that holds `day`: a Sunday, unless the season ends before that."""
    return min(ends_on, sunday_of(day))


def night_between(weekday: int | None, first: date, last: date) -> date | None:
    """The first such day of the week, if there is one."""
    if weekday is None:
        return None
    night = first + (weekday - first.weekday()) % 7 * DAY
    return night if night <= last else None


def midnight(day: date, zone: ZoneInfo) -> datetime:
    """The instant at which `day` begins. Dates are added before this, never hours after it."""
    return datetime.combine(day, time.min, zone).astimezone(UTC)


def last_day(deadline: datetime, zone: ZoneInfo) -> date:
    """The last day on which a result is still on time."""
    return deadline.astimezone(zone).date() - DAY


def season_end(starts_on: date, weekly: WeeklySeason) -> date:
    return starts_on + weekly.weeks * WEEK - DAY


def games_owed(starts_on: date, ends_on: date, weekly: WeeklySeason) -> tuple[int, int]:
    """The fewest and the most, as a short week is owed only where it has the usual night."""
    nights = (ends_on + DAY - starts_on) // WEEK
    weeks = week_number(ends_on, starts_on, ends_on)
    return nights * weekly.games_a_week, weeks * weekly.games_a_week


def following_dates(
    starts_on: date, ends_on: date, weekly: WeeklySeason, today: date
) -> tuple[date, date | None]:
    """For the round after this one: as many months or days again, and not already over.

    After whole weeks it is given no end, and so follows the calendar.
    """
    first = ends_on + DAY
    is_usual = not starts_on.weekday() and ends_on == season_end(starts_on, weekly)
    if starts_on.day == first.day == 1 and not is_usual:
        length = relativedelta(first, starts_on)
    elif first.weekday():
        length = relativedelta(days=(first - starts_on).days)
    else:
        return max(first, monday_of(today)), None
    while first + length <= today:
        first += length
    return first, first + length - DAY


def year_end(starts_on: date, *, calendar_year: bool) -> date:
    """The usual last day of a season that has no set weeks."""
    if calendar_year:
        return date(starts_on.year, 12, 31)
    # Counted from the 1st, since the next year has no 29 February to count back from.
    return starts_on.replace(day=1) + relativedelta(years=1, days=starts_on.day - 2)


def plan_weeks(
    starts_on: date, ends_on: date, weekly: WeeklySeason, zone: ZoneInfo
) -> list[PlannedWeek]:
    """One for each game that is owed. Week w is due by the end of week w + `weeks_to_upload`."""
    allowed, turns = (1 + weekly.weeks_to_upload) * WEEK, weekly.games_a_week
    planned = []
    for number in range(1, week_number(ends_on, starts_on, ends_on) + 1):
        first = week_start(number, starts_on)
        opens_at, deadline = midnight(first, zone), midnight(monday_of(first) + allowed, zone)
        planned += [
            PlannedWeek(number, turn, turns, first, opens_at, deadline)
            for turn in range(1, turns + 1)
        ]
    return planned


def unsettled_state(
    opens_at: datetime, deadline: datetime, *, extension_waiting: bool, now: datetime
) -> WeekState:
    """The state of a week with no result and no rest. The clock decides it, not the sweep."""
    if now < opens_at:
        return WeekState.UPCOMING
    if now < deadline or extension_waiting:
        return WeekState.OPEN
    return WeekState.VOID


def reminder_due(deadline: datetime, *, last_sent: int | None, now: datetime) -> int | None:
    """Which reminder to send now, if any. After an outage, only the most urgent one goes."""
    reached = [days for days in REMINDER_DAYS if deadline - days * DAY <= now < deadline]
    if reached and (last_sent is None or min(reached) < last_sent):
        return min(reached)
    return None


def dated(
    game: ProposedGame, first_night: date, *, played: Mapping[date, Sequence[date]], today: date
) -> ProposedGame:
    """A game with its week's date. `played` gives, by Monday, the dates of games already here."""
    night = first_night + ((game.week or 1) - 1) * WEEK
    monday, turn = monday_of(night), game.number or 1
    if monday <= today < night:
        night = today
    dates = played.get(monday, [night])[:turn]
    on_other_nights = sum(each != dates[-1] for each in dates)
    number = game.number and game.number - on_other_nights
    return replace(game, played_on=dates[-1], number=number)


def check_undated(games: Iterable[ProposedGame], weekly: WeeklySeason | None) -> list[Problem]:
    """Where a week has several games, a plain run of 1, 2, 3 could count either of the two."""
    undated = [game for game in games if game.week and not game.played_on]
    if not weekly or weekly.games_a_week == 1 or any(game.number for game in undated):
        return []
    detail = (
        f"This league plays {weekly.games_a_week} games a week, so a number alone does not say "
        "when a game was played. Give each its date, or name them as in “Week 1 game 1” and "
        "“Week 1 game 2”."
    )
    return [Problem("weeks_or_games", detail)] if len(undated) > 1 else []
