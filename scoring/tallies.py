"""Scoring a season is a fold over its games. This is its state, from which it can be resumed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from scoring.knockouts import knockout_counts
from scoring.results import Result, ScoredGame, Tally


class Tallies(dict[str, Tally]):
    """By player. Adding to it leaves those that it started from as they were."""

    def __init__(self, earlier: Mapping[str, Tally]) -> None:
        super().__init__(
            (player, replace(tally, places=dict(tally.places))) for player, tally in earlier.items()
        )

    def add(self, result: Result, game: ScoredGame) -> None:
        """A dropped game counts for everything but points and their average."""
        if game.unranked_because:
            return
        rows = zip(result.finishes, game.scores, knockout_counts(result), strict=True)
        for finish, score, knockouts in rows:
            if not finish.player:
                continue
            if finish.player not in self:
                self[finish.player] = Tally()
            tally = self[finish.player]
            tally.played += 1
            if not score.dropped:
                tally.points += score.points
                tally.counted += 1
            if finish.place:
                tally.places[finish.place] = tally.places.get(finish.place, 0) + 1
            tally.knockouts += knockouts
            tally.chips += finish.chips or 0
            tally.spent_pence += score.spent_pence
            tally.won_pence += score.won_pence


def tallied(
    earlier: Mapping[str, Tally], results: Iterable[Result], games: Iterable[ScoredGame]
) -> Tallies:
    tallies = Tallies(earlier)
    for result, game in zip(results, games, strict=True):
        tallies.add(result, game)
    return tallies
