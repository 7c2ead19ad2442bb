"""What the check-in pages watch."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Count, Max, Q, Sum
from django.utils import timezone

from leagues.checkin.models import CheckIn
from leagues.live.models import Tournament
from leagues.models import Season
from leagues.rules.weeks import DAY


def night_versions(leagues: Collection[str]) -> dict[str, object]:
    """Each league's changes with its check-in, its arrivals, its live games and its results."""
    lately = timezone.now() - 2 * DAY
    check_ins = (
        CheckIn.objects.filter(league__in=leagues, night__gte=lately.date())
        .values_list("league", "code", "closed")
        .annotate(
            arrived=Count("arrivals"),
            accepted=Count("arrivals", filter=Q(arrivals__accepted=True)),
            latest=Max("arrivals__arrived_at"),
        )
    )
    games = Tournament.objects.filter(season__league__in=leagues, started_at__gte=lately)
    seasons = Season.objects.filter(league__in=leagues).order_by()
    rows = [
        *check_ins,
        *games.order_by().values_list("season__league", "pk", "revision"),
        *seasons.values_list("league").annotate(Sum("revision")),
    ]
    found = defaultdict(set)
    for row in rows:
        found[row[0]].add(row)
    return {league: frozenset(own) for league, own in found.items()}
