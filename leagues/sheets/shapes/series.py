"""A run of games, one to a column or a row, each known by its date, its week or its turn."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from leagues.sheets.dates import find_date, parse_date
from leagues.sheets.draft import Draft
from leagues.sheets.headers import Role, role_of
from leagues.sheets.labels import Label, read_label
from leagues.sheets.limits import MAX_PLAYERS
from leagues.sheets.places import Place
from leagues.sheets.sheet import Row
from leagues.sheets.words import LISTED, quoted
from pubpoker.shared.phrases import counted

_HEADCOUNT = re.compile(
    r"(?:(?:total|no\.?|num(?:ber)?|#) ?(?:of )?)?(?:players|entries|entrants|runners|attendance"
    r"|field(?: size)?|turnout):?",
    re.IGNORECASE,
)


class Series:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._seen: Counter[object] = Counter()
        self._week = 0
        self._restarts = 0
        self._rising = False

    def begin(self, label: Label, season: str = "") -> None:
        """Two with one date, or in one week, are its first and second games."""
        if label.played_on:
            self._seen[label.played_on] += 1
            self._draft.begin_game(label.played_on, f"game {self._seen[label.played_on]}", season)
            return
        week = label.week or self._week + 1
        if week == 1 and self._rising and not season:
            self._start_another_season()
        self._rising = week > 1 and week >= self._week > 0
        self._week = week
        season = season or (f"Season {self._restarts + 1}" if self._restarts else "")
        self._seen[season, week] += 1
        self._draft.begin_game(None, f"week {week} game {self._seen[season, week]}", season)

    def _start_another_season(self) -> None:
        if not self._restarts:
            self._draft.entries = [replace(e, season="Season 1") for e in self._draft.entries]
        self._restarts += 1


class RowLabels:
    """The columns that say which game a row is."""

    def __init__(self, header: Row | None, body: Sequence[Row], among: Sequence[int]) -> None:
        roles = {column: role_of(header.cell(column)) if header else None for column in among}
        self._season = next((c for c in among if roles[c] is Role.SEASON), None)
        self._dates = [c for c in among if roles[c] is Role.DATE]
        counting = (Role.WEEK, Role.GAME, Role.NUMBER)
        self._counts = [c for role in counting for c in among if roles[c] is role]
        self._others = [c for c in among if roles[c] in (None, Role.NAME) and _are_labels(body, c)]
        self.columns = [*self._dates, *self._counts, *self._others]

    def season(self, row: Row) -> str:
        return row.cell(self._season)

    def label(self, row: Row) -> Label | None:
        labels = [self._label(row.cell(column), column) for column in self.columns]
        found = None
        for label in filter(None, labels):
            found = found | label if found else label
        return found

    def check_date(self, draft: Draft, row: Row) -> bool:
        """False, with an error, if the row has something that is no date where one belongs."""
        for column in self._dates:
            if (cell := row.cell(column)) and not self._label(cell, column):
                detail = f"{quoted(cell)} is not a date. Write it as 5 Jan 2027, for example."
                draft.error(row.where, "bad_date", detail)
                return False
        return True

    def _label(self, cell: str, column: int) -> Label | None:
        if cell.isdecimal() and len(cell) < 4:
            return None if column in self._dates else Label(week=int(cell))
        played_on = parse_date(cell) or (find_date(cell) if column in self._dates else None)
        return Label(played_on) if played_on else read_label(cell)


def _are_labels(body: Sequence[Row], column: int) -> bool:
    cells = [cell for row in body if (cell := row.cell(column))]
    # A column of people called April, May and June is not one of months.
    labels = [each for each in map(read_label, cells) if each and (each != Label() or not column)]
    counts = not column and cells[:3] == ["1", "2", "3"][: max(len(cells), 2)]
    serials = [] if column else list(filter(parse_date, cells))
    return counts or 2 * max(len(labels), len(serials)) > len(cells)


def is_headcount(heading: str) -> bool:
    return bool(_HEADCOUNT.fullmatch(heading))


def fill_field(draft: Draft, start: int, headcount: str) -> None:
    """Where more played than are named from `start` on, unnamed players take the free places."""
    named = draft.entries[start:]
    if not (named and headcount.isdecimal() and len(named) < int(headcount) <= MAX_PLAYERS):
        return
    taken: set[int] = set()
    for entry in named:
        place = entry.place.number if entry.place else 0
        for _ in [entry.name] if entry.name in draft.names else LISTED.split(entry.name):
            while place in taken:
                place += 1
            taken.add(place)
    if free := [place for place in range(1, int(headcount) + 1) if place not in taken]:
        for place in free:
            draft.add(f"{named[0].where} (unnamed)", "?", Place(place))
        detail = f"{headcount} played, so {counted(len(free), 'unnamed player')} filled the field."
        draft.warn(named[0].where, "field_filled", detail)
