from collections.abc import Callable
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.db import transaction

from finals.models import Championship, Final, Offer
from leagues.services.locking import lock_one, read_again
from pubpoker.accounts.models import User
from pubpoker.problems import Override, Problem, Refused

T = TypeVar("T")

FINALS = Final.objects.select_related("championship", "national__championship")


def lock_championship(championship_id: str) -> Championship:
    return lock_one(Championship.objects.all(), championship_id)


def lock_final(final: Final) -> Final:
    lock_championship(final.championship_id)
    return read_again(FINALS, final.pk)


def lock_offer(offer: Offer) -> Offer:
    lock_championship(offer.final.championship_id)
    related = ("final__championship", "seat__final__championship", "player", "league")
    return read_again(Offer.objects.select_related(*related), offer.pk)


def rehearse(write: Callable[[], T]) -> T:
    """Do it and take it back. A preview made this way cannot differ from the real thing."""
    with transaction.atomic():
        outcome = write()
        transaction.set_rollback(True)
    return outcome


def authorise(override: Override, actor: User) -> None:
    if override.codes and not actor.is_head_office:
        raise PermissionDenied("Only head office can override the rules of the finals.")
    if override.codes and not override.reason.strip():
        raise Refused(Problem("required", "Say why the rule is set aside.", "reason"))


def refuse_if_played(final: Final) -> None:
    if final.played:
        detail = f"{final} has been played, so its seats can no longer change."
        raise Refused(Problem("final_played", detail, conflict=True))
