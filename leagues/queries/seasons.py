"""A season's table and its weeks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count
from django.utils import timezone

from leagues.models import Game, League, Placing, Season, Standing, Week
from leagues.queries.names import labels_in
from leagues.rules.games import OCCUPYING, GameStatus
from leagues.rules.weeks import WeekState
from leagues.sheets.names import name_key


@dataclass(frozen=True)
class TableRow:
    standing: Standing
    placings: list[Placing]
    """The games behind the total, in date order."""
    by_week: list[Placing | None]
    shares_rank: bool
    guest: bool


@dataclass(frozen=True)
class WeekRow:
    week: Week
    filled_by: "GameRow | None"
    set_aside: list[Game]
    """Late and withdrawn games."""


@dataclass(frozen=True)
class GameRow:
    game: Game
    """With `players`, the size of its field."""
    winners: list[str]


@dataclass(frozen=True)
class Progress:
    games: int
    min_games: int
    unsettled: int

    @property
    def final(self) -> bool:
        return not self.unsettled

    @property
    def short(self) -> bool:
        """It can no longer reach the games that its seats need."""
        return self.games + self.unsettled < self.min_games


def current_season(league: League) -> Season | None:
    """The latest to have started or, failing that, the first to come."""
    seasons = league.seasons.select_related("round")
    started = seasons.filter(starts_on__lte=timezone.localdate())
    return started.first() or seasons.last()


def standings(season: Season) -> list[Standing]:
    """Those who share a rank are listed in name order."""
    rows = season.standings.select_related("player")
    return sorted(rows, key=lambda row: (row.rank, name_key(row.player.name)))


def table(season: Season, columns: Sequence[Week]) -> list[TableRow]:
    published = Placing.objects.filter(game__season=season, game__status=GameStatus.PUBLISHED)
    scored = published.filter(game__unranked_because="").select_related("game", "entry")
    by_player: defaultdict[str, list[Placing]] = defaultdict(list)
    for placing in scored.order_by("game__played_on", "game__number"):
        if placing.entry:
            by_player[placing.entry.player_id].append(placing)
    rows = standings(season)
    ranks = Counter(row.rank for row in rows)

    def table_row(standing: Standing) -> TableRow:
        placings = by_player[standing.player_id]
        in_week = {placing.game.week_id: placing for placing in placings}
        cells = [in_week.get(week.pk) for week in columns]
        guest = any(placing.entry and placing.entry.guest for placing in placings)
        return TableRow(standing, placings, cells, ranks[standing.rank] > 1, guest)

    return [table_row(standing) for standing in rows]


def game_rows(season: Season) -> list[GameRow]:
    """Every game, newest first, whatever its status."""
    winners: defaultdict[str, list[str]] = defaultdict(list)
    firsts = Placing.objects.filter(game__season=season, place=1, entry__isnull=False)
    won = list(firsts.values_list("game", "entry__player"))
    labels = labels_in(season.league)
    for game_id, player in won:
        winners[game_id].append(labels[player])
    games = season.games.annotate(players=Count("placings")).order_by("-played_on", "-number")
    return [GameRow(game, winners[game.pk]) for game in games]


def week_rows(season: Season, games: Sequence[GameRow]) -> list[WeekRow]:
    def week_row(week: Week) -> WeekRow:
        own = [row for row in games if row.game.week_id == week.pk]
        filling = next((row for row in own if row.game.status in OCCUPYING), None)
        return WeekRow(week, filling, [row.game for row in own if row is not filling])

    return [week_row(week) for week in season.weeks.all()]


def progress(season: Season, weeks: Sequence[Week]) -> Progress | None:
    """None for a season with no set weeks."""
    if season.book.weekly is None:
        return None
    states = [week.state for week in weeks]
    return Progress(
        games=states.count(WeekState.PUBLISHED),
        min_games=season.book.weekly.min_games,
        unsettled=states.count(WeekState.OPEN) + states.count(WeekState.UPCOMING),
    )
