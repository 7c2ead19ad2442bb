"""Rows of text, which is all that a reader sees of any format."""

from collections.abc import Iterable
from dataclasses import dataclass

from leagues.sheets.limits import MAX_CELL_LENGTH
from pubpoker.problems import Problem


@dataclass(frozen=True, slots=True)
class Row:
    where: str
    """As the person sees it in their own file, such as "Row 7"."""
    number: int
    cells: tuple[str, ...]
    """Never empty, and the last holds something."""
    as_typed: str = ""
    """Its whole text, if some has been taken out of the cells."""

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


def make_rows(unit: str, numbered: Iterable[tuple[int, Iterable[str]]]) -> tuple[Row, ...]:
    """Tidy the cells and drop the rows that hold nothing."""
    rows = []
    for number, raw in numbered:
        cells = [cell and " ".join(cell.split())[:MAX_CELL_LENGTH] for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(f"{unit} {number}", number, tuple(cells)))
    return tuple(rows)
