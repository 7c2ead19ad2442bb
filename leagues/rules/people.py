"""Players as the rules see them, and the age limit."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    born_on: date | None = None


def age_on(born_on: date, day: date) -> int:
    """Comparing (month, day) puts a 29 February birthday on 1 March in other years."""
    return day.year - born_on.year - ((day.month, day.day) < (born_on.month, born_on.day))
