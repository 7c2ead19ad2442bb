"""Rosters, who is a guest, who is suspended or barred, and a player's own games."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import date, timedelta
from typing import TypedDict

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.db.models.functions import Lower
from django_stubs_ext import WithAnnotations

from leagues.access import Reader, open_to
from leagues.models import League, Placing, Player, RosterEntry, Sanction, Season, Standing
from leagues.rules.games import OCCUPYING, GameStatus
from leagues.rules.people import Ban, SeasonBans, kept_out
from pubpoker.shared.prepared import Given, Prepared

REGULARS_LOOK_BACK = timedelta(weeks=12)
_BANNING = (Sanction.Kind.SUSPENSION, Sanction.Kind.BAR)
_BANS = (
    Sanction.objects.filter(Q(ends_on=None) | Q(ends_on__gte=Given("since")))
    .filter(lifted_at=None, kind__in=_BANNING)
    .order_by()
    .values_list(*(field.name for field in fields(Ban)))
)
_ERASED = (
    Player.objects.filter(erased_on__isnull=False, merged_into=None)
    .order_by()
    .values_list("pk", "home_league", "erased_on")
)
# Not a join, for which SQLite reads every league's roster.
_ON_ROSTER = Exists(RosterEntry.objects.filter(league=Given("league"), player=OuterRef("player")))
_EVERYWHERE = Prepared(_BANS), Prepared(_ERASED)
_IN_A_LEAGUE = (
    Prepared(
        _BANS.filter(Q(league=Given("league")) | Q(_ON_ROSTER, everywhere_from__isnull=False))
    ),
    Prepared(_ERASED.filter(roster_entries__league=Given("league"))),
)


class GameCounts(TypedDict):
    games: int
    recent_games: int
    last_played: date | None


@dataclass(frozen=True)
class SeasonRecord:
    standing: Standing
    placings: list[Placing]


def players_or_duplicates(reader: Reader) -> QuerySet[Player]:
    """The players whom this reader may open, and those that were merged into them."""
    visible = RosterEntry.objects.filter(league__in=open_to(reader)).values("player")
    return Player.objects.filter(Q(pk__in=visible) | Q(merged_into__in=visible))


def successors(ids: Iterable[str | None]) -> dict[str, str]:
    """Each of these ids that belongs to a merged player → the player they were merged into."""
    players = Player.objects.filter(pk__in=set(ids)).order_by().values_list("pk", "merged_into")
    return {player: successor for player, successor in players if successor}


def current_id(player: str) -> str:
    return successors([player]).get(player, player)


def roster(league: League) -> QuerySet[WithAnnotations[RosterEntry, GameCounts]]:
    """In name order."""
    published = Q(placings__game__status=GameStatus.PUBLISHED)
    recent = Q(placings__game__played_on__gte=league.today - REGULARS_LOOK_BACK)
    return (
        league.roster.select_related("player")
        .annotate(
            games=Count("placings", filter=published),
            recent_games=Count("placings", filter=published & recent),
            last_played=Max("placings__game__played_on", filter=published),
        )
        .order_by(Lower("player__name"), "pk")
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


def leagues_of(*players: Player) -> set[str]:
    entries = RosterEntry.objects.filter(player__in=players)
    return {*entries.values_list("league", flat=True), *(each.home_league_id for each in players)}


def sole_league(*players: Player) -> League | None:
    """The league that these players belong to, if none of them belongs to another."""
    return players[0].home_league if len(leagues_of(*players)) == 1 else None


def guests_by_season(seasons: Collection[Season]) -> dict[str, set[str]]:
    """Players' ids, by season id."""
    rosters: defaultdict[str, list[RosterEntry]] = defaultdict(list)
    ever = RosterEntry.objects.filter(Q(guest=True) | ~Q(guest_in={}))
    for entry in ever.filter(league__in={season.league_id for season in seasons}):
        rosters[entry.league_id].append(entry)
    return {
        season.pk: {e.player_id for e in rosters[season.league_id] if e.is_guest_in(season.pk)}
        for season in seasons
    }


def guests_of(season: Season) -> set[str]:
    return guests_by_season([season])[season.pk]


def past_status(entries: Sequence[RosterEntry], *, guest: bool) -> dict[str, bool]:
    """The `guest_in` that leaves finished seasons as they are, once `guest` is the status.

    Several entries are being merged. Those that played in a season speak for it.
    """
    ended = [each.pk for each in entries[0].league.seasons.all() if each.has_ended]
    played = {each: set(each.placings.values_list("game__season", flat=True)) for each in entries}
    status = {}
    for season in ended:
        present = [each for each in entries if season in played[each]] or entries
        status[season] = all(each.is_guest_in(season) for each in present)
    return {season: was for season, was in status.items() if was != guest}


def bans(since: date, league: League | None = None) -> list[Ban]:
    """All that have not ended before that day, or only those that can matter in one league."""
    queries = _IN_A_LEAGUE if league else _EVERYWHERE
    terms, gone = (each.all(since=since, league=league and league.pk) for each in queries)
    return [
        *(Ban(*row) for row in terms),
        # Someone who has been erased is given no more games or seats, just as if barred.
        *(Ban(player, home, on, everywhere_from=on) for player, home, on in gone if on),
    ]


def unavailable(league: League, on: date) -> set[str]:
    """The ids of the players who cannot be entered in a league's game on that day."""
    return kept_out(bans(on, league), on, league.pk, pub=league.feeds_finals)


def season_bans(season: Season) -> SeasonBans:
    league = season.league
    found = bans(season.starts_on, league)
    if not found:
        return SeasonBans(league.pk, league.feeds_finals)
    played = Placing.objects.filter(
        game__season=season,
        game__status__in=OCCUPYING,
        entry__player__in=[ban.player for ban in found],
    ).values_list("entry__player", "game__played_on", "game__number")
    return SeasonBans(league.pk, league.feeds_finals, tuple(found), frozenset(played))
