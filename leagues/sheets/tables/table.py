"""A layout applied to a sheet: its headings, its records, and each game's columns."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import zip_longest

from leagues.sheets.headers import role_of
from leagues.sheets.labels import game_label
from leagues.sheets.layout import Layout, number_of
from leagues.sheets.meanings import LABELS, NAMES, Meaning
from leagues.sheets.names import name_key
from leagues.sheets.sheet import Row, Sheet


class Columns:
    """Meanings by index into `Row.cells`."""

    def __init__(self, meanings: Mapping[int, Meaning]) -> None:
        self.meanings = meanings
        self._first = {meanings[column]: column for column in sorted(meanings, reverse=True)}

    def __contains__(self, meaning: Meaning) -> bool:
        return meaning in self._first

    def find(self, *meanings: Meaning) -> int | None:
        """The column of the first of these that has one."""
        return next((self._first[each] for each in meanings if each in self._first), None)

    def cell(self, row: Row, meaning: Meaning) -> str:
        return row.cell(self._first.get(meaning))

    def cells(self, row: Row, meaning: Meaning) -> list[str]:
        return [row.cell(column) for column, each in self.meanings.items() if each is meaning]

    @property
    def has_names(self) -> bool:
        return self.find(*NAMES) is not None

    @property
    def has_games(self) -> bool:
        return self.find(*LABELS) is not None

    def name(self, row: Row) -> str:
        return next(self.names(row), "")

    def names(self, row: Row) -> Iterator[str]:
        """Each way in which the row names its player, best first."""
        for columns in self._name_columns:
            if name := " ".join(filter(None, map(row.cell, columns))):
                yield name

    @cached_property
    def _name_columns(self) -> list[list[int]]:
        whole = [Meaning.KNOCKED_OUT if Meaning.KNOCKED_OUT in self else Meaning.PLAYER]
        split = [Meaning.FIRST_NAME]
        (split if Meaning.FIRST_NAME in self else whole).append(Meaning.SURNAME)
        ways = (whole, split, [Meaning.NICKNAME])
        return [found for way in ways if (found := [self._first[m] for m in way if m in self])]


def row_key(row: Row) -> str:
    """Knows a row again when its figures have changed."""
    return _digest(next(filter(None, map(_words, row.cells)), ""))


def _words(cell: str) -> str:
    return "".join(filter(str.isalpha, name_key(cell)))


def _digest(text: str) -> str:
    """A heading or a row may hold a name, which must not be stored."""
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


class Table:
    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self.sheet = sheet.transpose() if layout.transposed else sheet
        self.layout = layout
        headings = {number_of(position): each for position, each in layout.headings.items()}
        first, skipped = number_of(layout.first), set(map(number_of, layout.skip))
        last = number_of(layout.last) if layout.last else float("inf")
        self.headings = [(r, headings[r.number]) for r in self.sheet.rows if r.number in headings]
        rows = [r for r in self.sheet.rows if r.number not in headings and r.number not in skipped]
        self.above = [row for row in rows if row.number < first]
        self.body = [row for row in rows if first <= row.number <= last]
        self.omitted = [row for row in self.body if layout.omit and row_key(row) in layout.omit]
        if gone := {row.number for row in self.omitted}:
            self.body = [row for row in self.body if row.number not in gone]
        self.fields = self._columns(layout.fields)
        for position, wanted in layout.keep.items():
            self.body = list(self._kept(self._index(position), name_key(wanted)))
        self.games = [self._columns(game) for game in layout.games]
        self.games += self._repeats()
        self.titles = self.above
        if layout.transposed:
            top = self.sheet.first_column + 1 + min(self.meanings, default=0)
            self.titles = [row for row in sheet.rows if row.number < top]

    @cached_property
    def header(self) -> Row:
        """Each column's heading, from the lowest row that gives one."""
        rows = [row for row, each in reversed(self.headings) if each is not Meaning.FIELD_SIZE]
        rows = rows or [row for row, _ in self.headings]
        columns = zip_longest(*(row.cells for row in rows), fillvalue="")
        cells = tuple(next(filter(None, column), "") for column in columns)
        return Row(rows[0].where if rows else "", 0, cells)

    @cached_property
    def meanings(self) -> dict[int, Meaning]:
        return {c: m for each in (self.fields, *self.games) for c, m in each.meanings.items()}

    @property
    def signature(self) -> str:
        """The same for next week's file, whatever games it adds."""
        stated = [c for game in self.games[: len(self.layout.games)] for c in game.meanings]
        end = max([*stated, *self.fields.meanings], default=0) + 1 if stated else None
        headings = [
            ["a game" if game_label(cell) else _words(cell) for cell in row.cells[:end]]
            for row, meaning in self.headings
            if meaning not in (Meaning.SEASON, Meaning.FIELD_SIZE)
        ]
        # With no headings, only the kinds of cell tell one table from another.
        cells = () if self.headings or not self.body else self.body[0].cells
        return _digest(repr((headings, [cell[:1].isdigit() for cell in cells])))

    def heading_key(self, column: int) -> str:
        return _digest(name_key(self.header.cell(column)))

    def is_unread(self, column: int) -> bool:
        return bool(self.layout.unread) and self.heading_key(column) in self.layout.unread

    def _index(self, position: str) -> int:
        """A column left of the sheet's content is as empty as one far to its right."""
        index = number_of(position) - 1 - self.sheet.first_column
        return index if index >= 0 else index + 2**31

    def _columns(self, meanings: Mapping[str, Meaning]) -> Columns:
        return Columns({self._index(position): each for position, each in meanings.items()})

    def _kept(self, column: int, wanted: str) -> Iterator[Row]:
        """A blank is the value above, as merged cells leave it."""
        value, labels = "", dict[int, str]()
        for row in self.body:
            value = row.cell(column) or value
            if name_key(value) != wanted and len(row.filled) > 1:
                # A game's date may be given only once, on a row of another division.
                named = (c for c, each in self.fields.meanings.items() if each in LABELS)
                labels |= {c: row.cell(c) for c in named if row.cell(c)}
                continue
            if labels and len(row.filled) > 1:
                width = max(len(row.cells), max(labels) + 1)
                cells = tuple(row.cell(c) or labels.get(c, "") for c in range(width))
                row = replace(row, cells=cells)
            yield row
            labels = {}

    def _repeats(self) -> list[Columns]:
        step, repeats = self.layout.repeat, list[Columns]()
        if not step:
            return repeats
        model, width = self.games[-1].meanings, self.sheet.width
        self.sheet.check_size(len(model), width // step)
        for shift in range(step, width - min(model), step):
            is_other = any(
                role_of(row.cell(min(model) + shift)) not in (None, role_of(row.cell(min(model))))
                for row, _ in self.headings
            )
            ends = any(self.is_unread(column + shift) for column in model)
            if ends or is_other or any(column + shift in self.fields.meanings for column in model):
                break
            repeats.append(Columns({column + shift: each for column, each in model.items()}))
        return repeats
