"""From the nationals' stacks to the holidays, the cash and the table on the trip."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fractions import Fraction

from finals.rules.book import FinalsParameters
from finals.rules.stages import short_name
from leagues.rules.people import age_on


class CashReason(StrEnum):
    SECOND_HOLIDAY = "second_holiday"
    UNDER_AGE = "under_age"


@dataclass(frozen=True)
class Stack:
    player: str
    chips: int
    """None left is a holiday with no seat at the table."""


@dataclass(frozen=True)
class National:
    id: str
    name: str
    month: str = ""

    @property
    def short_name(self) -> str:
        return short_name(self.name)


@dataclass(frozen=True)
class Holiday:
    player: str
    national: National
    chips: int
    national_total: int
    starting_chips: int
    """What they would start with, whether or not they travel."""
    travels: bool
    barred: bool
    """From the table. The holiday is still theirs."""


@dataclass(frozen=True)
class Cash:
    player: str
    pence: int
    reason: CashReason
    number: int = 1
    """Counts their sums for this reason, as a third win is paid like the second."""


@dataclass(frozen=True)
class Trip:
    balanced_to: int
    """The largest of the nationals' totals."""
    holidays: tuple[Holiday, ...]
    cash: tuple[Cash, ...]
    birth_date_needed: tuple[str, ...]
    """Their places are provisional: the trip cannot be closed until each is answered."""

    @property
    def cash_due(self) -> list[Cash]:
        """A trip may have no cash alternative."""
        return [each for each in self.cash if each.pence]

    @property
    def table(self) -> list[Holiday]:
        seated = [each for each in self.holidays if each.travels and each.chips and not each.barred]
        return sorted(seated, key=lambda each: -each.starting_chips)


def balanced(chips: int, national_total: int, target: int, smallest_chip: int) -> int:
    """The same share of `target`, worked exactly and rounded half up to a whole chip."""
    if not chips:
        return 0
    in_chips = Fraction(chips * target, national_total * smallest_chip)
    return math.floor(in_chips + Fraction(1, 2)) * smallest_chip


def is_under_age(
    born_on: date | None, trip_starts_on: date, parameters: FinalsParameters
) -> bool | None:
    """None while nobody knows."""
    return None if born_on is None else age_on(born_on, trip_starts_on) < parameters.min_age


def plan_trip(
    stacks: Mapping[National, Sequence[Stack]],
    under_age: Mapping[str, bool | None],
    cannot_travel: Collection[str],
    barred: Collection[str],
    parameters: FinalsParameters,
) -> Trip:
    """`stacks` is in the nationals' order, as a repeat winner keeps their first."""
    totals = {national: sum(each.chips for each in won) for national, won in stacks.items()}
    target = max(totals.values(), default=0)
    holidays: dict[str, Holiday] = {}
    cash, unknown = [], []
    repeats: Counter[str] = Counter()
    for national, won in stacks.items():
        for stack in won:
            player, too_young = stack.player, under_age[stack.player]
            if player in holidays:
                repeats[player] += 1
                cash.append(
                    Cash(player, parameters.cash_pence, CashReason.SECOND_HOLIDAY, repeats[player])
                )
                continue
            if too_young:
                cash.append(Cash(player, parameters.cash_pence, CashReason.UNDER_AGE))
            elif too_young is None:
                unknown.append(player)
            chips = balanced(stack.chips, totals[national], target, parameters.smallest_chip)
            travels = not too_young and player not in cannot_travel
            holidays[player] = Holiday(
                player, national, stack.chips, totals[national], chips, travels, player in barred
            )
    return Trip(target, tuple(holidays.values()), tuple(cash), tuple(unknown))
