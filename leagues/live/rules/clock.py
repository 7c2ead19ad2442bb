"""The clock as a value. Nothing ticks: any moment's reading follows from one stored instant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum

from scoring.formats import Level


class Press(StrEnum):
    START = "start"
    PAUSE = "pause"
    NEXT = "next"
    PREVIOUS = "previous"
    ADD_MINUTE = "add_minute"


@dataclass(frozen=True)
class Clock:
    index: int
    """Into the levels, breaks included."""
    left: timedelta
    """Of that level, at `since`."""
    since: datetime
    running: bool = False

    @property
    def ends_at(self) -> datetime | None:
        """None while it is paused, or holding the last level."""
        return self.since + self.left if self.running and self.left else None


def new_clock(levels: Sequence[Level], now: datetime) -> Clock:
    return Clock(0, _length(levels[0]), now)


def read(clock: Clock, levels: Sequence[Level], now: datetime) -> Clock:
    """The same clock as it stands at `now`. It never runs backwards, and holds the last level."""
    now = max(now, clock.since)
    index, left = clock.index, clock.left
    if clock.running:
        left -= now - clock.since
    while left <= timedelta(0) and index + 1 < len(levels):
        index += 1
        left += _length(levels[index])
    return Clock(index, max(left, timedelta(0)), now, clock.running)


def press(clock: Clock, levels: Sequence[Level], button: Press, now: datetime) -> Clock:
    clock = read(clock, levels, now)
    match button:
        case Press.START | Press.PAUSE:
            return replace(clock, running=button == Press.START)
        case Press.ADD_MINUTE:
            return replace(clock, left=clock.left + timedelta(minutes=1))
        case Press.NEXT if clock.index + 1 == len(levels):
            return clock
    index = clock.index + 1 if button == Press.NEXT else max(clock.index - 1, 0)
    return replace(clock, index=index, left=_length(levels[index]))


def refit(clock: Clock, old: Sequence[Level], new: Sequence[Level], now: datetime) -> Clock:
    """Keep its place, and the time already played there, when the levels change beneath it."""
    clock = read(clock, old, now)
    current = old[clock.index]
    passed = sum(level.is_break == current.is_break for level in old[: clock.index])
    alike = [index for index, level in enumerate(new) if level.is_break == current.is_break]
    if passed >= len(alike):
        index = min(clock.index, len(new) - 1)
        return replace(clock, index=index, left=_length(new[index]))
    left = clock.left + _length(new[alike[passed]]) - _length(current)
    return replace(clock, index=alike[passed], left=max(left, timedelta(0)))


def _length(level: Level) -> timedelta:
    return timedelta(minutes=level.minutes)
