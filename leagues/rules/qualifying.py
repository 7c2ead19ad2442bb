"""How many of a league's players qualify for a final, and which of them may."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from decimal import Decimal
from math import ceil
from typing import Annotated, Any

from msgspec import Meta

from pubpoker.shared.phrases import counted, points

MAX_PLACES = 100
Places = Annotated[int, Meta(ge=1, le=MAX_PLACES)]


@dataclass(frozen=True, kw_only=True)
class Qualifying:
    """So many `places`, or a `percent` of the players in the standings. The pub book's is three."""

    places: Places | None = 3
    percent: Decimal | None = None
    at_most: Places | None = None
    min_games: Annotated[int, Meta(ge=0, le=1000)] = 0
    """That a player needs."""

    def seats(self, players: int) -> int:
        """For standings of this many players, however few games each has played."""
        seats = ceil(players * self.percent / 100) if self.percent else self.places or 0
        return min(seats, self.at_most or seats)

    def is_eligible(self, played: int) -> bool:
        return played >= self.min_games

    def stored(self) -> dict[str, Any]:
        return asdict(self) | {"percent": self.percent and str(self.percent)}

    def describe(self) -> str:
        if self.percent:
            limit = f" and at most {self.at_most}" if self.at_most else ""
            who = f"The top {points(self.percent)}% of the standings qualify, rounded up{limit}."
        else:
            who = "The winner qualifies." if self.places == 1 else f"The top {self.places} qualify."
        needs = f" A player needs {counted(self.min_games, 'game')}." if self.min_games > 1 else ""
        return who + needs


def last_rank(places: int, skipped: Iterable[int]) -> int:
    """The rank that so many places reach, as they skip the ranks of those with too few games."""
    last = places
    for rank in sorted(skipped):
        if rank <= last:
            last += 1
    return last


def last_ranks(
    places: int, pass_down: int, skipped: Mapping[str, int], barred: Mapping[str, int]
) -> tuple[int, int]:
    """The lowest that qualifies, and the lowest reserve's. Each mapping has ranks by player.

    A barred player's seat passes down, but no further than any other would.
    """
    last_reserve = last_rank(places + pass_down, skipped.values())
    return min(last_rank(places, {**skipped, **barred}.values()), last_reserve), last_reserve
