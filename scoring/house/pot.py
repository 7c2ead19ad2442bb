"""A night's ranking, and its pot shared out to the penny."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from scoring.house.parameters import HouseParameters
from scoring.house.points import score_season
from scoring.results import Result, ScoredStanding


@dataclass(frozen=True)
class Payout:
    standing: ScoredStanding
    pence: int


@dataclass(frozen=True)
class NightTable:
    pot_pence: int
    rows: tuple[Payout, ...]
    """Winner first, and in name order where a rank is shared."""


def score_night(
    games: Sequence[Result], parameters: HouseParameters, name_of: Callable[[str], Any]
) -> NightTable:
    """`name_of` gives a player's place in name order, which decides who gets a spare penny."""
    standings = score_season(games, parameters, {}).standings
    ordered = sorted(standings, key=lambda each: (each.rank, name_of(each.player)))
    pot = parameters.buy_in_pence * len(ordered)
    prizes = _prizes(pot, len(ordered), parameters)
    rows = []
    for rank, group in groupby(ordered, key=lambda each: each.rank):
        level = list(group)
        share, spare = divmod(sum(prizes[rank - 1 : rank - 1 + len(level)]), len(level))
        rows += [Payout(each, share + (index < spare)) for index, each in enumerate(level)]
    return NightTable(pot, tuple(rows))


def _prizes(pot: int, players: int, parameters: HouseParameters) -> list[int]:
    """First takes what is left. A pot too small for its prizes pays the higher places first."""
    lesser: list[int] = []
    for prize in parameters.prizes_pence[: max(players - 1, 0)]:
        # Whatever happens, the winner is left with no less than second place.
        room = pot - sum(lesser) - lesser[0] if lesser else pot // 2
        lesser.append(max(min(prize, room), 0))
    return [pot - sum(lesser), *lesser]
