"""Rows of text, which is all that a reader sees of any format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import PurePath

from leagues.sheets.limits import MAX_CELL_LENGTH, MAX_CELLS, MAX_POST_LENGTH
from pubpoker.shared.problems import Problem, Refused

_RULE = re.compile(r"[-=_:|+` ]{3,}")


@dataclass(frozen=True, slots=True)
class Row:
    where: str
    """As the person sees it in their own file, such as "Row 7"."""
    number: int
    cells: tuple[str, ...]
    """Never empty, and the last holds something."""
    as_typed: str = ""
    """Its whole text, if some has been taken out of the cells or cut from the end of a line."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)[:MAX_CELL_LENGTH]


@dataclass(frozen=True)
class Sheet:
    """The same content seen two ways, since text may be either a table or a message."""

    rows: tuple[Row, ...]
    lines: tuple[Row, ...]
    """Each is one cell, holding the whole line."""
    name: str = ""
    faults: tuple[Problem, ...] = ()
    """What is wrong with it as a table."""
    file: str = ""
    first_column: int = 0
    part: str = ""
    """Where it starts, if it is one of several tables on a sheet."""
    title: str = ""
    """The line above such a table."""
    titles: tuple[str, ...] = ()
    """Those above all the tables."""
    transposed: bool = False
    """Its rows are the file's columns."""

    @property
    def label(self) -> str:
        """What tells it from the others in its file."""
        return " ".join(filter(None, [self.name or "The table" * bool(self.part), self.part]))

    @property
    def source(self) -> str:
        return " in ".join(filter(None, [self.label, PurePath(self.file).name]))

    @property
    def season(self) -> str:
        """What to call its games, if they are a season among others."""
        return self.title or self.label or PurePath(self.file).stem

    @property
    def names(self) -> tuple[str, str]:
        """Its own, and its file's with no extension. The end of "05.01.27" is no extension."""
        path = PurePath(self.file)
        return self.name, path.stem if path.suffix[1:2].isalpha() else path.name

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)

    def position(self, column: int) -> str:
        """What a spreadsheet calls the column at this index."""
        index = self.first_column + column
        return str(index + 1) if self.transposed else column_name(index)

    def where(self, row: Row, column: int) -> str:
        """Such as "Row 7, column C"."""
        position, of, source = row.where.partition(" of ")
        if self.transposed:
            return f"Row {self.position(column)}, column {column_name(row.number - 1)}{of}{source}"
        return f"{position.partition(',')[0]}, column {self.position(column)}{of}{source}"

    def transpose(self) -> "Sheet":
        if not self.rows:
            return self
        top, by_number = self.rows[0].number, {row.number: row.cells for row in self.rows}
        numbers = range(top, self.rows[-1].number + 1)
        self.check_size(len(numbers), self.width)
        columns = zip_longest(*(by_number.get(number, ()) for number in numbers), fillvalue="")
        of = "".join(self.rows[0].where.partition(" of ")[1:])
        rows = trimmed(
            Row(f"Column {column_name(index)}{of}", index + 1, cells)
            for index, cells in enumerate(columns, self.first_column)
        )
        return replace(self, rows=rows, first_column=top - 1, transposed=True)

    def check_size(self, rows: int, columns: int) -> None:
        """Rows of text may be ragged, so a small file can stand for a vast grid."""
        if rows * columns > MAX_CELLS:
            detail = f"This is over the limit of {MAX_CELLS:,} cells. Send it in parts."
            raise Refused(Problem("too_large", detail))


def column_name(index: int) -> str:
    before, letter = divmod(index, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def make_rows(
    unit: str, numbered: Iterable[tuple[int, Iterable[str]]], within: str = ""
) -> tuple[Row, ...]:
    """Tidy the cells and drop blank rows and drawn rules. `within` names their sheet or file."""
    rows = []
    of = f" of {within}" if within else ""
    for number, raw in numbered:
        whole = [cell and " ".join(cell.split()) for cell in raw]
        cells = _without_spare([cell[:MAX_CELL_LENGTH] for cell in whole])
        if cells and not _RULE.fullmatch("".join(cells)):
            long = whole[0][:MAX_POST_LENGTH] if len(cells) == 1 and whole[0] != cells[0] else ""
            rows.append(Row(f"{unit} {number}{of}", number, cells, long))
    return tuple(rows)


def trimmed(rows: Iterable[Row]) -> tuple[Row, ...]:
    """Rows from which cells have been taken, made as tidy as they were."""
    kept = ((row, _without_spare(list(row.cells))) for row in rows)
    return tuple(replace(row, cells=cells) for row, cells in kept if cells)


def _without_spare(cells: list[str]) -> tuple[str, ...]:
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def as_lines(rows: Iterable[Row]) -> tuple[Row, ...]:
    return tuple(replace(row, cells=(row.text,)) for row in rows)
