"""Who may run a final, and who may answer an offer: by their role, or by its private link."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.urls import reverse

from finals.models import Final, Manager, Offer
from leagues.access import Power, Reader, is_head_office, power_over, run_by
from pubpoker.accounts.models import User
from pubpoker.shared.links import RowSigner, absolute

_SIGNER = RowSigner[Offer](lambda offer: f"offer:{offer.link_version}")


def managed_by(reader: Reader) -> QuerySet[Final]:
    """The championships' finals that the reader manages."""
    if is_head_office(reader):
        return Final.objects.filter(season=None)
    if not isinstance(reader, User):
        return Final.objects.none()
    own = reader.managing.all()
    return Final.objects.filter(Q(pk__in=own.values("final")) | Q(region__in=own.values("region")))


def finals_run_by(reader: Reader, **_: object) -> QuerySet[Final]:
    """With the finals of their own leagues."""
    return managed_by(reader) | Final.objects.filter(season__league__in=run_by(reader))


def managed_regions(user: User, **_: object) -> QuerySet[Manager, Any]:
    return user.managing.filter(final=None).values("region")


def power_over_final(final: Final, reader: Reader) -> Power:
    """A season's own goes by its league. Anyone may read the others, which managers organise."""
    if final.league:
        return power_over(final.league, reader)
    if is_head_office(reader):
        return Power.HEAD_OFFICE
    return Power.ORGANISE if managed_by(reader).filter(pk=final.pk).exists() else Power.READ


def require_reader(final: Final, reader: Reader) -> Power:
    """A final that they may not read does not exist."""
    if (power := power_over_final(final, reader)) == Power.NONE:
        raise Http404
    return power


def require_manager(final: Final, reader: Reader) -> None:
    if not require_reader(final, reader).organises:
        others = "" if final.season_id else " and this final's managers"
        raise PermissionDenied(f"Only {final.authority}{others} can do that.")


def require_governor(final: Final, reader: Reader) -> None:
    """To plan it, override its rules or take its result back."""
    if not require_reader(final, reader).governs:
        raise PermissionDenied(f"Only {final.authority} can do that.")


def require_may_answer(offer: Offer, reader: Reader) -> None:
    """A final's managers and a league's organisers may answer for a player."""
    if not (
        require_reader(offer.final, reader).organises or power_over(offer.league, reader).organises
    ):
        raise PermissionDenied("Only this league's organisers can answer for its players.")


def offer_link(offer: Offer) -> str:
    return absolute(reverse("answer-offer", args=[_SIGNER.sign(offer)]))


def linked_offer(token: str) -> Offer | None:
    offers = Offer.objects.select_related("final__championship", "player", "league")
    return _SIGNER.find(token, offers)
