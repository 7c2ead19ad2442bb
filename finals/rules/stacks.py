"""Starting stacks from a formula of a player's standing."""

from dataclasses import asdict, dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from pubpoker.shared.problems import Problem
from scoring.formula.compiling import Formula
from scoring.formula.inputs import Input
from scoring.formula.parsing import FormulaError

INPUTS = (
    Input("points", "Their points for the season"),
    Input("rank", "Their rank in the standings"),
    Input("played", "The games that they played"),
)


@dataclass(frozen=True)
class SeasonRecord:
    points: Decimal
    rank: int
    played: int


@dataclass(frozen=True)
class EarnedStack:
    player: str
    record: SeasonRecord
    chips: int | None
    """None if the formula fails for them, and `fault` says how."""
    fault: str = ""

    def problem(self, name: str, attr: str) -> Problem:
        return Problem("no_stack", f"The formula gives {name} no stack. {self.fault}", attr)


@lru_cache(maxsize=32)
def stack_formula(text: str) -> Formula:
    """Raises `FormulaError` if it cannot be read."""
    return Formula(text, INPUTS)


def earned_stack(text: str, player: str, record: SeasonRecord) -> EarnedStack:
    """To the nearest whole chip."""
    try:
        chips = int(stack_formula(text)(asdict(record)).to_integral_value(ROUND_HALF_UP))
    except FormulaError as error:
        return EarnedStack(player, record, None, error.located_in(text))
    if chips < 1:
        return EarnedStack(player, record, None, f"It comes to {chips:,}.")
    return EarnedStack(player, record, chips)
