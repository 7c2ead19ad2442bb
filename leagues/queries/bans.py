"""Suspensions and bars, as entry and the finals need them."""

from datetime import date

from django.db.models import Q

from leagues.models import League, Placing, Player, Sanction, Season
from leagues.rules.bans import Ban, SeasonBans, kept_out
from leagues.rules.games import OCCUPYING


def bans(since: date, league: League | None = None) -> list[Ban]:
    """All that have not ended before that day, or only those that can matter in one league."""
    rows = Sanction.objects.filter(Q(ends_on=None) | Q(ends_on__gte=since), lifted_at=None)
    erased = Player.objects.filter(erased_on__isnull=False, merged_into=None)
    if league:
        erased = erased.filter(roster_entries__league=league)
        extended = Q(everywhere_from__isnull=False, player__roster_entries__league=league)
        rows = rows.filter(Q(league=league) | extended).distinct()
    gone = erased.order_by().values_list("pk", "home_league", "erased_on")
    return [
        *(row.as_ban() for row in rows.exclude(kind=Sanction.Kind.WARNING)),
        # Someone who has been erased is given no more games or seats, just as if barred.
        *(Ban(player, home, on, everywhere_from=on) for player, home, on in gone if on),
    ]


def unavailable(league: League, on: date) -> set[str]:
    """The ids of the players who cannot be entered in a league's game on that day."""
    return kept_out(bans(on, league), on, league.pk, pub=league.feeds_finals)


def season_bans(season: Season) -> SeasonBans:
    league = season.league
    found = bans(season.starts_on, league)
    played = Placing.objects.filter(
        game__season=season,
        game__status__in=OCCUPYING,
        entry__player__in=[ban.player for ban in found],
    ).values_list("entry__player", "game__played_on", "game__number")
    return SeasonBans(league.pk, league.feeds_finals, tuple(found), frozenset(played))
