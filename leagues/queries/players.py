"""Rosters, and a player's own games."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypedDict

from django.db.models import Count, Max, Q, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone
from django_stubs_ext import WithAnnotations

from leagues.models import League, Placing, Player, RosterEntry, Standing
from leagues.rules.games import GameStatus

REGULARS_LOOK_BACK = timedelta(weeks=12)


class Attendance(TypedDict):
    games: int
    recent_games: int
    last_played: date | None


@dataclass(frozen=True)
class SeasonRecord:
    standing: Standing
    placings: list[Placing]


def roster(league: League) -> QuerySet[WithAnnotations[RosterEntry, Attendance]]:
    """In name order."""
    published = Q(placings__game__status=GameStatus.PUBLISHED)
    recent = Q(placings__game__played_on__gte=timezone.localdate() - REGULARS_LOOK_BACK)
    return (
        league.roster.select_related("player")
        .annotate(
            games=Count("placings", filter=published),
            recent_games=Count("placings", filter=published & recent),
            last_played=Max("placings__game__played_on", filter=published),
        )
        .order_by(Lower("player__name"), "player")
    )


def record(player: Player, leagues: QuerySet[League]) -> list[SeasonRecord]:
    """The player's seasons in these leagues, newest first."""
    placings = Placing.objects.filter(
        entry__player=player, entry__league__in=leagues, game__status=GameStatus.PUBLISHED
    ).annotate(players=Count("game__placings"))
    by_season: defaultdict[str, list[Placing]] = defaultdict(list)
    for placing in placings.select_related("game").order_by("-game__played_on", "-game__number"):
        by_season[placing.game.season_id].append(placing)
    standings = player.standings.filter(season__league__in=leagues)
    standings = standings.select_related("season__league", "season__round")
    return [
        SeasonRecord(standing, by_season[standing.season_id])
        for standing in standings.order_by("-season__starts_on", "season__league__name")
    ]
