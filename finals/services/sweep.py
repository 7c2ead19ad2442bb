"""The periodic job that records expired offers and sends reminders, and what a new ban sets off."""

import logging
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from finals.models import Final, Offer, Seat
from finals.queries.eligibility import barred_holders
from finals.rules.seats import OfferState
from finals.services.locking import lock_final
from finals.services.moves import queue_offer_mail
from finals.services.passing import settle_overdue
from leagues.models import Season
from leagues.services.locking import raise_revisions

logger = logging.getLogger(__name__)


@dataclass
class SweepCounts:
    expired: int = 0
    reminded: int = 0


def sweep_offers() -> SweepCounts:
    now, swept = timezone.now(), SweepCounts()
    unanswered = Offer.objects.filter(state=OfferState.OPEN, final__version=0)
    due = unanswered.filter(Q(expires_at__lte=now) | Q(remind_at__lte=now))
    barred = {offer.final_id for offer in barred_holders(Offer.objects.all())}
    held_up = Seat.objects.filter(state=Seat.State.NEEDS_REVIEW).values("final")
    for final in Final.objects.filter(
        Q(pk__in=due.values("final")) | Q(pk__in=barred) | Q(pk__in=held_up)
    ):
        try:
            with transaction.atomic():
                final = lock_final(final)
                expired = settle_overdue(final)
                owed = unanswered.filter(final=final, remind_at__lte=now)
                offers = list(owed) if final.starts_at > now else []
                queue_offer_mail(offers, "offer_reminder", occasion=f"{now:%Y%m%d%H%M}")
                owed.update(remind_at=None)
        except Exception:
            logger.exception("The sweep could not handle final %s", final.pk)
        else:
            swept.expired += expired
            swept.reminded += len(offers)
    return swept


def release_seats(player_id: str, **_: object) -> None:
    """Pass on at once the seats of someone just barred, which the sweep would get to later."""
    for offer in barred_holders(Offer.objects.filter(player=player_id)):
        with transaction.atomic():
            settle_overdue(lock_final(offer.final))


@transaction.atomic
def refresh_prospects(player_id: str, **_: object) -> None:
    """Until its seats are awarded, a season's pages say whom they would pass by."""
    with_seats = Q(round__isnull=False) | Q(own_final__isnull=False)
    unawarded = Season.objects.filter(with_seats, qualification=None)
    raise_revisions(unawarded.filter(standings__player=player_id))
