"""A club's calendar, and what moving a date in it means."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from dateutil.relativedelta import relativedelta, weekday

from leagues.rules.weeks import WEEK, monday_of
from pubpoker.shared.phrases import counted, day
from pubpoker.shared.problems import Problem
from scoring.casa import CasaParameters, unranked_reasons
from scoring.house.parameters import HouseParameters
from scoring.results import Away, Finish, Move, MoveReason, Result
from scoring.scheme import Parameters

USUAL_COUNTRIES = {"Europe/London": "GB-ENG", "Europe/Amsterdam": "NL"}
"""Whose holidays a club keeps until it says, by its time zone."""


class Answer(StrEnum):
    COMING = "coming"
    NOT_COMING = "not_coming"
    FORFEITED = "forfeited"
    """They asked for a move, and did not get it."""
    ASKED = "asked"
    """A guest who waits for the host's agreement."""


@dataclass(frozen=True)
class Headcount:
    coming: int
    fewest: int
    most: int | None

    @property
    def short(self) -> int:
        return max(self.fewest - self.coming, 0)

    @property
    def over(self) -> int:
        return 0 if self.most is None else max(self.coming - self.most, 0)

    @property
    def full(self) -> bool:
        return self.most is not None and self.coming >= self.most


def usual_dates(
    parameters: Parameters, starts_on: date, ends_on: date, plays_on: int | None = None
) -> list[date]:
    """The days that a book plays on or, if it names none, the league's usual nights."""
    schedule = parameters.schedule
    night = plays_on if schedule.weekday is None else schedule.weekday
    if night is None:
        return []
    if schedule.monthly:
        last = weekday(night)(-1)
        months = range((ends_on.year - starts_on.year) * 12 + ends_on.month - starts_on.month + 1)
        days = [starts_on + relativedelta(months=n, day=31, weekday=last) for n in months]
    else:
        first = starts_on + relativedelta(weekday=night)
        days = [first + n * WEEK for n in range((ends_on - first) // WEEK + 1)]
    return [each for each in days if starts_on <= each <= ends_on]


def period_of(parameters: Parameters, when: date) -> date:
    """The first day of the month or week that has one fixture."""
    return when.replace(day=1) if parameters.schedule.monthly else monday_of(when)


def turnout(parameters: Parameters, coming: int, seats: int | None = None) -> Headcount:
    """`seats` is a limit that a vote has raised."""
    schedule = parameters.schedule
    most = schedule.max_players and max(seats or 0, schedule.max_players)
    return Headcount(coming, schedule.min_players, most)


def public_holidays(country: str) -> Mapping[date, str]:
    """`country` is an ISO 3166 code, such as NL or GB-SCT. Empty has none."""
    import holidays  # noqa: PLC0415 - seldom used

    code, _, part = country.partition("-")
    return holidays.country_holidays(code, part or None, language="en_US") if code else {}


def check_country(country: str) -> Iterator[Problem]:
    import holidays  # noqa: PLC0415 - seldom used

    code, _, part = country.partition("-")
    known = holidays.list_supported_countries(include_aliases=False)
    if country and (code not in known or (part and part not in known[code])):
        detail = "Give a country's two-letter code, such as NL, or a part of one, such as GB-SCT."
        yield Problem("invalid", detail, "country")


def move_of(usual_on: date, to: date, reason: MoveReason, announced_on: date) -> Move | None:
    """As a result would give it."""
    if to == usual_on:
        return None
    return Move(reason, announced_on, None if monday_of(to) == monday_of(usual_on) else usual_on)


def why_unranked(
    parameters: CasaParameters, on: date, moved: Move | None, away: Away | None
) -> str:
    """What scoring will say of a match so arranged, if enough players come."""
    field = (Finish(None, None),) * parameters.min_ranked_players
    return " ".join(unranked_reasons(Result(on, field, moved=moved, away=away), parameters))


def gives_notice(parameters: HouseParameters, asked_on: date, night: date) -> bool:
    return (night - asked_on).days >= parameters.move_notice_days


def check_new_night(parameters: HouseParameters, asked_on: date, to: date) -> Iterator[Problem]:
    """Bringing a night forward must leave everyone else their notice too."""
    if not gives_notice(parameters, asked_on, to):
        notice = counted(parameters.move_notice_days, "day")
        detail = f"A move needs {notice} of notice, so {day(to)} is too soon. Choose a later date."
        yield Problem("short_notice", detail, "date")
