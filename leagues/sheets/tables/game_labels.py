"""Which game each of a table's side-by-side games is, and how many played in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.labels import Label, game_label, read_label
from leagues.sheets.limits import MAX_PLAYERS
from leagues.sheets.meanings import LABELS, Meaning
from leagues.sheets.places import Place
from leagues.sheets.sheet import Row
from leagues.sheets.tables.table import Columns, Table
from leagues.sheets.words import LISTED, is_headcount
from pubpoker.shared.phrases import counted


class GameSequence:
    """Begins each game in turn, by its date, its week or its position."""

    def __init__(self, table: Table, draft: Draft) -> None:
        self._table, self._draft = table, draft
        self._seen: Counter[object] = Counter()
        self._week = self._restarts = 0
        self._rising, self._season = False, ""
        self._sizes = [row for row, each in table.headings if each is Meaning.FIELD_SIZE]
        for row in (*table.above, *table.body):
            if is_headcount(row.filled[0]) or is_headcount(table.fields.name(row)):
                self._sizes.append(row)
                draft.used[row.where] = Meaning.FIELD_SIZE

    def begin(self, game: Columns, label: Label | None = None) -> None:
        """Two with one date, or in one week, are its first and second games."""
        draft, label = self._draft, label or Label()
        for row, meaning in self._table.headings:
            if meaning in LABELS:
                label |= game_label(self._cell(row, game)) or Label()
                for column in game.meanings:  # Such as "Game 3", with its date in the next cell.
                    label |= read_label(row.cell(column)) or Label()
            elif meaning is Meaning.SEASON:
                self._season = self._cell(row, game) or self._season
        month = label.month if draft.years and not label.week else None
        if played_on := label.played_on or month:
            self._seen[played_on] += 1
            draft.begin_game(played_on, f"game {self._seen[played_on]}", self._season)
        elif label.week or len(self._table.games) > 1:
            self._begin_week(label.week or self._week + 1)

    def field_size(self, game: Columns) -> str:
        return self._cell(self._sizes[0], game) if self._sizes else ""

    def _cell(self, row: Row, game: Columns) -> str:
        """A merged cell's text may be over a column to the left, which was not read."""
        column = min(game.meanings)
        text = next(filter(None, map(row.cell, game.meanings)), "")
        for left in range(column - 1, max(column - 4, 0), -1):
            if text or left in self._table.meanings or self._table.sheet.transposed:
                break
            text = row.cell(left)
        return text

    def _begin_week(self, week: int) -> None:
        draft = self._draft
        if week == 1 and self._rising and not self._season:
            if not self._restarts:
                draft.entries = [replace(entry, season="Season 1") for entry in draft.entries]
            self._restarts += 1
        self._rising, self._week = week > 1 and week >= self._week > 0, week
        season = self._season or (f"Season {self._restarts + 1}" if self._restarts else "")
        self._seen[season, week] += 1
        draft.begin_game(None, f"week {week} game {self._seen[season, week]}", season)


def fill_field(draft: Draft, named: Sequence[WrittenPlacing], size: str) -> None:
    """Where more played than are named, unnamed players take the free places."""
    if not (named and size.isdecimal() and len(named) < int(size) <= MAX_PLAYERS):
        return
    taken: set[int] = set()
    for entry in named:
        place = entry.place.number if entry.place else 0
        for _ in [entry.name] if entry.name in draft.names else LISTED.split(entry.name):
            while place in taken:
                place += 1
            taken.add(place)
    if free := [place for place in range(1, int(size) + 1) if place not in taken]:
        for place in free:
            draft.add(f"{named[0].where} (unnamed)", "?", Place(place))
        detail = f"{size} played, so {counted(len(free), 'unnamed player')} filled the field."
        draft.warn(named[0].where, "field_filled", detail)
