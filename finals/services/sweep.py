"""The periodic look at open offers. It records what the clock has already decided."""

import logging
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from finals.models import Offer
from finals.rules.offers import OfferState
from finals.services.locking import lock_championship
from finals.services.moves import Moves, tell_of
from finals.services.passing import expire_overdue

logger = logging.getLogger(__name__)


@dataclass
class Swept:
    expired: int = 0
    reminded: int = 0


def sweep_offers() -> Swept:
    now, swept = timezone.now(), Swept()
    unanswered = Offer.objects.filter(state=OfferState.OPEN, final__version=0)
    due = unanswered.filter(Q(expires_at__lte=now) | Q(remind_at__lte=now))
    for championship in set(due.values_list("final__championship", flat=True)):
        try:
            with transaction.atomic():
                lock_championship(championship)
                expired = expire_overdue(championship, Moves())
                owed = unanswered.filter(final__championship=championship, remind_at__lte=now)
                offers = [
                    each for each in owed.select_related("final") if each.final.starts_at > now
                ]
                tell_of(offers, "offer_reminder", occasion=f"{now:%Y%m%d%H%M}")
                owed.update(remind_at=None)
        except Exception:
            logger.exception("The sweep could not handle championship %s", championship)
        else:
            swept.expired += expired
            swept.reminded += len(offers)
    return swept
