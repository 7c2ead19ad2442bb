"""Who may run a final, and who may answer an offer."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from finals.models import Final, Offer
from leagues.access import Reader, is_head_office, organised_by
from pubpoker.accounts.models import User


def managed_by(reader: Reader) -> QuerySet[Final]:
    if is_head_office(reader):
        return Final.objects.all()
    if not isinstance(reader, User):
        return Final.objects.none()
    own = reader.managing.all()
    return Final.objects.filter(Q(pk__in=own.values("final")) | Q(region__in=own.values("region")))


def manages(final: Final, reader: Reader) -> bool:
    """A manager can do all that head office can for that final, except override."""
    return is_head_office(reader) or managed_by(reader).filter(pk=final.pk).exists()


def require_manager(final: Final, reader: Reader) -> None:
    if not manages(final, reader):
        raise PermissionDenied("Only head office and this final's managers can do that.")


def may_answer(offer: Offer, reader: Reader) -> bool:
    return manages(offer.final, reader) or organised_by(reader).filter(pk=offer.league_id).exists()
