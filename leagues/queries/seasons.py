"""A season's table and its weeks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count
from django.utils import timezone

from leagues.models import Game, League, Placing, Season, Standing, Week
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


@dataclass(frozen=True)
class WeekRow:
    week: Week
    game: Game | None
    """The one that fills the week."""
    winners: list[str]
    set_aside: list[Game]
    """Late and withdrawn games."""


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
    scored = Placing.objects.filter(game__season=season, game__status=GameStatus.PUBLISHED)
    by_player: defaultdict[str, list[Placing]] = defaultdict(list)
    for placing in scored.select_related("game", "entry").order_by("game__played_on"):
        if placing.entry:
            by_player[placing.entry.player_id].append(placing)
    rows = standings(season)
    ranks = [row.rank for row in rows]

    def table_row(standing: Standing) -> TableRow:
        placings = by_player[standing.player_id]
        in_week = {placing.game.week_id: placing for placing in placings}
        cells = [in_week.get(week.pk) for week in columns]
        return TableRow(standing, placings, cells, ranks.count(standing.rank) > 1)

    return [table_row(standing) for standing in rows]


def week_rows(season: Season) -> list[WeekRow]:
    games: defaultdict[str | None, list[Game]] = defaultdict(list)
    for counted in season.games.annotate(players=Count("placings")).order_by("played_on"):
        games[counted.week_id].append(counted)
    winners: defaultdict[str, list[str]] = defaultdict(list)
    firsts = Placing.objects.filter(game__season=season, place=1, entry__isnull=False)
    for game_id, name in firsts.values_list("game", "entry__player__name"):
        winners[game_id].append(name)

    def week_row(week: Week) -> WeekRow:
        game = next((each for each in games[week.pk] if each.status in OCCUPYING), None)
        others = [each for each in games[week.pk] if each is not game]
        return WeekRow(week, game, winners[game.pk] if game else [], others)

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
