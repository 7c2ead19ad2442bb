"""What a league's exported workbook says beside its results: seasons, rules and roster."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Any

from leagues.rules.weeks import DAY, LONGEST_SEASON, YEARS
from leagues.sheets.sheet import Sheet
from leagues.transfer.rules.calendar import Span, usual_span
from pubpoker.shared.problems import Problem, Refused
from scoring.books import Book, check_book, open_book
from scoring.scheme import Feature

HEADINGS = {
    "Seasons": ("Season", "Starts", "Ends", "Rule book"),
    "Rules": ("Season", "Setting", "Value"),
    "Players": ("Player", "Name", "Guest", "Active"),
    "Games": ("Date", "Game", "History"),
}
"""A workbook with all of these sheets and headings is one of ours."""
NEXT_SEASON = "Next season"
"""The sheet of the league's own rules. Without it, they are its last season's."""
RULE_BOOK = "rules"
BIRTH_YEARS = range(1900, YEARS.stop)


@dataclass(frozen=True)
class StatedRules:
    rules: str
    parameters: dict[str, Any]

    @property
    def book(self) -> Book:
        return open_book(self.rules, self.parameters)


@dataclass(frozen=True)
class StatedSeason(StatedRules):
    span: Span
    title: str = ""


@dataclass(frozen=True)
class PrivateDetails:
    """A player's private ones, named as their columns are."""

    born_on: date | None = None
    email: str = ""
    phone: str = ""
    searchable: bool = True


NO_DETAILS = PrivateDetails()


@dataclass(frozen=True)
class StatedPlayer:
    label: str
    """As the results write it, which tells namesakes apart."""
    name: str
    note: str
    guest: bool
    active: bool
    aliases: tuple[str, ...]
    guest_in: dict[str, bool] = field(default_factory=dict)
    """By first day, as in 2026-01-01: the finished seasons in which `guest` was otherwise."""
    details: PrivateDetails = NO_DETAILS


@dataclass(frozen=True)
class Manifest:
    """Empty for any file but an exported league."""

    seasons: tuple[StatedSeason, ...] = ()
    players: tuple[StatedPlayer, ...] = ()
    complete_games: frozenset[tuple[date, int]] = frozenset()
    """The date and number of each game that was not loaded as history."""
    next_season: StatedRules | None = None
    details_to_give: dict[str, PrivateDetails] = field(default_factory=dict)
    """Once it is published: by the id of each player that it made."""


@dataclass(frozen=True)
class _Record:
    where: str
    cells: Mapping[str, str]

    def __getitem__(self, heading: str) -> str:
        return self.cells.get(heading, "")

    def says_yes(self, heading: str) -> bool:
        return self[heading].casefold() == "yes"

    def day(self, heading: str, years: range = YEARS) -> date:
        try:
            day = date.fromisoformat(self[heading])
        except ValueError:
            day = date.min
        if day.year not in years:
            raise self.fault(f"{heading} needs a date, such as 2027-01-04.")
        return day

    def fault(self, detail: str) -> Refused:
        return Refused(Problem("bad_export", f"{self.where}: {detail}"))


def read_manifest(sheets: Sequence[Sheet]) -> Manifest:
    ours = {
        sheet.name: sheet
        for sheet in sheets
        if sheet.name in HEADINGS and set(HEADINGS[sheet.name]) <= set(sheet.rows[0].cells)
    }
    if len(ours) < len(HEADINGS):
        return Manifest()
    seasons = _seasons(ours["Seasons"], ours["Rules"])
    own = next((sheet for sheet in sheets if sheet.name == NEXT_SEASON), None)
    return Manifest(
        seasons,
        tuple(map(_player, _records(ours["Players"]))),
        frozenset(_game(row) for row in _records(ours["Games"]) if not row.says_yes("History")),
        _next_season(own, seasons[-1]) if seasons else None,
    )


def _records(sheet: Sheet) -> Iterator[_Record]:
    header, *rows = sheet.rows
    for row in rows:
        cells = dict(zip(header.cells, row.cells, strict=False))
        yield _Record(f"{row.where} of {sheet.name}", cells)


def _seasons(seasons: Sheet, rules: Sheet) -> tuple[StatedSeason, ...]:
    # A value that is too long for a cell goes on in the rows below.
    settings: defaultdict[str, defaultdict[str, str]] = defaultdict(lambda: defaultdict(str))
    for row in _records(rules):
        settings[row["Season"]][row["Setting"]] += row["Value"]
    found = [(_season(row, settings[row["Season"]]), row) for row in _records(seasons)]
    found.sort(key=lambda each: each[0].span)
    for (earlier, _), (later, row) in pairwise(found):
        if earlier.span.overlaps(later.span):
            raise row.fault("this season starts before the one before it has ended.")
    return tuple(season for season, _ in found)


def _book(rules: str, settings: Mapping[str, str], row: _Record, sheet: str) -> Book:
    try:
        return check_book(rules, {key: json.loads(value) for key, value in settings.items()})
    except (ValueError, RecursionError, Refused) as error:
        raise row.fault(f"its settings on the sheet {sheet} cannot be used. {error}") from error


def _next_season(sheet: Sheet | None, last: StatedSeason) -> StatedRules:
    if not (rows := list(_records(sheet)) if sheet else []):
        return StatedRules(last.rules, last.parameters)
    settings: defaultdict[str, str] = defaultdict(str)
    for row in rows:
        settings[row["Setting"]] += row["Value"]
    book = _book(settings.pop(RULE_BOOK, last.rules), settings, rows[0], NEXT_SEASON)
    return StatedRules(book.scheme.key, book.stored_parameters())


def _season(row: _Record, settings: Mapping[str, str]) -> StatedSeason:
    book = _book(row["Rule book"], settings, row, "Rules")
    span = Span(row.day("Starts"), row.day("Ends"))
    usual = usual_span(span.starts_on, book)
    too_long = Feature.CALENDAR_YEAR in book.features and span.ends_on > usual.ends_on
    if book.weekly:
        too_long = not DAY <= span.ends_on - span.starts_on < LONGEST_SEASON
    if span.ends_on < span.starts_on or too_long:
        raise row.fault("its rule book allows no season with these dates.")
    return StatedSeason(book.scheme.key, book.stored_parameters(), span, row["Title"])


def _player(row: _Record) -> StatedPlayer:
    label = row["Player"] or row["Name"]
    name = row["Name"] or label
    if not label:
        raise row.fault("this player has no name.")
    bracketed = label.removeprefix(name).strip().removeprefix("(").removesuffix(")")
    note = bracketed if label.startswith(f"{name} (") else row["Note"]
    aliases = tuple(filter(None, row["Aliases"].split(" | ")))
    guest_in = {
        start: guest
        for heading, guest in (("Was a guest in", True), ("Was a member in", False))
        for start in filter(None, row[heading].split(" | "))
    }
    guest, active = row.says_yes("Guest"), row.says_yes("Active")
    return StatedPlayer(label, name, note, guest, active, aliases, guest_in, _details(row))


def _details(row: _Record) -> PrivateDetails:
    born_on = row.day("Birth date", BIRTH_YEARS) if row["Birth date"] else None
    return PrivateDetails(
        born_on, row["E-mail"], row["Phone"], not row.says_yes("Hides from search")
    )


def _game(row: _Record) -> tuple[date, int]:
    if not row["Game"].isdecimal():
        raise row.fault("Game needs a number, such as 1.")
    return row.day("Date"), int(row["Game"])
