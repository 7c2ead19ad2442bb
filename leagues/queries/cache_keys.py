"""Page cache keys, each from one small query. Empty if the league is not public."""

from typing import Any

from django.db import connection

from leagues.models import League

# Every visit runs one of these and little else, and building it with the ORM costs more than
# running it. A table links to its league's other seasons, so the key covers them all.
_SEASONS = """
    SELECT season.id, season.revision
    FROM leagues_season season JOIN leagues_league league ON league.id = season.league_id
    WHERE league.visibility <> %s AND league.id = {}
    ORDER BY season.id
"""
_BY_LEAGUE = _SEASONS.format("%s")
_BY_SEASON = _SEASONS.format("(SELECT league_id FROM leagues_season WHERE id = %s)")
_BY_GAME = _SEASONS.format(
    "(SELECT s.league_id FROM leagues_game g JOIN leagues_season s ON s.id = g.season_id "
    "WHERE g.id = %s)"
)

CacheKey = tuple[Any, ...]


def league_cache_key(pk: str) -> CacheKey:
    return _read(_BY_LEAGUE, pk)


def season_cache_key(pk: str) -> CacheKey:
    return _read(_BY_SEASON, pk)


def game_cache_key(pk: str) -> CacheKey:
    return _read(_BY_GAME, pk)


def _read(sql: str, pk: str) -> CacheKey:
    with connection.cursor() as cursor:
        cursor.execute(sql, [League.Visibility.MEMBERS.value, pk])
        return tuple(cursor.fetchall())
