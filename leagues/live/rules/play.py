"""A game as it stands. It names players by id alone."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from random import Random

from leagues.live.rules import clock, seating
from leagues.live.rules.actions import Knockout, Special
from leagues.live.rules.clock import Clock
from leagues.live.rules.seating import Move, Seat, Seats
from scoring.formats import Format, Structure, finishing_level
from scoring.scheme import Feature


@dataclass(frozen=True)
class Exit:
    """A knockout that stands, with all that is needed to take it back."""

    knockout: Knockout
    at: datetime
    vacated: dict[str, Seat]
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Placed:
    player: str
    place: int
    by: str | None = None


@dataclass(frozen=True, kw_only=True)
class Play:
    format: Format
    features: frozenset[Feature]
    entrants: tuple[str, ...]
    seats: dict[str, Seat]
    """Of those still in."""
    buttons: tuple[int, ...]
    """The seat that deals first at each table of the draw."""
    clock: Clock
    exits: tuple[Exit, ...] = ()
    """In the order that they arrived, which a phone with no signal can upset."""
    moves: tuple[Move, ...] = ()
    """Those that the latest change of players caused."""
    tables_before: int = 0
    """How many there were before that change."""
    hands: tuple[tuple[str, str], ...] = ()
    stacks: dict[str, int] = field(default_factory=dict)
    dead_chips_counted: int | None = None

    @property
    def structure(self) -> Structure:
        return self.format.structure

    @property
    def stops_at(self) -> int:
        return self.format.stops_at(len(self.entrants))

    @property
    def over(self) -> bool:
        return len(self.seats) <= self.stops_at

    @property
    def ready(self) -> bool:
        """Nothing more is needed for the result."""
        return self.over and bool(self.stacks or not self.format.counts_chips)

    @property
    def finishing_level(self) -> int | None:
        """The estimate is of a game that is played to a winner."""
        if self.format.counts_chips:
            return None
        return finishing_level(self.structure, len(self.entrants))

    @property
    def dead_chips(self) -> int:
        noted = sum(each.knockout.dead_chips for each in self.exits)
        return noted if self.dead_chips_counted is None else self.dead_chips_counted

    @property
    def chips_in_play(self) -> int:
        return len(self.entrants) * self.structure.starting_chips - self.dead_chips

    @property
    def gone(self) -> list[Placed]:
        """Those who are out, best placed first."""
        placed: list[Placed] = []
        as_played = sorted(self.exits, key=lambda each: each.at)
        for each in reversed(as_played):
            first = len(self.seats) + len(placed) + 1
            shared = self.format.shares_places and each.knockout.special == Special.EQUAL_STACKS
            placed += (
                Placed(out.player, first if shared else place, out.by)
                for place, out in enumerate(each.knockout.outs, first)
            )
        return placed

    @property
    def order(self) -> list[Placed]:
        """Everyone, winner first, once it is `ready`."""
        survivors = sorted(self.seats, key=lambda each: (-self.stacks.get(each, 0), each))
        return [*(Placed(each, place) for place, each in enumerate(survivors, 1)), *self.gone]

    def clock_at(self, now: datetime) -> Clock:
        """It stands still once the game is over, and carries on if that is undone."""
        if self.over and self.exits:
            ended = max(each.at for each in self.exits)
            return replace(clock.read(self.clock, self.structure.levels, ended), running=False)
        return clock.read(self.clock, self.structure.levels, now)

    def reseated(self, seats: Seats, standing: list[str], random: Random) -> "Play":
        """With `seats` and `standing` as those still in, and the tables put right."""
        tables = seating.tables_needed(
            self.format,
            entrants=len(self.entrants),
            left=len(seats) + len(standing),
            in_use=seating.table_count(seats),
        )
        settled = seating.settle(seats, standing, tables, random)
        return replace(
            self,
            seats=settled,
            moves=seating.moves_between(self.seats, settled),
            tables_before=seating.table_count(self.seats),
            stacks={},
            dead_chips_counted=None,
        )


def deal(
    players: tuple[str, ...],
    game: Format,
    features: frozenset[Feature],
    *,
    now: datetime,
    random: Random,
) -> Play:
    seats = seating.draw(players, game.structure.table_size, random)
    tables = seating.tables_of(seats)
    return Play(
        format=game,
        features=features,
        entrants=players,
        seats=seats,
        buttons=tuple(random.randint(1, len(each)) if game.draws_button else 1 for each in tables),
        clock=clock.wound(game.structure.levels, now),
    )
