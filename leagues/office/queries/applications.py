"""Landlords' applications, as head office lists them."""

from django.db.models import F, QuerySet

from leagues.models import Venue
from leagues.office.models import PubApplication
from leagues.office.rules import pub_name_key
from pubpoker.shared.folding import fold
from pubpoker.shared.search import words_in

SEARCHED = ("pub", "town", "postcode")


def applications(search: str = "") -> QuerySet[PubApplication]:
    """Those that are waiting, oldest first, and then the latest to be answered."""
    found = PubApplication.objects.filter(words_in(search, *SEARCHED))
    return found.order_by(F("answered_at").desc(nulls_first=True), "sent_at", "id")


def possible_pubs(application: PubApplication) -> list[Venue]:
    """Those of its name that are in its town, or that have no town."""
    name, towns = pub_name_key(application.pub), ("", fold(application.town))
    named = Venue.objects.filter(words_in(name, "name")).select_related("region")
    return [each for each in named if pub_name_key(each.name) == name and fold(each.town) in towns]


def waiting_applications(search: str = "") -> QuerySet[PubApplication]:
    return applications(search).filter(state=PubApplication.State.WAITING)
