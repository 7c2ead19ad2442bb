"""The rule book's numbers for finals, and the rules that head office can override."""

from typing import Annotated

from msgspec import Meta, Struct, field

WEEKS_OPEN = "weeks_open"
TOO_FEW_GAMES = "too_few_games"
NO_SEAT = "no_seat"
OUT_OF_REACH = "out_of_reach"
OFFER_CLOSED = "offer_closed"
SEAT_HELD = "seat_held"
EARLIER_REGIONAL = "earlier_regional"

PUBLIC_WORDS = {
    WEEKS_OPEN: "Awarded before every week was settled",
    TOO_FEW_GAMES: "Awarded although the season was short of games",
    NO_SEAT: "An extra seat",
    OUT_OF_REACH: "Offered beyond the usual limit",
    OFFER_CLOSED: "An offer was reopened",
    SEAT_HELD: "A seat was taken from its holder",
    EARLIER_REGIONAL: "Settled ahead of an earlier regional",
}

TRIP_NUMBERS = ("min_age", "cash_pence", "smallest_chip")
"""The parameters that mean nothing without a trip."""


class FinalsParameters(Struct, frozen=True):
    """The pub book's numbers for finals. A championship keeps those that it began with."""

    pass_down_places: Annotated[int, Meta(title="Places a seat can pass down", ge=0, le=50)] = 3
    qualifiers_per_seat: Annotated[
        int, Meta(title="Qualifiers for a national seat", ge=1, le=1000)
    ] = 10
    hours_to_answer: Annotated[int, Meta(title="Fewest hours to answer", ge=1, le=720)] = 72
    min_age: Annotated[int, Meta(title="Minimum age", ge=18, le=99)] = field(
        default=21,
        name="vegas_age",  # As release 0.1 stored and published it.
    )
    cash_pence: Annotated[int, Meta(title="Cash in place of the trip", ge=0, le=10**8)] = 80_000
    smallest_chip: Annotated[int, Meta(title="Smallest chip", ge=1, le=100_000)] = 25
