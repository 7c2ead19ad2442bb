"""Landlords' applications, as head office lists them."""

from django.db.models import F, QuerySet

from leagues.office.models import PubApplication
from pubpoker.shared.search import words_in

SEARCHED = ("pub", "town", "postcode")


def applications(search: str = "") -> QuerySet[PubApplication]:
    """Those that are waiting, oldest first, and then the latest to be answered."""
    found = PubApplication.objects.filter(words_in(search, *SEARCHED))
    return found.order_by(F("answered_at").desc(nulls_first=True), "sent_at", "id")


def waiting_applications(search: str = "") -> QuerySet[PubApplication]:
    return applications(search).filter(state=PubApplication.State.WAITING)
