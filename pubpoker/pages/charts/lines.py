"""Figures that change over time."""

from collections.abc import Sequence
from dataclasses import dataclass

from pubpoker.pages.charts.axes import Number, Scale, Tick, position, scale_for, thinned

STYLES = 6
"""How many lines have a colour and dash of their own. Any more are drawn faintly behind."""
KEY_HEIGHT = 8.5


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[Number | None]
    """One for each label. None leaves a gap."""
    url: str = ""

    @property
    def latest(self) -> Number | None:
        return next((value for value in reversed(self.values) if value is not None), None)


@dataclass(frozen=True)
class Line:
    series: Series
    path: str
    key: str
    """A letter, at the line's end and in the legend. Empty for a faint line."""
    key_at: str


@dataclass(frozen=True)
class Lines:
    title: str
    heading: str
    """What the labels are, such as "Week"."""
    lines: list[Line]
    across: list[Tick]
    up: list[Tick]
    figures: list[tuple[str, list[Number | None]]]


@dataclass(frozen=True)
class Sparkline:
    title: str
    values: Sequence[Number]
    path: str
    ends_at: str


def lines(
    title: str,
    heading: str,
    labels: Sequence[str],
    series: Sequence[Series],
    *,
    from_zero: bool = True,
) -> Lines:
    """The first six series are picked out."""
    series = [each for each in series if each.latest is not None]
    values = [value for each in series for value in each.values if value is not None]
    scale = scale_for([*values, 0] if from_zero else values)
    across = _spread(len(labels))
    ends = _apart([scale.depth(each.latest or 0) for each in series[:STYLES]])
    keys = [(chr(ord("A") + index), position(end)) for index, end in enumerate(ends)]
    keys += [("", "")] * (len(series) - len(keys))
    drawn = [
        Line(each, _path(across, each.values, scale), *key)
        for each, key in zip(series, keys, strict=True)
    ]
    figures = [(label, [each.values[at] for each in series]) for at, label in enumerate(labels)]
    return Lines(title, heading, drawn, thinned(labels, across), scale.ticks, figures)


def sparkline(title: str, values: Sequence[Number]) -> Sparkline:
    """A line the size of a word, with no axes."""
    scale = scale_for(values)
    path = _path(_spread(len(values)), values, scale)
    return Sparkline(title, values, path, position(scale.depth(values[-1])) if values else "")


def _spread(points: int) -> list[float]:
    return [100.0] if points == 1 else [100 * index / (points - 1) for index in range(points)]


def _path(across: Sequence[float], values: Sequence[Number | None], scale: Scale) -> str:
    steps, joined = [], False
    for x, value in zip(across, values, strict=True):
        if value is not None:
            point = f"{position(x)} {position(scale.depth(value))}"
            # A move alone draws nothing, so "h0" makes a lone value a dot.
            steps.append(f"L{point}" if joined else f"M{point}h0")
        joined = value is not None
    return "".join(steps)


def _apart(depths: Sequence[float]) -> list[float]:
    """Each as near its own depth as it can be without covering another or leaving the chart."""
    order = sorted(range(len(depths)), key=depths.__getitem__)
    moved, highest = list(depths), 0.0
    for above, index in enumerate(order):
        lowest = 100 - KEY_HEIGHT * (len(order) - above - 1)
        moved[index] = min(max(depths[index], highest), lowest)
        highest = moved[index] + KEY_HEIGHT
    return moved
