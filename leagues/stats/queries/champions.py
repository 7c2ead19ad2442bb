"""Who won the seasons and rounds that are over."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from leagues.models import League, Player, Season, Standing, Week
from leagues.queries.players import guests_by_season
from leagues.sheets.names import name_key


@dataclass(frozen=True)
class Title:
    season: Season
    champions: list[Player]
    points: Decimal
    standing: Standing
    """One of the champions'."""


def settled_seasons(leagues: QuerySet[League]) -> QuerySet[Season, str]:
    """Their ids, newest first. A season with a week still open could yet change hands."""
    now, seasons = timezone.now(), Season.objects.filter(league__in=leagues)
    ended = Q(pk__in=[])
    for zone in seasons.order_by().values_list("time_zone", flat=True).distinct():
        ended |= Q(time_zone=zone, ends_on__lt=timezone.localdate(now, ZoneInfo(zone)))
    return (
        seasons.filter(
            ended,
            ~Exists(Week.objects.open(now).filter(season=OuterRef("pk"))),
            Exists(Standing.objects.filter(season=OuterRef("pk"))),
        )
        .order_by("-ends_on", "league__name", "id")
        .values_list("pk", flat=True)
    )


def titles(season_ids: Iterable[str]) -> list[Title]:
    """A guest can top a table, but the title goes to the best of the members."""
    ids = list(season_ids)
    whole = Season.objects.select_related("league", "round").in_bulk(ids)
    seasons = [whole[pk] for pk in ids if pk in whole]
    guests = guests_by_season(seasons)
    may_have_won = Q(rank=1) | Q(season__in=[season for season, own in guests.items() if own])
    standings = Standing.objects.filter(may_have_won, season__in=seasons).defer("tally")
    best: defaultdict[str, list[Standing]] = defaultdict(list)
    for each in standings.select_related("player").order_by("rank"):
        level = best[each.season_id]
        is_guest = each.player_id in guests[each.season_id]
        if not is_guest and (not level or level[0].rank == each.rank):
            level.append(each)
    return [
        Title(
            season,
            sorted((each.player for each in best[season.pk]), key=lambda p: name_key(p.name)),
            best[season.pk][0].points,
            best[season.pk][0],
        )
        for season in seasons
        if best[season.pk]
    ]
