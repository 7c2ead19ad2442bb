"""Who may merge two players, and who may record that they are different people."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from leagues import access
from leagues.access import Reader
from leagues.models import League, Player, RosterEntry
from leagues.models.identity import DistinctPair
from leagues.queries.players import sole_league


def require_may_merge(reader: Reader, *players: Player) -> None:
    if not access.is_head_office(reader):
        league = sole_league(*players)
        if not league or not access.power_over(league, reader).organises:
            raise PermissionDenied(
                "An organiser can merge only players who belong to their league alone. "
                "Ask head office."
            )


def shared_home(reader: Reader, one: Player, other: Player) -> League | None:
    """A league of the reader's that added one of these players and lists both."""
    homes = access.run_by(reader).filter(pk__in=[one.home_league_id, other.home_league_id])
    return homes.filter(roster__player=one).filter(roster__player=other).first()


def require_may_keep_apart(reader: Reader, one: Player, other: Player) -> None:
    if not access.is_head_office(reader) and not shared_home(reader, one, other):
        raise PermissionDenied("Only their league's organisers or head office can say that.")


def distinct_pairs_for(reader: Reader) -> QuerySet[DistinctPair]:
    pairs = DistinctPair.objects.select_related("one", "other")
    if access.is_head_office(reader):
        return pairs
    own = access.organised_by(reader)
    listed = RosterEntry.objects.filter(league__in=own).values("player")
    added = Q(one__home_league__in=own) | Q(other__home_league__in=own)
    return pairs.filter(added, one__in=listed, other__in=listed)
