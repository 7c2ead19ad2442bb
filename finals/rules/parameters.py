from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True)
class FinalsParameters:
    """The pub book's numbers for finals. A championship keeps those that it began with."""

    pass_down_places: Annotated[int, Meta(title="Places a seat can pass down", ge=0, le=50)] = 3
    qualifiers_per_seat: Annotated[
        int, Meta(title="Qualifiers for a national seat", ge=1, le=1000)
    ] = 10
    hours_to_answer: Annotated[int, Meta(title="Fewest hours to answer", ge=1, le=720)] = 72
    vegas_age: Annotated[int, Meta(title="Minimum age in Las Vegas", ge=18, le=99)] = 21
    cash_pence: Annotated[int, Meta(title="Cash for a holiday, in pence", ge=0, le=10**8)] = 80_000
    smallest_chip: Annotated[int, Meta(title="Smallest chip", ge=1, le=100_000)] = 25
