"""How a week went, when to chase a result, and whether a pub's numbers are falling."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import TypeVar

from leagues.rules.weeks import DAY, WEEK, monday_of
from pubpoker.shared.folding import fold

CHASE_AGAIN_AFTER = 3 * DAY
RECENT_GAMES = 3
FEWEST_RECENT_GAMES = 2
FALLING = -20
"""A change, in per cent, that is more than a quiet week or two would explain."""
STOPPED_AFTER = 3
"""Whole weeks with no game."""

Key = TypeVar("Key", bound=Hashable)


def last_week(today: date) -> date:
    """The Monday of the latest week to have ended."""
    return monday_of(today) - WEEK


def per_cent_change(before: float, now: float) -> int:
    return round(100 * (now / before - 1))


def like_for_like(
    before: Mapping[Key, Sequence[int]], now: Mapping[Key, Sequence[int]]
) -> int | None:
    """The change in attendance, in per cent, given the size of each league's games in two weeks.

    Only a league with as many games in both counts, or a late result would look like a fall.
    """
    same = [key for key in now if len(now[key]) == len(before.get(key, ()))]
    earlier = sum(sum(before[key]) for key in same)
    return per_cent_change(earlier, sum(sum(now[key]) for key in same)) if earlier else None


def may_chase(chased_on: date | None, *, missing_from: date, today: date) -> bool:
    """Not twice in a few days, unless another result has gone missing since."""
    return chased_on is None or chased_on < missing_from or today >= chased_on + CHASE_AGAIN_AFTER


@dataclass(frozen=True)
class Sizes:
    """The average field of a pub's earlier games, and of its last few."""

    before: float
    now: float

    @property
    def trend(self) -> int:
        return per_cent_change(self.before, self.now)


def sizes_of(fields: Sequence[int]) -> Sizes | None:
    """The last few games are never more than half of them. None if it is too soon to say."""
    recent = min(RECENT_GAMES, len(fields) // 2)
    if recent < FEWEST_RECENT_GAMES:
        return None
    return Sizes(fmean(fields[:-recent]), fmean(fields[-recent:]))


def weeks_idle(last_game: date, *, ends_on: date, today: date) -> int:
    """How many whole weeks of the season have ended since the week of its last game."""
    until = monday_of(min(today, ends_on + DAY))
    return max(0, (until - monday_of(last_game)) // WEEK - 1)


def pub_name_key(name: str) -> str:
    """Equal for "The Rose & Crown" and "rose and crown"."""
    return fold(name).removeprefix("the ") or name
