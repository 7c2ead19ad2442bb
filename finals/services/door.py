from django.db import transaction
from django.utils import timezone

from finals.models import Offer
from finals.rules.offers import HOLDING
from finals.services.answers import accept_offer
from finals.services.locking import refuse_if_played
from finals.services.passing import lock_offer
from pubpoker.accounts.models import User
from pubpoker.problems import Problem, Refused


@transaction.atomic
def set_checked_in(offer: Offer, arrived: bool, *, actor: User) -> None:
    """Turning up is as good as accepting."""
    offer = lock_offer(offer)
    refuse_if_played(offer.final)
    if offer.state not in HOLDING:
        detail = f"{offer.player} has no seat: their offer is {offer.state}."
        raise Refused(Problem("offer_closed", detail, conflict=True))
    if arrived:
        accept_offer(offer, actor=actor)
    at = (offer.checked_in_at or timezone.now()) if arrived else None
    Offer.objects.filter(pk=offer.pk).update(checked_in_at=at)
