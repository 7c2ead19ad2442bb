"""What a reader's first screen says of each league that they follow."""

from dataclasses import dataclass
from datetime import date

from leagues.following.queries import Followed
from leagues.models import League, Player, Season
from leagues.queries.seasons import season_before, season_in_play, seasons_of
from leagues.queries.tables import GameRow, RecentResult, SeasonPage, TableRow
from leagues.stats.queries.schedule import next_games


@dataclass(frozen=True)
class MySeason:
    table: SeasonPage
    row: TableRow | None
    """The reader's, if they are in the standings."""


@dataclass(frozen=True)
class MyLeague:
    league: League
    player: Player | None
    current: MySeason | None
    previous: MySeason | None
    last_game: GameRow | None
    next_game: date | None

    @property
    def last_finish(self) -> RecentResult | None:
        if self.last_game and self.player:
            return self.last_game.finish_of(self.player.pk)
        return None


def my_leagues(followed: list[Followed]) -> list[MyLeague]:
    dates = next_games([each.league.pk for each in followed])
    return [_my_league(each, dates.get(each.league.pk)) for each in followed]


def _my_league(followed: Followed, next_game: date | None) -> MyLeague:
    league, player = followed.league, followed.player
    seasons = seasons_of(league)
    season = season_in_play(seasons, league.today)
    before = season_before(season, seasons) if season else None
    current, previous = (_mine(each, player) if each else None for each in (season, before))
    games = (game for each in (current, previous) if each for game in each.table.counted)
    return MyLeague(league, player, current, previous, next(games, None), next_game)


def _mine(season: Season, player: Player | None) -> MySeason:
    table = SeasonPage(season)
    return MySeason(table, table.row_of(player.pk) if player else None)
