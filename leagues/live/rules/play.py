"""The state of a live game. It names players by id alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from random import Random

from leagues.live.rules import clock, seating
from leagues.live.rules.actions import Deal, Item, Knockout, Special
from leagues.live.rules.clock import Clock
from leagues.live.rules.seating import SeatMove, Seats, TableSeat
from pubpoker.shared.problems import Problem
from scoring.formats import Format, Structure, finishing_level
from scoring.money import Money
from scoring.scheme import Feature

SOMEONE = "That player"
ALREADY_RECORDED = "already_recorded"
SAME_EVENT = timedelta(minutes=3)
"""Two phones that record a player's rebuy this close together, each unaware, mean the same one."""


@dataclass(frozen=True)
class Exit:
    """A knockout that stands."""

    knockout: Knockout
    at: datetime
    vacated: dict[str, TableSeat]
    moves: tuple[SeatMove, ...]
    action_ids: tuple[str, ...] = ()
    """Its own, then those of later taps that put out one of the same players."""

    @property
    def ids(self) -> tuple[str, ...]:
        """What an undo must cancel. A knockout stored with no id goes by its first player."""
        return self.action_ids or (f"out-{self.knockout.outs[0].player}",)


@dataclass(frozen=True)
class Purchase:
    item: Item
    player: str
    at: datetime
    ids: tuple[str, ...]
    """Its own, then those of other phones' taps that repeated it."""
    reverses: Exit | None = None
    """The knockout that this rebuy brought them back from."""

    @property
    def collector(self) -> str | None:
        outs = self.reverses.knockout.outs if self.reverses else ()
        return next((out.by for out in outs if out.player == self.player), None)


@dataclass(frozen=True)
class PaidSoFar:
    player: str
    paid_pence: int
    """In all, so far."""
    action_id: str


@dataclass(frozen=True)
class Agreement:
    """A deal that stands."""

    deal: Deal
    at: datetime
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Jump:
    """The latest change of level by hand."""

    action_id: str
    at: datetime
    without: Clock
    """The clock as it would be, were that undone."""


@dataclass(frozen=True)
class FinishingPlace:
    player: str
    place: int
    by: str | None = None


