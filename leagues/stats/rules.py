"""Streaks, head-to-head tallies, running totals and hypothetical results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from math import inf
from typing import NamedTuple

from pubpoker.shared.phrases import counted, ordinal
from pubpoker.shared.problems import Problem, refuse_if
from scoring.ranking import PRECISION
from scoring.results import Finish, Result


@dataclass(frozen=True)
class Streak:
    longest: int
    current: int


@dataclass(frozen=True)
class FinishesAbove:
    """How often one player finished above another."""

    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


def streak(*runs: Iterable[bool]) -> Streak:
    """The best among separate runs, such as one for each league. Each is oldest first."""
    longest = current = 0
    for run in runs:
        lengths = [sum(group) for _, group in groupby(run)] or [0]
        longest, current = max(longest, *lengths), max(current, lengths[-1])
    return Streak(longest, current)


def finishing_key(place: int | None, given_points: Decimal | None) -> tuple[float, Decimal]:
    """Smaller is better. Those with no place come last, in order of any points on record."""
    return (place, Decimal(0)) if place else (inf, -(given_points or Decimal(0)))


def tally(meetings: Iterable[tuple[tuple[float, Decimal], tuple[float, Decimal]]]) -> FinishesAbove:
    """From the `finishing_key` of the player and of their rival, in each game of both."""
    signs = Counter((own > rival) - (own < rival) for own, rival in meetings)
    return FinishesAbove(ahead=signs[-1], behind=signs[1], level=signs[0])


def running_totals(scores: Sequence[Sequence[Decimal]], best: int | None) -> list[Decimal]:
    """After each date, from that date's scores. Only the `best` so far count, if that is set."""
    totals, so_far = [], list[Decimal]()
    total = Decimal(0)
    for day in scores:
        if best and day:
            so_far = sorted([*so_far, *day], reverse=True)[:best]
            total = sum(so_far, Decimal(0))
        else:
            total += sum(day)
        totals.append(total)
    return totals


class Outcome(NamedTuple):
    """One player's, in one game."""

    place: int | None
    points: Decimal
    spent_pence: int
    won_pence: int


class Record(NamedTuple):
    """One player's totals so far."""

    points: Decimal
    ranked_on: Decimal
    spent_pence: int
    won_pence: int


def running_records(
    days: Sequence[Sequence[Outcome]], best: int | None, rank_by: str
) -> Iterator[Record]:
    """After each date. As in the table, a dropped game counts for all but points and average."""
    totals = running_totals([[each.points for each in day] for day in days], best)
    played = wins = spent = won = 0
    for day, total in zip(days, totals, strict=True):
        played += len(day)
        wins += sum(each.place == 1 for each in day)
        spent += sum(each.spent_pence for each in day)
        won += sum(each.won_pence for each in day)
        average = (total / (min(played, best or played) or 1)).quantize(PRECISION)
        yield Record(total, average if rank_by == "average" else Decimal(wins), spent, won)


def hypothetical_result(places: Mapping[str, int], players: int) -> Result:
    """A game from as much of its order as was guessed. Unnamed players take the other places."""
    refuse_if(problem for _, problem in place_errors(places, players))
    covered = _covered(Counter(places.values()))
    named = [Finish(player, place) for player, place in places.items()]
    others = [Finish(None, place) for place in range(1, players + 1) if place not in covered]
    return Result(None, tuple(sorted(named + others, key=lambda each: each.place or 0)))


def place_errors(places: Mapping[str, int], players: int) -> Iterator[tuple[str, Problem]]:
    """Each player whose place cannot be, and why."""
    sharing = Counter(places.values())
    covered = _covered(sharing)
    for player, place in places.items():
        if (above := covered[place]) != place:
            detail = (
                f"Those who share {ordinal(above)} cover {ordinal(place)} too. "
                f"The next place is {ordinal(above + sharing[above])}."
            )
            yield player, Problem("place_taken", detail, "placings")
        elif (last := place + sharing[place] - 1) > players:
            detail = f"That needs {counted(last, 'player')}, and this game has {players}."
            yield player, Problem("no_such_place", detail, "placings")


def _covered(sharing: Counter[int]) -> dict[int, int]:
    """Each place that is taken, and the highest place whose players take it."""
    return {place + n: place for place in sorted(sharing)[::-1] for n in range(sharing[place])}
