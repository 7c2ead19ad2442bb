"""Games side by side: which game each is, and those that have their own column of names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from leagues.sheets.amounts import is_absence, is_amount
from leagues.sheets.chat import plain_name, split_score
from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.extras import read_extras
from leagues.sheets.knockouts import split_collector
from leagues.sheets.labels import Label, game_label, joined, read_label
from leagues.sheets.limits import MAX_PLAYERS
from leagues.sheets.meanings import LABELS, NAMES, Meaning
from leagues.sheets.places import Place, parse_place, place_heading
from leagues.sheets.scores import note_points
from leagues.sheets.sheet import Row
from leagues.sheets.tables.table import Columns, Table
from leagues.sheets.words import LISTED, could_be_name, is_cell_error, is_headcount, quoted
from pubpoker.shared.phrases import counted

_THE_REST = re.compile(r"(?:others?|also|rest)\b.*|unplaced", re.IGNORECASE)


def are_finishers(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if not _is_empty(cell)]
    names = [c for c in filled if could_be_name(c) and not (is_amount(c) or parse_place(c))]
    return 2 * len(names) > len(filled)


def read_finishers(table: Table, draft: Draft) -> None:
    sequence = GameSequence(table, draft)
    body = [row for row in table.body if row.where not in draft.used]
    points: dict[str, str] = {}
    for game in table.games:
        where = partial(table.sheet.where, column=game.find(*NAMES) or 0)
        places = (game if Meaning.PLACE in game else table.fields).find(Meaning.PLACE)
        rows = [(row, place_heading(row.cell(places))) for row in body]
        if places is None:
            rows = [(row, None) for row in body if not game.name(row).isdigit()]
        else:
            rows = [(row, place) for row, place in rows if place]
            rows.sort(key=lambda pair: pair[1].number if pair[1] else 0)
        while rows and _is_empty(name := game.name(rows[-1][0])) and name not in draft.known:
            rows.pop()
        if len(rows) == 1:
            draft.warn(where(rows[0][0]), "skipped", "this game has one player, and was left out.")
        if len(rows) < 2:
            continue
        sequence.begin(game)
        first, covered = len(draft.entries), 0
        for row, place in rows:
            draft.used[row.where] = Meaning.PLAYER
            points[where(row)] = game.cell(row, Meaning.POINTS)
            if (name := game.name(row)) in draft.known or not _is_empty(name):
                covered = _add_finisher(draft, where(row), row, game, place) - 1
            elif covered:  # Those who share a place cover the next one too.
                covered -= 1
            elif place:
                draft.add(where(row), "", place)
        fill_field(draft, draft.entries[first:], sequence.field_size(game))
        for row in body:
            if (name := game.name(row)) and _THE_REST.fullmatch(row.cell(places)):
                detail = f"{quoted(name)} was left out. Give each of them a place."
                draft.warn(where(row), "no_place", detail)
    note_points(draft, points)


def _add_finisher(draft: Draft, where: str, row: Row, game: Columns, place: Place | None) -> int:
    """Returns how many players the cell names."""
    name, collector, count = game.name(row), game.cell(row, Meaning.KNOCKED_OUT_BY), 1
    if name not in draft.known and not is_cell_error(name):
        name, named = split_collector(name, draft.known)
        name, collector = plain_name(name, exact=False), collector or named
        if (scored := split_score(name)) and scored.set_apart and scored.amount >= 10:
            name = scored.name
        count = len(LISTED.split(name))
    draft.add(where, name, place, collector=collector, **read_extras(row, game, draft))
    return count


def _is_empty(cell: str) -> bool:
    is_initial = len(cell) == 1 and cell.isupper() and cell != "X"
    return cell == "0" or (is_absence(cell) and not (is_initial or is_cell_error(cell)))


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
        draft, labels = self._draft, [label]
        for row, meaning in self._table.headings:
            if meaning in LABELS:
                labels.append(game_label(self._cell(row, game)))
                # "Game 3" may have its date in the next cell.
                labels += (read_label(row.cell(column)) for column in game.meanings)
            elif meaning is Meaning.SEASON:
                self._season = self._cell(row, game) or self._season
        label = joined(labels)
        month = label.month if draft.years and not label.week else None
        if played_on := label.played_on or month:
            self._seen[played_on] += 1
            draft.game_key = (played_on, f"game {self._seen[played_on]}", self._season)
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
        draft.game_key = (None, f"week {week} game {self._seen[season, week]}", season)


def fill_field(draft: Draft, named: Sequence[WrittenPlacing], size: str) -> None:
    """Where more played than are named, unnamed players take the free places."""
    if not (named and size.isdecimal() and len(named) < int(size) <= MAX_PLAYERS):
        return
    taken: set[int] = set()
    for entry in named:
        place = entry.place
        for _ in [entry.name] if entry.name in draft.names else LISTED.split(entry.name):
            while place in taken:
                place += 1
            taken.add(place)
    if free := [place for place in range(1, int(size) + 1) if place not in taken]:
        for place in free:
            draft.add(f"{named[0].where} (unnamed)", "?", Place(place))
        detail = f"{size} played, so {counted(len(free), 'unnamed player')} filled the field."
        draft.warn(named[0].where, "field_filled", detail)
