"""What every scheme is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any


@dataclass(frozen=True, slots=True, kw_only=True)
class Extras:
    """The fields of a placing that pass unchanged from a file or a request to the database.

    Every class that stands for a placing inherits them, and `Placing` has a column for each.
    Stored versions and drafts may lack a field, so each needs a default.
    """

    chips: int | None = None
    """A survivor's, in a game that stops early."""
    hands: tuple[str, ...] = ()
    """The winning hands that they showed, such as "As Ks Qs Js Ts"."""
    won_draw: bool = False
    """They won the host's draw between equal best hands."""
    rebuys: int = 0
    addons: int = 0
    knockouts: Decimal | None = None
    """A count, which stands in for those that name them as the collector."""
    bonus: Decimal = Decimal(0)
    """Points on top of the scheme's. A penalty is below zero."""
    bonus_label: str = ""
    prize_pence: int | None = None
    """From a deal or a file. If anyone in a game has one, the payout table is not used."""


@dataclass(frozen=True, kw_only=True)
class GameExtras:
    """As `Extras`, for the fields of a whole game. `Game` has a column for each."""

    weight: Decimal = Decimal(1)
    """2 for a night of double points."""
    title: str = ""
    deal: bool = False
    """The players agreed the prizes, which must therefore add up to the pool."""


EXTRAS = tuple(each.name for each in fields(Extras))
GAME_EXTRAS = tuple(each.name for each in fields(GameExtras))


def extras_of(placing: object) -> dict[str, Any]:
    """As keyword arguments, for copying from one kind of placing to another."""
    return {name: getattr(placing, name) for name in EXTRAS}


def game_extras_of(game: object) -> dict[str, Any]:
    return {name: getattr(game, name) for name in GAME_EXTRAS}


@dataclass(frozen=True)
class Finish(Extras):
    """How one player's game ended."""

    player: str | None
    """Any key that tells players apart. None for someone whose name nobody knows."""
    place: int | None
    given_points: Decimal | None = None
    """Set for imported history that kept nothing but points."""
    knocked_out_by: str | None = None


class MoveReason(StrEnum):
    EVENT = "event"
    HOLIDAY = "holiday"
    POLL = "poll"
    OTHER = "other"
    """Not one that the book accepts."""


@dataclass(frozen=True)
class Move:
    """Why a match was played off its usual day."""

    reason: MoveReason
    announced_on: date
    was_on: date | None = None
    """The day that it moved from, if that was not the usual day of the same week."""


@dataclass(frozen=True)
class Away:
    """A match out of town."""

    announced_on: date


@dataclass(frozen=True)
class Result(GameExtras):
    """One game, winner first."""

    played_on: date | None
    finishes: tuple[Finish, ...]
    number: int | None = None
    """Counts one date's games from 1."""
    dead_chips: int = 0
    moved: Move | None = None
    away: Away | None = None
    history: bool = field(default=False, compare=False)
    """From before the site, which excuses some gaps in the record."""

    @property
    def has_own_points(self) -> bool:
        return any(finish.given_points is not None for finish in self.finishes)

    @property
    def has_own_prizes(self) -> bool:
        return any(finish.prize_pence is not None for finish in self.finishes)


@dataclass(frozen=True)
class Part:
    """One term of the sum behind a score."""

    label: str
    points: Decimal
    player: str | None = None
    """Whose bounty it is. A key and not a name, as this is stored."""


@dataclass(frozen=True)
class Score:
    parts: tuple[Part, ...] = ()
    dropped: bool = False
    """Outside the player's best games, and so left out of their total."""
    spent_pence: int = 0
    won_pence: int = 0

    @property
    def points(self) -> Decimal:
        return sum((part.points for part in self.parts), Decimal(0))


@dataclass(frozen=True)
class ScoredGame:
    scores: tuple[Score, ...]
    """One for each of the result's finishes, in the same order."""
    unranked_because: str = ""
    """Set for a game that gives no points and does not count as played."""
    flag: str = ""
    """Something missing from the record, which left points unawarded."""


@dataclass(frozen=True)
class ScoredStanding:
    player: str
    rank: int
    points: Decimal
    played: int
    tie_note: str = ""
    """Why the player stands here, when others are level or they have too few games."""
    chips: int = 0
    """The sum of their end-of-game chips."""
    ranked_on: Decimal | None = None
    """Their average or their wins, in a table that is ranked by that."""
    spent_pence: int = 0
    won_pence: int = 0


@dataclass(slots=True)
class Tally:
    """All that scoring needs to know of a player's ranked games so far. It is stored."""

    points: Decimal = Decimal(0)
    """Never rounded, as later points may be worked out from it."""
    played: int = 0
    counted: int = 0
    """The games that were not dropped."""
    places: dict[int, int] = field(default_factory=dict)
    """How often they finished in each."""
    knockouts: Decimal = Decimal(0)
    chips: int = 0
    spent_pence: int = 0
    won_pence: int = 0


@dataclass(frozen=True)
class ScoredSeason:
    games: tuple[ScoredGame, ...]
    """One for each result, in the order given."""
    standings: tuple[ScoredStanding, ...]
    tallies: Mapping[str, Tally]
    """By player, for scoring later games."""


def own_points(finish: Finish) -> Score:
    """The score of a finish in a game that came with its points."""
    if finish.player is None or finish.given_points is None:
        return Score()
    return Score((Part("from the league's earlier records", finish.given_points),))


def played_order(result: Result) -> tuple[date, int]:
    """A sort key. Undated games keep the order that they were given in."""
    return (result.played_on, result.number or 0) if result.played_on else (date.max, 0)
