"""A championship's stages: their order and names, and the book's own."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from dateutil.relativedelta import SA, relativedelta

BOOK_TRIP_PLACE = "Las Vegas"
BOOK_TRIP_ZONE = "America/Los_Angeles"

_MONTHLY = {f"The {month} national": month for month in calendar.month_name[1:]}


class Month(StrEnum):
    """The book's two nationals, in order. Each is short for a name and whether its seats carry."""

    NOVEMBER = "november"
    MAY = "may"

    @property
    def national_name(self) -> str:
        return f"The {self.title()} national"

    @property
    def carries_over(self) -> bool:
        return self != list(Month)[-1]


@dataclass(frozen=True)
class BookPlan:
    """What a form for the book's championship starts with."""

    name: str
    november: date
    may: date
    trip_starts_on: date
    trip_ends_on: date
    holidays: int = 4


def next_book_plan(after: date) -> BookPlan:
    """Each national is on its month's third Saturday, and the trip is a week in July."""
    november = after + relativedelta(month=11, day=1, weekday=SA(3))
    if november <= after:
        november = after + relativedelta(years=1, month=11, day=1, weekday=SA(3))
    may = november + relativedelta(years=1, month=5, day=1, weekday=SA(3))
    starts_on = may + relativedelta(month=7, day=1, weekday=SA(1))
    name = f"The {november.year}/{may:%y} championship"
    return BookPlan(name, november, may, starts_on, starts_on + relativedelta(weeks=1))


@dataclass(frozen=True)
class Slot:
    held_on: date
    month: str = ""


def position_among(planned: Sequence[Slot], new: Slot) -> int:
    """How many nationals come before a new one: by date, except that the book's keep its order."""
    position = sum(each.held_on <= new.held_on for each in planned)
    months: list[str] = list(Month)
    for index, each in enumerate(planned):
        if new.month and each.month:
            follows = months.index(new.month) > months.index(each.month)
            position = max(position, index + 1) if follows else min(position, index)
    return position


def mid_sentence(name: str) -> str:
    """Such as "the May national"."""
    return f"the {name.removeprefix('The ')}" if name.startswith("The ") else name


def short_name(name: str) -> str:
    """For "carry it over to May". Only a national that is named for a month has a shorter one."""
    return _MONTHLY.get(name) or mid_sentence(name)


def trip_final_name(place: str) -> str:
    return f"The {place.removeprefix('The ')} final"
