"""A championship's stages: their order and names, and the book's own."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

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
