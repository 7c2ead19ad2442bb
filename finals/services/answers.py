"""Answering an offer, and checking in. An `actor` of None is the player, by their link."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from finals.access import power_over_final
from finals.models import Final, Offer, SeatEvent
from finals.queries.eligibility import is_barred
from finals.queries.entrants import in_live_game, under_way
from finals.queries.seats import was_carried_in
from finals.rules.seats import HOLDING, OfferState, Step
from finals.services.locking import refuse_if_at_a_table, refuse_if_played
from finals.services.moves import SeatMoves, resume_deadlines
from finals.services.passing import lock_offer, pass_down, settle_overdue
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Problem, Refused

ANSWERED_FOR = Action("offer.answered_for", "{answer} the seat at {final} for {player}")
ANSWERED = Action("offer.answered", "heard from {player}, who {answer} the seat at {final}")
LINK_REVOKED = Action("offer.link_revoked", "replaced the link for {player} at {final}")

REOPENED = Action("offer.reopened", "undid the check-in that accepted for {player} at {final}")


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
    """Move a seat to the next national, on top of that one's own. Nobody takes its place."""
    _refuse_unless_it_carries(offer.final)
    offer, moves = _begin(offer, OfferState.CARRIED)
    if offer.state != OfferState.CARRIED:
        _refuse_if_under_way(offer, actor)
        offer.seat.final = carry_destination(offer)
        record_answer(offer, OfferState.CARRIED, moves, actor)
        moves.offer(offer.seat, offer.player_id, offer.league_id, exceptional=offer.exceptional)
    return moves.save()


def carry_destination(offer: Offer) -> Final:
    """Where a seat would be carried to. Refuses, with the cause, if it cannot be."""
    _refuse_unless_it_carries(offer.final)
    if was_carried_in(offer):
        raise Refused(_cannot_carry("A seat can be carried only once."))
    if (later := offer.final.carries_to) is None:
        raise Refused(_cannot_carry("The next national has not been planned yet. Ask head office."))
    if later.played:
        raise Refused(_cannot_carry(f"{later} has already been played."))
    if later.offers.holding().filter(player=offer.player_id).exists():
        detail = f"A seat for {later.short_name} is already held, so play or decline this one."
        raise Refused(_cannot_carry(detail))
    if is_barred(offer.player_id, later, offer.league_id):
        raise Refused(_cannot_carry(f"Its holder cannot be entered for {day(later.held_on)}."))
    return later


@transaction.atomic
def replace_link(offer: Offer, *, actor: User) -> None:
    """For a link that reached the wrong person. The old one stops working."""
    offer = lock_offer(offer)
    Offer.objects.filter(pk=offer.pk).update(link_version=F("link_version") + 1)
    LINK_REVOKED.record(actor, league=offer.league, player=offer.player, final=offer.final)


def record_answer(offer: Offer, state: OfferState, moves: SeatMoves, actor: User | None) -> None:
    moves.close(offer, state, Step(state.value), actor=actor)
    (ANSWERED_FOR if actor else ANSWERED).record(
        actor, league=offer.league, player=offer.player, final=offer.final, answer=state.value
    )


@transaction.atomic
def set_checked_in(offer: Offer, arrived: bool, *, actor: User) -> None:
    """Turning up is as good as accepting. An undo leaves the answer that they had given before."""
    offer = lock_offer(offer)
    refuse_if_played(offer.final)
    if offer.state not in HOLDING:
        detail = f"{offer.player} has no seat: their offer is {offer.state}."
        raise Refused(Problem("offer_closed", detail, conflict=True))
    offers = Offer.objects.filter(pk=offer.pk)
    if arrived and not offer.checked_in_at:
        accept_offer(offer, actor=actor)
        offers.update(checked_in_at=timezone.now(), accepted_at_door=offer.state == OfferState.OPEN)
    elif offer.checked_in_at and not arrived:
        refuse_if_at_a_table(offer)
        offer.checked_in_at = None
        if offer.accepted_at_door:
            _reopen(offer, actor)
        offer.save()
        settle_overdue(
            offer.final
        )  # The check-in may have been all that kept a ban from taking it.


def check_in_at_table(final: Final, players: Collection[str], *, actor: User) -> None:
    """Being dealt in counts as checking in. Call it with the final locked."""
    moves = SeatMoves()
    offers = final.offers.holding().filter(player__in=players, checked_in_at=None)
    for offer in offers.select_related("seat__final", "player", "league"):
        offer.checked_in_at, offer.accepted_at_door = moves.now, offer.state == OfferState.OPEN
        if offer.accepted_at_door:
            record_answer(offer, OfferState.ACCEPTED, moves, actor)
        else:
            offer.save()
    moves.save()


def undo_check_ins(final: Final, players: Collection[str], *, since: datetime, actor: User) -> None:
    """For those dealt in by mistake. Anyone who had checked in before the draw still has."""
    away = set(players) - in_live_game(final)
    for offer in final.offers.filter(player__in=away, checked_in_at__gte=since, final__version=0):
        set_checked_in(offer, False, actor=actor)


def _begin(offer: Offer, wanted: OfferState) -> tuple[Offer, SeatMoves]:
    offer, moves = lock_offer(offer), SeatMoves()
    if offer.state == wanted:
        return offer, moves
    if offer.state not in HOLDING:
        detail = f"This offer is now {offer.state}. Only {offer.final.authority} can restore it."
        raise Refused(Problem("offer_closed", detail, conflict=True))
    refuse_if_played(offer.final)
    return offer, moves


def _refuse_if_under_way(offer: Offer, actor: User | None) -> None:
    """Whoever runs the final can still record it for someone who never sat down."""
    if (cause := under_way(offer)) and not (
        actor and power_over_final(offer.final, actor).organises
    ):
        detail = f"{cause.detail} Only {offer.final.authority} can change this seat."
        raise Refused(replace(cause, detail=detail))
    refuse_if_at_a_table(offer)


def _refuse_unless_it_carries(final: Final) -> None:
    if not final.carries_over:
        raise Refused(_cannot_carry(f"A seat at {final.called} cannot be carried over."))


def _cannot_carry(detail: str) -> Problem:
    return Problem("cannot_carry", detail, conflict=True)


def _reopen(offer: Offer, actor: User) -> None:
    offer.state, offer.accepted_at_door = OfferState.OPEN, False
    offer.answered_at = offer.answered_by = None
    resume_deadlines(offer, offer.final)
    moves = SeatMoves()
    moves.note(offer.seat, Step.REOPENED, offer.player_id)
    moves.save()
    REOPENED.record(actor, league=offer.league, player=offer.player, final=offer.final)
