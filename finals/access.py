"""Who may run a final, and who may answer an offer: by their role, or by its private link."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.urls import reverse

from finals.models import Final, Manager, Offer
from leagues.access import Power, Reader, is_head_office, power_over
from pubpoker.accounts.models import User
from pubpoker.shared.links import RowSigner, absolute

_SIGNER = RowSigner[Offer](lambda offer: f"offer:{offer.link_version}")


def managed_by(reader: Reader) -> QuerySet[Final]:
    if is_head_office(reader):
        return Final.objects.all()
    if not isinstance(reader, User):
        return Final.objects.none()
    own = reader.managing.all()
    return Final.objects.filter(Q(pk__in=own.values("final")) | Q(region__in=own.values("region")))


def managed_regions(user: User, **_: object) -> QuerySet[Manager, Any]:
    return user.managing.filter(final=None).values("region")


def power_over_final(final: Final, reader: Reader) -> Power:
    """Anyone may read a final. Its managers organise it, and only head office overrides."""
    if is_head_office(reader):
        return Power.HEAD_OFFICE
    return Power.ORGANISE if managed_by(reader).filter(pk=final.pk).exists() else Power.READ


def require_manager(final: Final, reader: Reader) -> None:
    if not power_over_final(final, reader).organises:
        raise PermissionDenied("Only head office and this final's managers can do that.")


def require_may_override(reader: Reader) -> None:
    if not is_head_office(reader):
        raise PermissionDenied("Only head office can override the rules of the finals.")


def require_may_plan(reader: Reader) -> None:
    if not is_head_office(reader):
        raise PermissionDenied("Only head office can name a final, or let its seats carry over.")


def require_may_answer(offer: Offer, reader: Reader) -> None:
    """A final's managers and a league's organisers may answer for a player."""
    if not (
        power_over_final(offer.final, reader).organises
        or power_over(offer.league, reader).organises
    ):
        raise PermissionDenied("Only this league's organisers can answer for its players.")


def offer_link(offer: Offer) -> str:
    return absolute(reverse("answer-offer", args=[_SIGNER.sign(offer)]))


def linked_offer(token: str) -> Offer | None:
    offers = Offer.objects.select_related("final__championship", "player", "league")
    return _SIGNER.find(token, offers)
