"""Who, or what, a draw or a choice is between."""

from django.db.models import QuerySet

from finals.models import Final, Qualification, Seat
from finals.queries.tables import tables_of, windows_today
from finals.rules.qualifying import pick
from leagues.models import Player, Season, Standing


def level_players(season: Season, regional: Final, rank: str | None = None) -> list[Player]:
    """Those whom an empty seat waits on or, before the award, those available at `rank`."""
    if awarded := Qualification.objects.filter(season=season).first():
        [table] = tables_of([(season, regional)], {season.pk: awarded.window})
        level = pick(table, awarded.seats.filter(state=Seat.State.NEEDS_DRAW).count()).tied
    else:
        windows = windows_today([season], regional.championship.rules)
        [table] = tables_of([(season, regional)], windows)
        available = (row for row in table.window if row.player not in table.unavailable)
        level = tuple(row for row in available if str(row.rank) == rank)
    return list(Player.objects.filter(pk__in=[row.player for row in level]))


def level_seasons(standing: Standing, regionals: QuerySet[Final]) -> list[Season]:
    """The unawarded seasons of these regionals in which its player has that rank and points."""
    level = Standing.objects.filter(
        player=standing.player_id,
        rank=standing.rank,
        season__round=standing.season.round_id,
        season__region__in=regionals.values("region"),
        season__qualification=None,
    )
    rows = level.select_related("season__league__venue__region").order_by("season__league__name")
    return [each.season for each in rows if each.points == standing.points]
