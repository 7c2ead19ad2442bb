"""Scales, and the labels along them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from math import ceil, floor

Number = Decimal | int

MOST_STEPS = 5
CHARACTERS_ACROSS = 44
"""What fits under a chart on a phone, with the gaps between labels."""


@dataclass(frozen=True)
class Tick:
    at: str
    label: str


@dataclass(frozen=True)
class Scale:
    low: int
    high: int
    step: int

    def depth(self, value: Number) -> float:
        """How far down the chart it is, from 0 to 100."""
        return 100 * float(self.high - value) / (self.high - self.low)

    @property
    def ticks(self) -> list[Tick]:
        values = range(self.low, self.high + 1, self.step)
        return [Tick(position(self.depth(value)), _short(value)) for value in values]


def scale_for(values: Iterable[Number]) -> Scale:
    """The finest one in round steps that holds them all."""
    ordered = sorted(values) or [0]
    for step in (digit * 10**power for power in count() for digit in (1, 2, 5)):
        low, high = floor(ordered[0] / step), ceil(ordered[-1] / step)
        if high - low <= MOST_STEPS:
            break
    return Scale(low * step, max(high, low + 1) * step, step)


def thinned(labels: Sequence[str], across: Sequence[float]) -> list[Tick]:
    """As many labels as fit, evenly spaced, always with the last."""
    room = max(CHARACTERS_ACROSS // (max(map(len, labels), default=0) + 1), 1)
    every = ceil(len(labels) / room) or 1
    ticks = [Tick(position(x), label) for x, label in zip(across, labels, strict=True)]
    return ticks[::-every][::-1]


def position(percent: float) -> str:
    """As text, which no locale can give a decimal comma."""
    return f"{round(percent, 1):zg}"


def _short(value: int) -> str:
    for size, suffix in ((10**6, "m"), (1000, "k")):
        if abs(value) >= size and value % (size // 10) == 0:
            return f"{value / size:g}{suffix}"
    return f"{value:,}"
