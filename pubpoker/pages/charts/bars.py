"""Amounts side by side. None may be negative."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pubpoker.pages.charts.axes import Number, Tick, position, scale_for, thinned

COLUMN_SHARE = 0.7
WIDEST_COLUMN = 12


@dataclass(frozen=True)
class Bar:
    label: str
    value: Number
    url: str = ""
    """Where the rows behind it are."""
    gold: bool = False


@dataclass(frozen=True)
class Box:
    bar: Bar
    x: str
    y: str
    width: str
    height: str


@dataclass(frozen=True)
class Bars:
    title: str
    boxes: list[Box]
    heading: str = ""
    unit: str = ""
    across: list[Tick] = field(default_factory=list)
    up: list[Tick] = field(default_factory=list)


def bars(title: str, rows: Sequence[Bar]) -> Bars:
    """One under another, each with its label and figure. For names, and other long labels."""
    most = max((row.value for row in rows), default=0) or 1
    widths = [position(100 * float(row.value / most)) for row in rows]
    return Bars(title, [Box(row, "0", "0", w, "100") for row, w in zip(rows, widths, strict=True)])


def columns(title: str, heading: str, unit: str, rows: Sequence[Bar]) -> Bars:
    """Left to right, for short labels. `heading` names those, and `unit` what is counted."""
    scale = scale_for([0, *(row.value for row in rows)])
    slot = 100 / (len(rows) or 1)
    width = min(slot * COLUMN_SHARE, WIDEST_COLUMN)
    middles = [slot * (index + 0.5) for index in range(len(rows))]

    def box(row: Bar, middle: float) -> Box:
        top = scale.depth(row.value)
        return Box(row, *map(position, (middle - width / 2, top, width, 100 - top)))

    across = thinned([row.label for row in rows], middles)
    return Bars(title, list(map(box, rows, middles)), heading, unit, across, scale.ticks)
