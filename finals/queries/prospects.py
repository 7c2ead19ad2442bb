"""Each player's chances of a seat, before a season's seats are awarded."""

import calendar
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.db.models import Max, Min

from finals.queries.league_seats import QualifyingLine
from finals.rules.gains import Extremes, most_gained
from finals.rules.prospects import (
    Advice,
    NextGame,
    RemainingSeason,
    Scores,
    Verdict,
    advise,
    largest_field,
)
from finals.rules.qualifying import RankedPlayer
from leagues.models import Placing, Season
from leagues.queries.games import read_games
from leagues.queries.qualifying import can_be_filled
from leagues.queries.tables import SeasonPage, TableRow, WeekRow
from leagues.rules.games import GameStatus
from leagues.rules.weeks import WEEK, WeekState, monday_of
from pubpoker.shared.phrases import day
from scoring.scheme import Feature


@dataclass(frozen=True)
class Prospect:
    row: TableRow
    verdict: Verdict
    advice: Advice


class SeasonProspects:
    """It depends on the season and on which week it is, and never on the time of day."""

    def __init__(self, table: SeasonPage, line: QualifyingLine, players: int | None = None) -> None:
        """`players` is the next game's field, if not the usual one."""
        self.table, self.season = table, table.season
        self.players = players or table.usual_field
        self.largest_field = max(largest_field([row.players for row in table.games]), self.players)
        standings = [row.standing for row in table.rows]
        self._whole = [RankedPlayer(each.player_id, each.rank, each.points) for each in standings]
        barred = line.barred
        short = {player for player, mark in line.marks.items() if mark == "short"}
        passed_over = short.union(barred)
        book, places = self.season.book, self.season.qualifying_places
        games, late = sum(map(_can_be_filled, table.weeks)), list(self._late())
        rule = self.season.qualifying_rule
        self.most_places = rule.seats(len(standings) + (games + len(late)) * self.largest_field)
        self.has_extras = Feature.BONUSES in book.features
        self.extremes = _extremes(self.season) if self.has_extras else Extremes()
        self.remaining = RemainingSeason(
            [row for row in self._whole if row.player not in passed_over],
            places,
            line.last_reserve,
            games=games,
            scores=most_gained(book, self.largest_field, self.extremes, places),
            any_bonus=book.allows_any_bonus and games > 0,
            late=late,
            unavailable=[
                row for row in self._whole if row.player in barred and row.player not in short
            ],
            skipped=[row for row in self._whole if row.player in short],
            extra_places=self.most_places - places,
            games_needed={
                each.player_id: rule.min_games - each.played
                for each in standings
                if not rule.is_eligible(each.played)
            },
            games_short=max(so_far.min_games - so_far.games, 0)
            if (so_far := table.progress)
            else 0,
        )
        self.verdicts = {row.player: self.remaining.verdict(row) for row in self._whole}

    @cached_property
    def next_game(self) -> NextGame | None:
        """This week's or a later one or, failing those, one whose result has yet to be sent."""
        waiting = [row.week for row in self.table.weeks if _awaits_a_game(row)]
        if not waiting or not self.season.league.is_active:
            return None
        monday = monday_of(self.season.today)
        week = next((each for each in waiting if each.starts_on >= monday), waiting[0])
        played = [row.game.played_on for row in self.table.counted if row.game.played_on >= monday]
        night = week.night(self.season.league.plays_on)
        is_next = week.monday == monday or (bool(played) and week.monday == monday + WEEK)
        if night is None or week.starts_on < monday or night in played:
            when = f"in week {week.number}"
        elif is_next:
            when = f"on {calendar.day_name[night.weekday()]}"
        else:
            when = f"on {day(night, year=False)}"
        results = sum(_can_be_filled(r) for r in self.table.weeks if r.week.number <= week.number)
        scores = self.season.book.points_by_place(self.players)
        return NextGame(when, scores, is_next, results, self.has_extras)

    @cached_property
    def _rows(self) -> dict[str, tuple[TableRow, RankedPlayer]]:
        pairs = zip(self.table.rows, self._whole, strict=True)
        return {row.player: (shown, row) for shown, row in pairs}

    def prospect_of(self, player: str) -> Prospect:
        (shown, row), verdict = self._rows[player], self.verdicts[player]
        return Prospect(shown, verdict, advise(self.remaining, row, verdict, self.next_game))

    def _late(self) -> Iterator[list[Scores]]:
        """Any of a week's late results can be reinstated as any game that it has lost."""
        for _, group in groupby(self.table.weeks, key=lambda row: row.week.number):
            rows = list(group)
            late = [
                each for r in rows for each in r.set_aside if each.game.status == GameStatus.LATE
            ]
            lost = sum(not (row.filled_by or _can_be_filled(row)) for row in rows)
            for _ in range(min(lost, len(late))):
                yield [self._late_points[each.game.pk] for each in late]

    @cached_property
    def _late_points(self) -> dict[str, Scores]:
        """By game."""
        late = read_games(self.season.games.filter(status=GameStatus.LATE))
        alone = {game.pk: self.season.book.score_season([game.result]) for game in late}
        return {
            pk: {row.player: row.points for row in each.standings} for pk, each in alone.items()
        }


def prospects_of(
    table: SeasonPage, line: QualifyingLine | None, players: int | None = None
) -> SeasonProspects | None:
    """None unless the season has seats at a regional that are still to be awarded."""
    if line is None or line.awarded or not table.season.round_id:
        return None
    if line.regional and line.regional.is_closed:
        return None
    return SeasonProspects(table, line, players)


def _extremes(season: Season) -> Extremes:
    placings = Placing.objects.filter(game__season=season)
    seen = placings.exclude(game__status=GameStatus.WITHDRAWN).aggregate(
        most=Max("bonus", default=0),
        least=Min("bonus", default=0),
        weight=Max("game__weight", default=1),
    )
    set_bonus = season.book.set_bonus
    usual = Extremes(bonus=set_bonus[0]) if set_bonus else Extremes()
    return Extremes(
        bonus=max(usual.bonus, seen["most"]),
        penalty=max(usual.penalty, -seen["least"]),
        weight=max(usual.weight, seen["weight"]),
    )


def _can_be_filled(row: WeekRow) -> bool:
    return can_be_filled(row.week)


def _awaits_a_game(row: WeekRow) -> bool:
    return row.week.state in (WeekState.OPEN, WeekState.UPCOMING) and not row.filled_by
