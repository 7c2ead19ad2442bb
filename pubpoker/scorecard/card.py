"""What checked games come to. Its fields are those of `score --json`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from datetime import date
from decimal import Decimal
from itertools import groupby

from leagues.rules.sums import Difference, Sums
from pubpoker.scorecard.findings import SeasonFindings
from scoring.books import Book
from scoring.house.pot import score_night
from scoring.knockouts import knockout_counts
from scoring.money import balance, in_name_order
from scoring.results import Result, ScoredGame, ScoredStanding
from scoring.scheme import Feature


@dataclass(frozen=True)
class Term:
    label: str
    points: Decimal


@dataclass(frozen=True)
class Placing:
    name: str | None
    place: int | None
    points: Decimal
    knocked_out_by: str | None
    chips: int | None
    hands: tuple[str, ...]
    dropped: bool
    rebuys: int
    addons: int
    knockouts: Decimal | int
    bonus: Decimal
    spent_pence: int
    won_pence: int
    parts: list[Term]


@dataclass(frozen=True)
class GameMoney:
    in_pence: int
    out_pence: int
    pool_pence: int
    season_pot_pence: int
    difference_pence: int


@dataclass(frozen=True)
class Game:
    played_on: date | None
    number: int | None
    placings: list[Placing]
    dead_chips: int
    unranked_because: str | None
    weight: Decimal
    title: str
    money: GameMoney | None


@dataclass(frozen=True)
class Total:
    rank: int
    name: str
    points: Decimal
    played: int
    chips: int
    ranked_on: Decimal | None
    spent_pence: int
    won_pence: int
    tie_note: str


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


def score_season(findings: SeasonFindings, book: Book) -> Scorecard:
    """Players who are level, in a game or in the table, come in name order."""
    results, spelling = [in_name_order(each, str) for each in findings.results], findings.spelling
    season = book.score_season(results)
    games = [_game(*each, book, spelling) for each in zip(results, season.games, strict=True)]
    standings = sorted(season.standings, key=lambda each: (each.rank, each.player))
    totals = [_total(each, spelling) for each in standings]
    return Scorecard(games, list(_nights(findings, book)), totals)


def differences(findings: SeasonFindings, book: Book) -> list[Difference]:
    """Where the files' own points and totals are not ours."""
    if not findings.proposal.has_figures:
        return []
    sums, scored = Sums(findings.proposal, {}), book.score_season(findings.results).games
    for game, result, scores in zip(findings.proposal.games, findings.results, scored, strict=True):
        sums.add(game, result, scores, book.best_games)
    return sums.differences()


def _game(result: Result, game: ScoredGame, book: Book, spelling: Mapping[str, str]) -> Game:
    rows = zip(result.finishes, game.scores, knockout_counts(result), strict=True)
    placings = [
        Placing(
            spelling.get(finish.player or ""),
            finish.place,
            score.points,
            spelling.get(finish.knocked_out_by or ""),
            finish.chips,
            finish.hands,
            score.dropped,
            finish.rebuys,
            finish.addons,
            knockouts,
            finish.bonus,
            score.spent_pence,
            score.won_pence,
            [Term(part.label, part.points) for part in score.parts],
        )
        for finish, score, knockouts in rows
    ]
    return Game(
        result.played_on,
        result.number,
        placings,
        result.dead_chips,
        game.unranked_because or None,
        result.weight,
        result.title,
        _money(result, book),
    )


def _money(result: Result, book: Book) -> GameMoney | None:
    if Feature.MONEY not in book.features:
        return None
    game = balance(result, book.money)
    return GameMoney(*(getattr(game, each.name) for each in fields(GameMoney)))


def _total(row: ScoredStanding, spelling: Mapping[str, str]) -> Total:
    return Total(
        row.rank,
        spelling[row.player],
        row.points,
        row.played,
        row.chips,
        row.ranked_on,
        row.spent_pence,
        row.won_pence,
        row.tie_note,
    )


def _nights(findings: SeasonFindings, book: Book) -> Iterator[NightResult]:
    if book.nights is None:
        return
    for played_on, games in groupby(findings.results, key=lambda each: each.played_on):
        night = score_night(list(games), book.nights, name_of=str)  # A key sorts as its name.
        players = [
            Payout(**vars(_total(row.standing, findings.spelling)), pence=row.pence)
            for row in night.rows
        ]
        yield NightResult(played_on, night.pot_pence, players)
