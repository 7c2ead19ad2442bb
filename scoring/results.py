"""What every scheme is given, and what it gives back."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal


@dataclass(frozen=True)
class Finish:
    """How one player's game ended."""

    player: str | None
    """Any key that tells players apart. None for someone whose name nobody knows."""
    place: int | None
    given_points: Decimal | None = None
    """Set for imported history that kept nothing but points."""


@dataclass(frozen=True)
class Result:
    """One game, winner first."""

    played_on: date | None
    finishes: tuple[Finish, ...]


@dataclass(frozen=True)
class Part:
    """One term of the sum behind a score."""

    label: str
    points: Decimal


@dataclass(frozen=True)
class Score:
    parts: tuple[Part, ...] = ()

    @property
    def points(self) -> Decimal:
        return sum((part.points for part in self.parts), Decimal(0))


@dataclass(frozen=True)
class ScoredGame:
    scores: tuple[Score, ...]
    """One for each of the result's finishes, in the same order."""


@dataclass(frozen=True)
class Standing:
    player: str
    rank: int
    points: Decimal
    played: int
    tie_note: str = ""
    """Why the player stands here, when others have the same points."""


@dataclass(frozen=True)
class ScoredSeason:
    games: tuple[ScoredGame, ...]
    """One for each result, in the order given."""
    standings: tuple[Standing, ...]
