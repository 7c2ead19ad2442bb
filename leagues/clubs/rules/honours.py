"""The Hall of Fame, and the day on which a player becomes a fellow."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from scoring.casa import CasaParameters

HALL_PLACES = 3
EARLIEST_YEAR = 1950
MAX_EARLIER_MATCHES = 10_000


@dataclass(frozen=True)
class Step:
    """Something that brings a player closer: a match, a season's end, or their earlier record."""

    on: date
    """`date.min` for what came before the site."""
    parameters: CasaParameters
    """Those that held then, so that a later change takes no title away."""
    matches: int = 0
    wins: int = 0
    hall: bool = False
    game: str | None = None


@dataclass(frozen=True)
class Progress:
    matches: int
    wins: int
    in_hall: bool
    earned_by: Step | None


def counts_for_fellowship(place: int, *, summer: bool) -> bool:
    return place < HALL_PLACES if summer else place <= HALL_PLACES


def progress(steps: Iterable[Step]) -> Progress:
    """Steps of one date keep the order that they are given in."""
    matches, wins, in_hall, earned_by = 0, 0, False, None
    for step in sorted(steps, key=lambda each: each.on):
        matches, wins, in_hall = matches + step.matches, wins + step.wins, in_hall or step.hall
        needs = step.parameters
        if in_hall and matches >= needs.fellow_matches and wins >= needs.fellow_wins:
            earned_by = earned_by or step
    return Progress(matches, wins, in_hall, earned_by)
