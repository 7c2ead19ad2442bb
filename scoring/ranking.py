"""The one ranking: points or another measure, then each tie-break, then a shared rank."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from pubpoker.shared.phrases import counted, ordinal, points
from scoring.results import ScoredStanding, Tally

# A three-way split is a recurring decimal. Totals are compared at nine places, so that three
# thirds are level with a whole.
PRECISION = Decimal("1e-9")


@dataclass(frozen=True)
class Measure:
    """Something that it is better to have more of, such as wins."""

    label: str
    counts: Mapping[str, Decimal | int]
    is_private: bool = False
    """Its figures are money, which a public note cannot give."""

    def of(self, player: str) -> Decimal | int:
        return self.counts.get(player, 0)


def countback(tallies: Mapping[str, Tally]) -> list[Measure]:
    """More wins, then more seconds, and so on through every place."""
    by_place: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for player, tally in tallies.items():
        for place, times in tally.places.items():
            by_place[place][player] = times
    return [
        Measure("wins" if place == 1 else f"{ordinal(place)} places", by_place[place])
        for place in sorted(by_place)
    ]


def rank(
    tallies: Mapping[str, Tally],
    tie_breaks: Sequence[Measure],
    *,
    by: Measure | None = None,
    min_games: int = 0,
) -> tuple[ScoredStanding, ...]:
    """Rank 1, 2, 2, 4 on `by`, or else on points. Those with under `min_games` come last."""
    totals = {player: tally.points.quantize(PRECISION) for player, tally in tallies.items()}
    played = {player: tally.played for player, tally in tallies.items()}
    first = by or Measure("points", totals)
    keys = {player: (played[player] >= min_games, first.of(player)) for player in totals}
    standings: list[ScoredStanding] = []
    best_first = sorted(totals, key=keys.__getitem__, reverse=True)
    for (has_enough, figure), level in groupby(best_first, key=keys.__getitem__):
        ranked_on = Decimal(figure) if by and not by.is_private else None
        for players, note in _separate(list(level), first.label, tie_breaks):
            position = len(standings) + 1
            for p in players:
                short = (
                    ""
                    if has_enough
                    else f"Has played {played[p]} of the {counted(min_games, 'game')} needed. "
                )
                reason = (short + note).strip()
                standings.append(
                    ScoredStanding(p, position, totals[p], played[p], reason, ranked_on=ranked_on)
                )
    return tuple(standings)


def _separate(
    level: list[str], label: str, tie_breaks: Sequence[Measure]
) -> Iterator[tuple[list[str], str]]:
    """Split players who are level on `label` into ranks, best first, each with its reason."""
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
        notes = [f"Level on {label}."]
        if index:
            notes.append(_compare("Behind on", group[0], groups[index - 1][0], tie_breaks))
        if index + 1 < len(groups):
            notes.append(_compare("Ahead on", group[0], groups[index + 1][0], tie_breaks))
        if len(group) > 1:
            notes.append("Shares the rank, as no tie-break separates them.")
        yield group, " ".join(notes)


def _compare(verdict: str, player: str, rival: str, tie_breaks: Sequence[Measure]) -> str:
    decider = next(each for each in tie_breaks if each.of(player) != each.of(rival))
    figures = f", {points(decider.of(player))} to {points(decider.of(rival))}"
    return f"{verdict} {decider.label}{'' if decider.is_private else figures}."
