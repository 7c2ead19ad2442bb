"""Rebuys and add-ons, and what each player has paid."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from leagues.live.rules import knockouts
from leagues.live.rules.actions import Buy, Item, Pay
from leagues.live.rules.play import (
    ALREADY_RECORDED,
    DEAL_STANDS,
    NO_MONEY,
    SAME_EVENT,
    ActionContext,
    PaidSoFar,
    Play,
    Purchase,
    conflict,
)
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Problem, Refused
from scoring.money import MAX_REBUYS
from scoring.scheme import Feature

NOUNS = {Item.REBUY: "rebuy", Item.ADDON: "add-on"}


@dataclass(frozen=True)
class SaleTerms:
    """The terms on which a game sells an item."""

    most: int
    """For each player."""
    last_level: int | None
    """It stays on sale through a break that follows this level."""
    chips: int
    price_pence: int
    """With any bounty."""


def offers(play: Play) -> dict[Item, SaleTerms]:
    money, found = play.money, {}
    if Feature.REBUYS in play.features:
        found[Item.REBUY] = SaleTerms(
            money.max_rebuys or MAX_REBUYS,
            money.last_rebuy_level,
            play.chips_for(Item.REBUY),
            money.cost(rebuys=1) - money.cost(),
        )
    if Feature.ADDONS in play.features:
        found[Item.ADDON] = SaleTerms(
            money.max_addons or MAX_REBUYS,
            money.last_addon_level,
            play.chips_for(Item.ADDON),
            money.cost(addons=1) - money.cost(),
        )
    return found


def is_open(offer: SaleTerms, play: Play, clock_index: int) -> bool:
    begun = sum(not level.is_break for level in play.structure.levels[: clock_index + 1])
    return offer.last_level is None or begun <= offer.last_level


def buy(play: Play, action: Buy, context: ActionContext) -> Play:
    """A rebuy brings back someone who is out. The knockout still counts for its collector."""
    if problem := next(_check(play, action, context), None):
        raise Refused(problem)
    went_out = next((each for each in play.exits if action.player in each.vacated), None)
    if went_out:
        play = knockouts.bring_back(play, went_out, action.player, context.random)
    purchase = Purchase(action.item, action.player, context.at, (context.action_id,), went_out)
    return replace(play, purchases=(*play.purchases, purchase))


def note_repeat(play: Play, action: Buy, context: ActionContext) -> Play:
    """Tie a second phone's tap to the purchase that it repeats, so that one undo clears both."""
    repeated = _repeated(play, action, context)
    purchases = (
        replace(each, ids=(*each.ids, context.action_id)) if each is repeated else each
        for each in play.purchases
    )
    return replace(play, purchases=tuple(purchases))


def pay(play: Play, action: Pay, context: ActionContext) -> Play:
    if Feature.MONEY not in play.features:
        raise Refused(NO_MONEY)
    if action.player not in play.entrants:
        raise Refused(context.absent(action.player))
    payment = PaidSoFar(action.player, action.paid_pence, context.action_id)
    return replace(play, payments=(*play.payments, payment))


def _repeated(play: Play, action: Buy, context: ActionContext) -> Purchase | None:
    """One that was made moments before, of which the sender had not heard."""
    if action.had is None:
        return None
    unheard = play.bought(action.item, action.player)[action.had :]
    return next((each for each in unheard if context.at - each.at <= SAME_EVENT), None)


def _check(play: Play, action: Buy, context: ActionContext) -> Iterator[Problem]:
    """The most telling cause comes first."""
    item, player = action.item, action.player
    offer, noun, name = offers(play).get(item), NOUNS[item], context.name(player)
    if offer is None:
        yield Problem(f"no_{item}s", f"This game has no {noun}s.")
        return
    if player not in play.entrants:
        yield context.absent(player)
    if _repeated(play, action, context):
        yield conflict(ALREADY_RECORDED, f"Another phone had just recorded {name}'s {noun}.")
    if play.agreement:
        yield DEAL_STANDS
    if not is_open(offer, play, play.clock_at(context.at).index):
        detail = f"{noun.capitalize()}s closed after level {offer.last_level}."
        yield conflict(f"{item}s_closed", detail)
    if len(play.bought(item, player)) >= offer.most:
        detail = f"{name} has had {counted(offer.most, noun)}, which is the most allowed."
        yield conflict(f"too_many_{item}s", detail, "player")
    if item == Item.ADDON and player not in play.seats:
        yield conflict("already_out", f"{name} is out, so cannot take an add-on.", "player")
