"""A player's last few results, as a table shows them."""

from typing import NamedTuple

FORM_GAMES = 5
PODIUM = 3


class RecentResult(NamedTuple):
    """One player's part in one game."""

    played: bool
    place: int | None = None
    """Some games place only their survivors, and some old records only kept points."""

    @property
    def podium(self) -> bool:
        return self.place is not None and self.place <= PODIUM
