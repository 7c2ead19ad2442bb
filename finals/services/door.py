from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from finals.models import Final, Offer
from finals.queries.entrants import in_live_game
from finals.rules.offers import HOLDING, OfferState
from finals.rules.stories import Step
from finals.services.answers import accept_offer, record_answer
from finals.services.locking import refuse_if_at_a_table, refuse_if_played
from finals.services.moves import Moves, resume_times
from finals.services.passing import catch_up, lock_offer
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.problems import Problem, Refused

REOPENED = Action("offer.reopened", "undid the check-in that accepted for {player} at {final}")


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
        catch_up(offer.final)  # The check-in may have been all that kept a ban from taking it.


def check_in_at_table(final: Final, players: Collection[str], *, actor: User) -> None:
    """Being dealt in counts as checking in. Call it with the final locked."""
    moves = Moves()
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


def _reopen(offer: Offer, actor: User) -> None:
    offer.state, offer.accepted_at_door = OfferState.OPEN, False
    offer.answered_at = offer.answered_by = None
    resume_times(offer, offer.final)
    moves = Moves()
    moves.note(offer.seat, Step.REOPENED, offer.player_id)
    moves.save()
    REOPENED.record(actor, league=offer.league, player=offer.player, final=offer.final)
