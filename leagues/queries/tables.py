"""All that a season's page shows of its games, weeks and standings, in four queries."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from leagues.models import Game, Placing, Player, Season, Standing, Week
from leagues.queries.names import page_labels
from leagues.queries.players import guests_of
from leagues.queries.seasons import SeasonProgress, progress, standings
from leagues.rules.games import OCCUPYING, GameStatus
from leagues.rules.weeks import WeekState
from pubpoker.shared.prepared import Given, Prepared
from scoring.scheme import Feature

FORM_GAMES = 5
PODIUM = 3


FIRST_FIELD = 10
"""What to expect of a season with no games yet."""


DROPPED = "Dropped"
"""The heading that marks points which are not among a player's best games."""

_GAMES = Prepared(Game.objects.filter(season=Given("season")).reverse())
_WEEKS = Prepared(Week.objects.filter(season=Given("season")))
_PLACES = Prepared(
    Placing.objects.filter(game__season=Given("season")).values_list(
        "game", "entry__player", "place"
    )
)


class RecentResult(NamedTuple):
    """One player's part in one game."""

    played: bool
    place: int | None = None
    """Some games place only their survivors, and some old records only kept points."""

    @property
    def podium(self) -> bool:
        return self.place is not None and self.place <= PODIUM


@dataclass(frozen=True)
class GameRow:
    game: Game
    places: dict[str, int | None]
    unnamed: list[int | None]
    """The places of those whose names nobody knows."""
    winners: list[str]

    @property
    def players(self) -> int:
        return len(self.places) + len(self.unnamed)

    @property
    def counts(self) -> bool:
        return self.game.status == GameStatus.PUBLISHED and self.game.ranked

    def finish_of(self, player: str) -> RecentResult:
        return RecentResult(player in self.places, self.places.get(player))


@dataclass(frozen=True)
class WeekRow:
    week: Week
    filled_by: GameRow | None
    set_aside: list[GameRow]
    """Late and withdrawn games."""


class WeekLine(NamedTuple):
    """A line in the list of weeks."""

    week: Week
    state: WeekState
    filled_by: GameRow | None
    set_aside: list[GameRow]
    is_whole_week: bool
    """It stands for all of its week's games, as they are alike."""


@dataclass(frozen=True)
class TableRow:
    standing: Standing
    shares_rank: bool
    climb: int | None
    """Places gained on the latest date. None for someone who was not in the table before it."""
    form: tuple[RecentResult, ...]
    """In the season's last few games, oldest first."""

    @property
    def player(self) -> Player:
        return self.standing.player


class SeasonPage:
    """The data of a season's page. Each part is queried on first use."""

    def __init__(self, season: Season) -> None:
        self.season = season

    @cached_property
    def games(self) -> list[GameRow]:
        """Newest first, whatever their status."""
        named: defaultdict[str, dict[str, int | None]] = defaultdict(dict)
        unnamed: defaultdict[str, list[int | None]] = defaultdict(list)
        for game, player, place in _PLACES.all(season=self.season.pk):
            if player:
                named[game][player] = place
            else:
                unnamed[game].append(place)
        labels = page_labels(self.season.league)

        def row(game: Game) -> GameRow:
            places = named[game.pk]
            winners = [labels[player] for player, place in places.items() if place == 1]
            return GameRow(game, places, unnamed[game.pk], winners)

        return [row(game) for game in _GAMES.of(season=self.season)]

    @cached_property
    def counted(self) -> list[GameRow]:
        """The games behind the standings, newest first."""
        return [row for row in self.games if row.counts]

    @cached_property
    def rows(self) -> list[TableRow]:
        table = standings(self.season)
        ranks = Counter(each.rank for each in table)
        recent = self.counted[:FORM_GAMES][::-1]
        # After the first date everyone is new, which is no news.
        newcomer = None if any(each.previous_rank for each in table) else 0
        return [
            TableRow(
                each,
                ranks[each.rank] > 1,
                each.previous_rank - each.rank if each.previous_rank else newcomer,
                tuple(game.finish_of(each.player_id) for game in recent),
            )
            for each in table
        ]

    @cached_property
    def guests(self) -> set[str]:
        if Feature.GUESTS not in self.season.book.features:
            return set()
        return guests_of(self.season)

    @cached_property
    def weeks(self) -> list[WeekRow]:
        if self.season.book.weekly is None:
            return []
        by_week: defaultdict[str | None, list[GameRow]] = defaultdict(list)
        for row in self.games:
            by_week[row.game.week_id].append(row)
        rows = (_week_row(week, by_week[week.pk]) for week in _WEEKS.of(season=self.season))
        return sorted(rows, key=_as_played)

    @property
    def week_lines(self) -> Iterator[WeekLine]:
        for _, group in groupby(self.weeks, key=lambda row: row.week.number):
            rows = list(group)
            is_empty = not any(row.filled_by or row.set_aside for row in rows)
            if is_empty and len({(r.week.state, r.week.note, r.week.deadline) for r in rows}) == 1:
                del rows[1:]
            for row in rows:
                week = row.week
                yield WeekLine(week, week.state, row.filled_by, row.set_aside, len(rows) == 1)

    @cached_property
    def progress(self) -> SeasonProgress | None:
        return progress(self.season, [row.week for row in self.weeks])

    @property
    def usual_field(self) -> int:
        """The average of the last few games."""
        fields = [row.players for row in self.counted[:FORM_GAMES]] or [FIRST_FIELD]
        return max(round(fmean(fields)), self.season.book.parameters.min_players)

    def row_of(self, player: str) -> TableRow | None:
        return next((row for row in self.rows if row.standing.player_id == player), None)


def _as_played(row: WeekRow) -> tuple[int, date, int]:
    """A week's results may have been sent in any order."""
    game = row.filled_by.game if row.filled_by else None
    return row.week.number, *((game.played_on, game.number) if game else (date.max, 0))


def _week_row(week: Week, games: Sequence[GameRow]) -> WeekRow:
    filling = next((row for row in games if row.game.status in OCCUPYING), None)
    return WeekRow(week, filling, [row for row in games if row is not filling])
