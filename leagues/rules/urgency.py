"""The order of the lists on head office's board."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum, auto
from typing import Any

IMMINENT = timedelta(days=2)
MOST_UNFOLDED = 3


class Stake(IntEnum):
    """What is lost while a list is left. The gravest comes first."""

    SEATS = auto()
    """A seat or a final is held up."""
    ANSWER = auto()
    """Someone has asked, and is waiting."""
    RESULTS = auto()
    """A result is not in, and its week may go void."""
    TIDINESS = auto()
    """Nobody is waiting."""


@dataclass(frozen=True)
class BoardSection:
    template: str
    """Rendered with this as `section`."""
    count: int
    rows: list[Any]
    stake: Stake = Stake.ANSWER
    since: datetime | None = None
    """When the longest wait in it began."""
    deadline: datetime | None = None
    """When the first thing in it is lost."""


def by_urgency(sections: Iterable[BoardSection], now: datetime) -> list[BoardSection]:
    """Those with anything in them: an imminent deadline, the gravest stake, the longest wait."""

    def rank(section: BoardSection) -> tuple[bool, Stake, datetime]:
        can_wait = section.deadline is None or section.deadline - now > IMMINENT
        return can_wait, section.stake, section.since or now

    return sorted((each for each in sections if each.count), key=rank)


def unfolded(ranked: list[BoardSection]) -> list[BoardSection]:
    """The few that are shown open. Tidying is never one of them."""
    return [each for each in ranked[:MOST_UNFOLDED] if each.stake < Stake.TIDINESS]
