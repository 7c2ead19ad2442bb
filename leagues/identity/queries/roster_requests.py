"""Who sees which requests to put a player on a roster."""

from django.db.models import Q, QuerySet

from leagues import access
from leagues.models import RosterRequest
from pubpoker.accounts.models import User

REQUESTS = RosterRequest.objects.select_related("league", "player__home_league")


def received_by(reader: User) -> QuerySet[RosterRequest]:
    """Those about the reader, or about a player whom one of their leagues added."""
    theirs = Q(player__account=reader) | Q(player__home_league__in=access.organised_by(reader))
    return REQUESTS.filter(theirs)


def open_to(reader: User) -> QuerySet[RosterRequest]:
    return received_by(reader) | REQUESTS.filter(league__in=access.run_by(reader))
