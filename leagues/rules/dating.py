"""The dates that a season covers, and a date for a week that has only a number."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from leagues.rules.weeks import WEEK, monday_of, season_end, year_end
from leagues.sheets.proposal import ProposedGame
from scoring.books import Book
from scoring.scheme import Feature

YEARS = range(1970, 2200)


@dataclass(frozen=True)
class Dates:
    """What the organiser has said about the calendar."""

    season_starts: tuple[date, ...] = ()
    first_nights: Mapping[str, date] = field(default_factory=dict)
    """When week 1 was played, for each of the file's seasons whose weeks have no dates."""


@dataclass(frozen=True, order=True)
class Span:
    starts_on: date
    ends_on: date

    def holds(self, day: date) -> bool:
        return self.starts_on <= day <= self.ends_on

    def overlaps(self, other: "Span") -> bool:
        return self.starts_on <= other.ends_on and other.starts_on <= self.ends_on


def dated(
    game: ProposedGame, first_night: date, *, played: Mapping[date, date], today: date
) -> ProposedGame:
    """A game with its week's date. `played` gives, by Monday, the dates of games already here."""
    night = first_night + ((game.week or 1) - 1) * WEEK
    monday = monday_of(night)
    if monday <= today < night:
        night = today
    return replace(game, played_on=played.get(monday, night))


def usual_span(starts_on: date, book: Book) -> Span:
    if book.weekly:
        return Span(monday_of(starts_on), season_end(monday_of(starts_on), book.weekly))
    return Span(
        starts_on, year_end(starts_on, calendar_year=Feature.CALENDAR_YEAR in book.features)
    )
