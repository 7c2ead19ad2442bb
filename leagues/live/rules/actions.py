"""Everything that can be done to a game in play. A phone sends these as they are, in JSON."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from leagues.live.rules.clock import Press
from leagues.live.rules.seating import SeatMove, TableSeat
from leagues.sheets.limits import MAX_PLAYERS
from scoring.formats import Structure
from scoring.house.checks import MAX_CHIPS
from scoring.money import MAX_PRIZE, MAX_REBUYS

MAX_ACTION_ID = 100

ActionId = Annotated[str, Meta(max_length=MAX_ACTION_ID, pattern=r"^[^\x00]+$")]
PlayerId = Annotated[str, Meta(pattern=r"^\w{1,50}$")]
Chips = Annotated[int, Meta(ge=0, le=MAX_CHIPS)]
Pence = Annotated[int, Meta(ge=0, le=MAX_PRIZE)]
Bought = Annotated[int, Meta(ge=0, le=MAX_REBUYS)]


class Item(StrEnum):
    REBUY = "rebuy"
    ADDON = "addon"


class Special(StrEnum):
    """How a knockout was settled, when the hand alone did not say."""

    SPLIT_POT = "split_pot"
    """Several won the hand. The one nearest the dealer's left collects."""
    EQUAL_STACKS = "equal_stacks"
    """They share a place or, where no place is shared, are in the order of a draw."""
    LEFT = "left"
    """They went home with chips. The winner of a draw collects."""


class Out(Struct, frozen=True):
    player: PlayerId
    by: PlayerId | None = None
    rebuys: Bought | None = None
    """As many as the sender knew of, so that two phones cannot each record one knockout."""


class _Action(Struct, frozen=True, tag=str.lower, tag_field="kind"):
    pass


class Timing(_Action, frozen=True):
    press: Press
    index: int | None = None
    """Where the sender's clock was, so that two phones cannot each skip a level."""


class Knockout(_Action, frozen=True):
    outs: Annotated[tuple[Out, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    """Best placed first."""
    special: Special | None = None
    dead_chips: Chips = 0


class Undo(_Action, frozen=True):
    player: PlayerId | None = None
    """With nothing in `cancels`: whom the sender takes to be the last one out."""
    cancels: Annotated[tuple[ActionId, ...], Meta(max_length=MAX_PLAYERS)] = ()
    """Left empty, it means the last knockout, rebuy, add-on or deal played."""


class Arrival(_Action, frozen=True):
    players: Annotated[tuple[PlayerId, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]


class Removal(_Action, frozen=True):
    """Of someone who was ticked by mistake, and takes no place."""

    player: PlayerId


class Hand(_Action, frozen=True):
    player: PlayerId
    cards: Annotated[str, Meta(max_length=100, pattern=r"^[^\x00]*$")]
    struck_out: bool = False


class Count(_Action, frozen=True):
    stacks: Annotated[dict[PlayerId, Chips], Meta(max_length=MAX_PLAYERS)]
    dead_chips: Chips | None = None
    """In all, in place of those noted so far."""


class Restructure(_Action, frozen=True):
    structure: Structure


class Moved(_Action, frozen=True):
    """These players have changed seats. With none given, it means all who were asked to."""

    moves: Annotated[tuple[SeatMove, ...], Meta(max_length=MAX_PLAYERS)] = ()


class Tiebreak(_Action, frozen=True):
    """The winner of the draw between equal best hands."""

    player: PlayerId


class Reseat(_Action, frozen=True):
    """Whoever has that seat takes theirs."""

    player: PlayerId
    to: TableSeat


class Buy(_Action, frozen=True):
    item: Item
    player: PlayerId
    had: Bought | None = None
    """As many as the sender knew of, so that two phones cannot each record one purchase."""


class Pay(_Action, frozen=True):
    player: PlayerId
    paid_pence: Pence
    """All that they have handed over in this game, so that saying it twice does no harm."""


class Deal(_Action, frozen=True):
    prizes: Annotated[dict[PlayerId, Pence], Meta(max_length=MAX_PLAYERS)]
    """For everyone still in."""
    stacks: Annotated[dict[PlayerId, Chips], Meta(max_length=MAX_PLAYERS)] = field(
        default_factory=dict
    )
    plays_on: bool = False
    """Otherwise the game ends, and the stacks decide the places."""
    to_play_for_pence: Pence = 0
    """For the winner, on top of their prize."""


Action = (
    Timing
    | Knockout
    | Undo
    | Arrival
    | Removal
    | Hand
    | Count
    | Restructure
    | Moved
    | Tiebreak
    | Reseat
    | Buy
    | Pay
    | Deal
)
