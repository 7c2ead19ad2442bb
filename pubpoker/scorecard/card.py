"""What checked games come to. Its fields are those of `score --json`."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby

from pubpoker.scorecard.findings import Findings
from scoring.books import Book
from scoring.house.pot import score_night
from scoring.results import Result, ScoredGame, Standing


@dataclass(frozen=True)
class Placing:
    name: str | None
    place: int | None
    points: Decimal
    knocked_out_by: str | None
    chips: int | None
    hands: tuple[str, ...]
    dropped: bool


@dataclass(frozen=True)
class Game:
    played_on: date | None
    number: int | None
    placings: list[Placing]
    dead_chips: int
    unranked_because: str | None


@dataclass(frozen=True)
class Total:
    rank: int
    name: str
    points: Decimal
    played: int
    chips: int


@dataclass(frozen=True)
class Payout(Total):
    pence: int


@dataclass(frozen=True)
class NightResult:
    played_on: date | None
    pot_pence: int
    players: list[Payout]


@dataclass(frozen=True)
class Scorecard:
    games: list[Game]
    nights: list[NightResult]
    standings: list[Total]


def score_season(findings: Findings, book: Book) -> Scorecard:
    """Players who are level, in a game or in the table, come in name order."""
    results, spelling = findings.results, findings.spelling
    season = book.score_season(results)
    games = [_game(*each, spelling) for each in zip(results, season.games, strict=True)]
    standings = sorted(season.standings, key=lambda each: (each.rank, each.player))
    totals = [_total(each, spelling) for each in standings]
    return Scorecard(games, list(_nights(findings, book)), totals)


def _game(result: Result, game: ScoredGame, spelling: Mapping[str, str]) -> Game:
    pairs = sorted(
        zip(result.finishes, game.scores, strict=True),
        key=lambda pair: (pair[0].place or math.inf, pair[0].player is None, pair[0].player),
    )
    placings = [
        Placing(
            spelling.get(finish.player or ""),
            finish.place,
            score.points,
            spelling.get(finish.knocked_out_by or ""),
            finish.chips,
            finish.hands,
            score.dropped,
        )
        for finish, score in pairs
    ]
    reason = game.unranked_because or None
    return Game(result.played_on, result.number, placings, result.dead_chips, reason)


def _total(row: Standing, spelling: Mapping[str, str]) -> Total:
    return Total(row.rank, spelling[row.player], row.points, row.played, row.chips)


def _nights(findings: Findings, book: Book) -> Iterator[NightResult]:
    if book.nights is None:
        return
    for played_on, games in groupby(findings.results, key=lambda each: each.played_on):
        night = score_night(list(games), book.nights, name_of=str)  # A key sorts as its name.
        players = [
            Payout(**vars(_total(row.standing, findings.spelling)), pence=row.pence)
            for row in night.rows
        ]
        yield NightResult(played_on, night.pot_pence, players)
