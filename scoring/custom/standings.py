"""A season's games, with the worst dropped, ranked in the way that the league chose."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from scoring.custom.parameters import CustomParameters, TieBreakName
from scoring.custom.points import score_game
from scoring.ranking import PRECISION, Measure, countback, rank
from scoring.results import Result, ScoredGame, ScoredSeason, Tally, played_order
from scoring.tallies import tallied

LABELS: dict[TieBreakName, str] = {
    "points": "points",
    "average": "average points",
    "wins": "wins",
    "winnings": "winnings",
    "profit": "profit",
    "knockouts": "knockouts",
    "played": "games played",
    "countback": "countback",
}
_FIGURES: dict[TieBreakName, Callable[[Tally], Decimal | int]] = {
    "points": lambda tally: tally.points,
    "average": lambda tally: tally.points / tally.counted,
    "wins": lambda tally: tally.places.get(1, 0),
    "winnings": lambda tally: tally.won_pence,
    "profit": lambda tally: tally.won_pence - tally.spent_pence,
    "knockouts": lambda tally: tally.knockouts,
    "played": lambda tally: tally.played,
}
_MONEY = ("winnings", "profit")


def score_season(
    games: Sequence[Result], parameters: CustomParameters, earlier: Mapping[str, Tally]
) -> ScoredSeason:
    scored = [score_game(result, parameters)[0] for result in games]
    if parameters.best:
        scored = _keeping_best(games, scored, parameters.best)
    tallies = tallied(earlier, games, scored)
    by = None if parameters.rank_by == "points" else _measures(parameters.rank_by, tallies)[0]
    tie_breaks = [each for name in parameters.tie_breaks for each in _measures(name, tallies)]
    standings = []
    for row in rank(tallies, tie_breaks, by=by, min_games=parameters.min_games):
        tally = tallies[row.player]
        standings.append(replace(row, spent_pence=tally.spent_pence, won_pence=tally.won_pence))
    return ScoredSeason(tuple(scored), tuple(standings), tallies)


def _keeping_best(
    games: Sequence[Result], scored: Sequence[ScoredGame], best: int
) -> list[ScoredGame]:
    scores = [list(game.scores) for game in scored]
    played: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for game, result in sorted(enumerate(games), key=lambda each: played_order(each[1])):
        for index, finish in enumerate(result.finishes):
            if finish.player:
                played[finish.player].append((game, index))
    for own in played.values():
        # The sort is stable, so of two equal scores it is the later that is dropped.
        own.sort(key=lambda at: -scores[at[0]][at[1]].points)
        for game, index in own[best:]:
            scores[game][index] = replace(scores[game][index], dropped=True)
    return [replace(game, scores=tuple(own)) for game, own in zip(scored, scores, strict=True)]


def _measures(name: TieBreakName, tallies: Mapping[str, Tally]) -> list[Measure]:
    if name == "countback":
        return countback(tallies)
    figure = _FIGURES[name]
    counts = {player: Decimal(figure(each)).quantize(PRECISION) for player, each in tallies.items()}
    return [Measure(LABELS[name], counts, is_private=name in _MONEY)]
