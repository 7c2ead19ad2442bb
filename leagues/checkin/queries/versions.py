"""What the check-in pages watch."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Count, Max, Q, Sum
from django.utils import timezone

from leagues.checkin.models import CheckIn
from leagues.live.models import Tournament
from leagues.models import Season
from leagues.rules.weeks import DAY
from pubpoker.shared.prepared import Given, GivenIds, Prepared

_LEAGUES = GivenIds("leagues")
_CHECK_INS = Prepared(
    CheckIn.objects.filter(league__in=_LEAGUES, night__gte=Given("since"))
    .values_list("league", "code", "closed")
    .annotate(
        arrived=Count("arrivals"),
        accepted=Count("arrivals", filter=Q(arrivals__accepted=True)),
        latest=Max("arrivals__arrived_at"),
    )
)
_GAMES = Prepared(
    Tournament.objects.filter(season__league__in=_LEAGUES, started_at__gte=Given("since"))
    .order_by()
    .values_list("season__league", "pk", "revision")
)
_SEASONS = Prepared(
    Season.objects.filter(league__in=_LEAGUES)
    .order_by()
    .values_list("league")
    .annotate(Sum("revision"))
)


def night_versions(leagues: Collection[str]) -> dict[str, object]:
    """Each league's changes with its check-in, its arrivals, its live games and its results."""
    lately = timezone.now() - 2 * DAY
    rows = [
        *_CHECK_INS.all(leagues=leagues, since=lately.date()),
        *_GAMES.all(leagues=leagues, since=lately),
        *_SEASONS.all(leagues=leagues),
    ]
    found = defaultdict(set)
    for row in rows:
        found[row[0]].add(row)
    return {league: frozenset(own) for league, own in found.items()}
