"""The one ranking: points, then a scheme's tie-breaks in order, then a shared rank."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from pubpoker.shared.phrases import ordinal
from scoring.results import Result, ScoredGame, Standing

# A three-way split is a recurring decimal. Totals are compared at nine places, so that three
# thirds are level with a whole.
PRECISION = Decimal("1e-9")


@dataclass(frozen=True)
class TieBreak:
    """Something that it is better to have more of, such as wins."""

    label: str
    counts: Mapping[str, int]

    def of(self, player: str) -> int:
        return self.counts.get(player, 0)


def countback(results: Sequence[Result]) -> list[TieBreak]:
    """More wins, then more seconds, and so on through every place."""
    by_place: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for result in results:
        for finish in result.finishes:
            if finish.player and finish.place:
                by_place[finish.place][finish.player] += 1
    return [
        TieBreak("wins" if place == 1 else f"{ordinal(place)} places", by_place[place])
        for place in sorted(by_place)
    ]


def rank(
    results: Sequence[Result], games: Sequence[ScoredGame], tie_breaks: Sequence[TieBreak]
) -> tuple[Standing, ...]:
    """Sum each player's points and rank them 1, 2, 2, 4."""
    sums: defaultdict[str, Decimal] = defaultdict(Decimal)
    played: Counter[str] = Counter()
    for result, game in zip(results, games, strict=True):
        for finish, score in zip(result.finishes, game.scores, strict=True):
            if finish.player and not game.unranked_because:
                sums[finish.player] += 0 if score.dropped else score.points
                played[finish.player] += 1
    return rank_totals(sums, played, tie_breaks)


def rank_totals(
    sums: Mapping[str, Decimal], played: Mapping[str, int], tie_breaks: Sequence[TieBreak]
) -> tuple[Standing, ...]:
    totals = {player: points.quantize(PRECISION) for player, points in sums.items()}
    standings: list[Standing] = []
    best_first = sorted(totals, key=totals.__getitem__, reverse=True)
    for points, level in groupby(best_first, key=totals.__getitem__):
        for players, note in _separate(list(level), tie_breaks):
            position = len(standings) + 1
            standings += [Standing(p, position, points, played[p], note) for p in players]
    return tuple(standings)


def _separate(level: list[str], tie_breaks: Sequence[TieBreak]) -> Iterator[tuple[list[str], str]]:
    """Split players who are level on points into ranks, best first, each with its reason."""
    if len(level) == 1:
        yield level, ""
        return
    # Countback has one for every place, and most are nought for all of these few players.
    members = set(level)
    tie_breaks = [each for each in tie_breaks if not members.isdisjoint(each.counts)]
    records = {player: [each.of(player) for each in tie_breaks] for player in level}
    best_first = sorted(level, key=records.__getitem__, reverse=True)
    groups = [list(group) for _, group in groupby(best_first, key=records.__getitem__)]
    for index, group in enumerate(groups):
        notes = ["Level on points."]
        if index:
            notes.append(_compare("Behind on", group[0], groups[index - 1][0], tie_breaks))
        if index + 1 < len(groups):
            notes.append(_compare("Ahead on", group[0], groups[index + 1][0], tie_breaks))
        if len(group) > 1:
            notes.append("Shares the rank, as no tie-break separates them.")
        yield group, " ".join(notes)


def _compare(verdict: str, player: str, rival: str, tie_breaks: Sequence[TieBreak]) -> str:
    decider = next(each for each in tie_breaks if each.of(player) != each.of(rival))
    return f"{verdict} {decider.label}, {decider.of(player):,} to {decider.of(rival):,}."
