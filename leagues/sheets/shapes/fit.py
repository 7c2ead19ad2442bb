"""How a shape's reader says whether a sheet is of its shape."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from leagues.sheets.draft import Draft
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.sheet import Sheet

TOP = 50
"""Headings are looked for this far down, and the cells below them are judged on as many rows."""


class Fit(IntEnum):
    LAST_RESORT = 1
    LOOSE = 2
    """Some lines are of this shape."""
    BY_CELLS = 3
    """The cells are of this shape, though no heading says so."""
    BY_HEADINGS = 4
    BY_BOTH = 5
    EXACT = 6
    """As the site itself writes it."""


@dataclass(frozen=True)
class Reading:
    fit: Fit
    shape: str
    """In words, such as "a row for each placing"."""
    read: Callable[[], Draft]


Shape = Callable[[Sheet, ReadOptions], Reading | None]
