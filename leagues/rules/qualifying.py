"""How many of a league's players qualify for a final, and which of them may."""

from dataclasses import dataclass
from decimal import Decimal
from math import ceil
from typing import Annotated

from msgspec import Meta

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
        """For standings of this many players. A percentage is rounded up."""
        seats = ceil(players * self.percent / 100) if self.percent else self.places or 0
        return min(seats, self.at_most or seats)
