"""What each cached page depends on. A key is empty where the page must not be cached."""

from typing import Any

from django.db import connection
from django.utils import timezone

from leagues.access import Reader
from pubpoker.accounts.models import User
from pubpoker.shared.sql import fetch

Key = tuple[Any, ...]

_BRAND = "(SELECT revision FROM branding_brand)"

_ROLES = """
    SELECT role, league_id FROM leagues_membership WHERE user_id = %(user)s
    UNION ALL
    SELECT 'manager', coalesce(region_id, '') FROM finals_manager WHERE user_id = %(user)s
    ORDER BY 1, 2
"""

# A table links to its league's other seasons, so the key covers them all. An offer can run out
# at any minute, and shows as such before the sweep has reached it. Someone who joins or leaves the
# roster may be a namesake, and so change another's label.
_SEASONS = f"""
    SELECT season.id, season.revision, league.visibility, league.money_visibility, {_BRAND},
        (
            SELECT count(*) FROM finals_offer
            WHERE league_id = league.id AND state = 'open' AND expires_at <= %(now)s
        ),
        (SELECT count(*) || ' ' || sum(id) FROM leagues_rosterentry WHERE league_id = league.id),
        (
            SELECT max(started_at) FROM live_tournament
            WHERE season_id = season.id AND published_at IS NULL
        )
    FROM leagues_season season JOIN leagues_league league ON league.id = season.league_id
    WHERE league.id = {{league}}
    ORDER BY season.id
"""  # noqa: S608
_OF_LEAGUE = _SEASONS.format(league="%(pk)s")
_OF_SEASON = _SEASONS.format(league="(SELECT league_id FROM leagues_season WHERE id = %(pk)s)")
_OF_GAME = _SEASONS.format(
    league="(SELECT s.league_id FROM leagues_game g JOIN leagues_season s ON s.id = g.season_id "
    "WHERE g.id = %(pk)s)"
)

# Their own leagues, and the home leagues of all who play there, which tell rivals' names apart.
_LEAGUES_OF_PLAYER = """
    SELECT league.id, league.visibility, league.money_visibility,
        (SELECT sum(revision) FROM leagues_season WHERE league_id = league.id),
        (SELECT count(*) FROM audit_auditentry WHERE scope = league.id)
    FROM leagues_league league
    WHERE league.id IN (
        SELECT league_id FROM leagues_rosterentry WHERE player_id = %(pk)s
        UNION
        SELECT player.home_league_id
        FROM leagues_rosterentry own
        JOIN leagues_rosterentry other ON other.league_id = own.league_id
        JOIN leagues_player player ON player.id = other.player_id
        WHERE own.player_id = %(pk)s
    )
    ORDER BY league.id
"""
_LATEST_OF_NO_LEAGUE = """(
    SELECT sum(id) FROM (
        SELECT id FROM audit_auditentry WHERE scope = '' ORDER BY at DESC, id DESC LIMIT 20
    ) latest
)"""
_PLAYER = f"""
    SELECT * FROM ({_LEAGUES_OF_PLAYER}) league, (
        SELECT offer.id AS offer, offer.state, offer.expires_at <= %(now)s,
            player.account_id IS NULL, player.account_id = %(user)s,
            {_BRAND}, {_LATEST_OF_NO_LEAGUE}
        FROM leagues_player player LEFT JOIN finals_offer offer ON offer.player_id = player.id
        WHERE player.id = %(pk)s
    ) player
    ORDER BY league.id, player.offer
"""  # noqa: S608

# Not just the last entry, as PostgreSQL may commit them out of order.
_LATEST_CHANGES = "SELECT id FROM audit_auditentry ORDER BY id DESC LIMIT 100"
# An import is audited as it starts, and then stored or undone in steps.
_UNDER_WAY = f"""
    SELECT {_BRAND}, count(*), max(started_at) FROM live_tournament WHERE published_at IS NULL
    UNION ALL
    SELECT NULL, count(*), max(claimed_at) FROM leagues_import WHERE state IN ('running', 'undoing')
"""  # noqa: S608


def roles_of(reader: Reader) -> Key:
    """What they organise, belong to or manage."""
    return fetch(_ROLES, user=reader.pk) if isinstance(reader, User) else ()


def league_cache_key(reader: Reader, pk: str, page: str = "") -> Key:
    return () if page else _for(reader, fetch(_OF_LEAGUE, pk=pk, now=_now()))


def season_cache_key(reader: Reader, pk: str, page: str = "") -> Key:
    return () if page else _for(reader, fetch(_OF_SEASON, pk=pk, now=_now()))


def game_cache_key(reader: Reader, pk: str) -> Key:
    """Its organisers also see requests and who made each change, which raise no revision."""
    return () if reader.is_authenticated else fetch(_OF_GAME, pk=pk, now=_now())


def player_cache_key(reader: Reader, pk: str, league: str = "") -> Key:
    """The audit trail covers honours and privacy, and its entries of no league the finals."""
    rows = fetch(_PLAYER, pk=pk, user=reader.pk or "", now=_now())
    if league and league not in {each for each, *_ in rows}:
        return ()
    return _for(reader, rows)


def site_cache_key(reader: Reader, q: str = "", page: str = "", day: str = "", **_: str) -> Key:
    """For a page that draws on every league. It changes with each audit entry."""
    if q or page or day not in ("", *"0123456"):
        return ()
    return _for(reader, (fetch(_LATEST_CHANGES), fetch(_UNDER_WAY)))


def _for(reader: Reader, page: Key) -> Key:
    """Readers share a copy only if all that decides their access is the same."""
    if not page or not isinstance(reader, User):
        return page
    return page, reader.is_head_office, reader.may_start_leagues, roles_of(reader)


def _now() -> object:
    return connection.ops.adapt_datetimefield_value(timezone.now())