@dataclass(frozen=True, kw_only=True)
class Play:
    format: Format
    features: frozenset[Feature]
    entrants: tuple[str, ...]
    seats: dict[str, TableSeat]
    """Of those still in."""
    buttons: tuple[int, ...]
    """The seat that deals first at each table of the draw."""
    clock: Clock
    exits: tuple[Exit, ...] = ()
    """In the order played."""
    moves: tuple[SeatMove, ...] = ()
    """Those that the latest change of players caused."""
    unmoved: dict[str, TableSeat | None] = field(default_factory=dict)
    """Where those still sit who have been given another seat. None is on their feet."""
    jump: Jump | None = None
    hands: tuple[tuple[str, str], ...] = ()
    stacks: dict[str, int] = field(default_factory=dict)
    starting_stacks: dict[str, int] = field(default_factory=dict)
    """Of those who do not start with the structure's."""
    dead_chips_counted: int | None = None
    won_draw: str | None = None
    money: Money = field(default_factory=Money)
    currency: str = "GBP"
    purchases: tuple[Purchase, ...] = ()
    payments: tuple[PaidSoFar, ...] = ()
    agreement: Agreement | None = None
    refused: dict[str, str] = field(default_factory=dict)
    """By their ids, the actions that did not fit where they were played, with the first code."""
    seed: int = 0
    """With an action's id, it decides whom that action moves."""

    @property
    def structure(self) -> Structure:
        return self.format.structure

    @property
    def stops_at(self) -> int:
        return self.format.stops_at(len(self.entrants))

    @property
    def over(self) -> bool:
        return len(self.seats) <= self.stops_at or self.closing_deal is not None

    @property
    def closing_deal(self) -> Agreement | None:
        """The deal, if it ended the game."""
        return self.agreement if self.agreement and not self.agreement.deal.plays_on else None

    @property
    def ended_at(self) -> datetime | None:
        """None for a game that was drawn with too few to play, as more may yet arrive."""
        if self.closing_deal:
            return self.closing_deal.at
        return max((each.at for each in self.exits), default=None) if self.over else None

    @property
    def ready(self) -> bool:
        """Nothing more is needed for the result."""
        return self.over and bool(self.stacks or not self.format.counts_chips)

    @property
    def finishing_level(self) -> int | None:
        """The estimate is of a game that is played to a winner, with no more chips bought."""
        if self.format.counts_chips or self.features & {Feature.REBUYS, Feature.ADDONS}:
            return None
        return finishing_level(self.structure, len(self.entrants))

    @property
    def dead_chips(self) -> int:
        noted = sum(each.knockout.dead_chips for each in self.exits)
        return noted if self.dead_chips_counted is None else self.dead_chips_counted

    @property
    def chips_in_play(self) -> int:
        bought = sum(self.chips_for(each.item) for each in self.purchases)
        return sum(map(self.starts_with, self.entrants)) + bought - self.dead_chips

    def starts_with(self, player: str) -> int:
        return self.starting_stacks.get(player, self.structure.starting_chips)

    @property
    def pool(self) -> int:
        rebuys, addons = len(self.bought(Item.REBUY)), len(self.bought(Item.ADDON))
        return self.money.pool(len(self.entrants), rebuys, addons)

    @property
    def prizes(self) -> list[int]:
        """By the payout table, winner first."""
        return self.money.prizes(len(self.entrants), self.pool)

    @property
    def gone(self) -> list[FinishingPlace]:
        """Those who are out, best placed first."""
        placed: list[FinishingPlace] = []
        as_played = sorted(self.exits, key=lambda each: each.at)
        for each in reversed(as_played):
            first = len(self.seats) + len(placed) + 1
            shared = self.format.shares_places and each.knockout.special == Special.EQUAL_STACKS
            placed += (
                FinishingPlace(out.player, first if shared else place, out.by)
                for place, out in enumerate(each.knockout.outs, first)
            )
        return placed

    @property
    def order(self) -> list[FinishingPlace]:
        """Everyone, winner first, once it is `ready`."""
        stacks = self.closing_deal.deal.stacks if self.closing_deal else self.stacks
        survivors = sorted(self.seats, key=lambda each: (-stacks.get(each, 0), each))
        if self.closing_deal:  # Equal stacks share a place.
            places = [1 + sum(n > stacks[each] for n in stacks.values()) for each in survivors]
        else:
            places = list(range(1, len(survivors) + 1))
        return [*map(FinishingPlace, survivors, places), *self.gone]

    @property
    def sitting(self) -> dict[str, TableSeat | None]:
        """Where those still in were last known to be."""
        return {**self.seats, **self.unmoved}

    @property
    def waiting_moves(self) -> tuple[SeatMove, ...]:
        """Those that nobody has marked as done."""
        moves = (SeatMove(player, was, self.seats[player]) for player, was in self.unmoved.items())
        return tuple(sorted(moves, key=lambda move: move.to))

    def bought(self, item: Item, player: str | None = None) -> list[Purchase]:
        """That player's, or else everyone's."""
        return [
            each for each in self.purchases if each.item == item and player in (None, each.player)
        ]

    def chips_for(self, item: Item) -> int:
        structure = self.structure
        own = structure.rebuy_chips if item == Item.REBUY else structure.addon_chips
        return own or structure.starting_chips

    def cost(self, player: str) -> int:
        rebuys, addons = self.bought(Item.REBUY, player), self.bought(Item.ADDON, player)
        return self.money.cost(len(rebuys), len(addons))

    def paid(self, player: str) -> int:
        latest_first = reversed(self.payments)
        return next((each.paid_pence for each in latest_first if each.player == player), 0)

    def clock_at(self, now: datetime) -> Clock:
        """It stands still once the game is over, and carries on if that is undone."""
        if ended := self.ended_at:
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
        return replace(self.with_seats(settled, self.sitting), stacks={}, dead_chips_counted=None)

    def with_seats(
        self, seats: dict[str, TableSeat], sitting: Mapping[str, TableSeat | None]
    ) -> "Play":
        unmoved = {each: sitting.get(each) for each in seats if sitting.get(each) != seats[each]}
        moves = seating.moves_between(self.seats, seats)
        return replace(self, seats=seats, moves=moves, unmoved=unmoved)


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
        clock=clock.new_clock(game.structure.levels, now),
        seed=random.getrandbits(48),
    )


@dataclass(frozen=True)
class ActionContext:
    """What applying one action needs, besides the game."""

    at: datetime
    """When it happened at the table, which can be well before it arrived."""
    random: Random
    names: Mapping[str, str]
    action_id: str = ""

    def name(self, player: str) -> str:
        return self.names.get(player, SOMEONE)

    def absent(self, player: str, attr: str = "player") -> Problem:
        return Problem("not_playing", f"{self.name(player)} is not in this game.", attr)


def conflict(code: str, detail: str, attr: str | None = None) -> Problem:
    """For a well-formed action that the game's current state does not allow."""
    return Problem(code, detail, attr, conflict=True)


def game_over(play: Play) -> Problem:
    ending = "the deal" if play.closing_deal else "the last knockout"
    return conflict("game_over", f"The game is over. To play on, undo {ending}.")


DEAL_STANDS = conflict("deal_stands", "That would change the pool, so undo the deal first.")
NO_MONEY = Problem("no_money", "This game is not played for money.")
