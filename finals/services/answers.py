"""Accepting, declining and carrying over. An `actor` of None is the player, by their link."""

from dataclasses import replace

from django.db import transaction
from django.db.models import F

from finals.access import power_over_final
from finals.models import Final, Offer, SeatEvent
from finals.queries.bans import is_barred
from finals.queries.entrants import under_way
from finals.rules.offers import HOLDING, OfferState
from finals.rules.stories import Step
from finals.rules.vegas import Month
from finals.services.locking import FINALS, refuse_if_at_a_table, refuse_if_played
from finals.services.moves import Moves
from finals.services.passing import lock_offer, pass_down
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Problem, Refused

ANSWERED_FOR = Action("offer.answered_for", "{answer} the seat at {final} for {player}")
ANSWERED = Action("offer.answered", "heard from {player}, who {answer} the seat at {final}")
LINK_REVOKED = Action("offer.link_revoked", "replaced the link for {player} at {final}")


@transaction.atomic
def accept_offer(offer: Offer, *, actor: User | None) -> list[SeatEvent]:
    offer, moves = _begin(offer, OfferState.ACCEPTED)
    if offer.state != OfferState.ACCEPTED:
        record_answer(offer, OfferState.ACCEPTED, moves, actor)
    Offer.objects.filter(pk=offer.pk).update(accepted_at_door=False)
    return moves.save()


@transaction.atomic
def decline_offer(offer: Offer, *, actor: User | None) -> list[SeatEvent]:
    """The next person is offered the seat at once. An accepted seat can still be given up."""
    offer, moves = _begin(offer, OfferState.DECLINED)
    if offer.state != OfferState.DECLINED:
        _refuse_if_under_way(offer, actor)
        record_answer(offer, OfferState.DECLINED, moves, actor)
        pass_down(offer.seat, moves)
    return moves.save()


@transaction.atomic
def carry_offer(offer: Offer, *, actor: User | None) -> list[SeatEvent]:
    """Move a November seat to May, on top of May's own. Nobody takes its place in November."""
    if offer.final.month != Month.NOVEMBER:
        raise Refused(_cannot_carry("Only a seat at the November national can be carried over."))
    offer, moves = _begin(offer, OfferState.CARRIED)
    if offer.state != OfferState.CARRIED:
        _refuse_if_under_way(offer, actor)
        offer.seat.final = may_national_for(offer)
        record_answer(offer, OfferState.CARRIED, moves, actor)
        moves.offer(offer.seat, offer.player_id, offer.league_id, exceptional=offer.exceptional)
    return moves.save()


def may_national_for(offer: Offer) -> Final:
    """Where a November seat would be carried to. Refuses, with the cause, if it cannot be."""
    may = FINALS.filter(championship=offer.final.championship_id, month=Month.MAY).first()
    if may is None:
        raise Refused(_cannot_carry("The May national has not been planned yet. Ask head office."))
    if may.played:
        raise Refused(_cannot_carry("The May national has already been played."))
    if may.offers.holding().filter(player=offer.player_id).exists():
        raise Refused(_cannot_carry("A seat for May is already held, so play or decline this one."))
    if is_barred(offer.player_id, may, offer.league_id):
        raise Refused(_cannot_carry(f"Its holder cannot be entered for {day(may.held_on)}."))
    return may


@transaction.atomic
def replace_link(offer: Offer, *, actor: User) -> None:
    """For a link that reached the wrong person. The old one stops working."""
    offer = lock_offer(offer)
    Offer.objects.filter(pk=offer.pk).update(link_version=F("link_version") + 1)
    LINK_REVOKED.record(actor, league=offer.league, player=offer.player, final=offer.final)


def _begin(offer: Offer, wanted: OfferState) -> tuple[Offer, Moves]:
    offer, moves = lock_offer(offer), Moves()
    if offer.state == wanted:
        return offer, moves
    if offer.state not in HOLDING:
        detail = f"This offer has moved on: it is {offer.state}. Head office can restore it."
        raise Refused(Problem("offer_closed", detail, conflict=True))
    refuse_if_played(offer.final)
    return offer, moves


def _refuse_if_under_way(offer: Offer, actor: User | None) -> None:
    """Whoever runs the final can still record it for someone who never sat down."""
    if (cause := under_way(offer)) and not (
        actor and power_over_final(offer.final, actor).organises
    ):
        detail = f"{cause.detail} Only head office can change this seat."
        raise Refused(replace(cause, detail=detail))
    refuse_if_at_a_table(offer)


def record_answer(offer: Offer, state: OfferState, moves: Moves, actor: User | None) -> None:
    moves.close(offer, state, Step(state.value), actor=actor)
    (ANSWERED_FOR if actor else ANSWERED).record(
        actor, league=offer.league, player=offer.player, final=offer.final, answer=state.value
    )


def _cannot_carry(detail: str) -> Problem:
    return Problem("cannot_carry", detail, conflict=True)
