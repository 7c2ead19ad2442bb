"""Page cache keys, each from one small query. Empty if the league is not public."""

from functools import partial
from typing import Any

from django.db import connection

from leagues.models import League

# Every visit runs one of these and little else, and building it with the ORM costs more than
# running it. A table links to its league's other seasons, so the key covers them all.
_SEASONS = """
    SELECT season.id, season.revision, (SELECT revision FROM branding_brand)
    FROM leagues_season season JOIN leagues_league league ON league.id = season.league_id
    WHERE league.visibility <> %s AND league.id = {}
    ORDER BY season.id
"""


def _read(league: str, pk: str) -> tuple[Any, ...]:
    """`league` is the SQL that gives a league's id from `pk`."""
    with connection.cursor() as cursor:
        cursor.execute(_SEASONS.format(league), [League.Visibility.MEMBERS.value, pk])
        return tuple(cursor.fetchall())


league_cache_key = partial(_read, "%s")
season_cache_key = partial(_read, "(SELECT league_id FROM leagues_season WHERE id = %s)")
game_cache_key = partial(
    _read,
    "(SELECT s.league_id FROM leagues_game g JOIN leagues_season s ON s.id = g.season_id "
    "WHERE g.id = %s)",
)
