from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from random import Random

from pubpoker.shared.problems import Problem


@dataclass(frozen=True)
class Turn:
    """The context in which one action is applied."""

    at: datetime
    """When it happened at the table, which can be well before it arrived."""
    random: Random
    names: Mapping[str, str]
    action_id: str = ""

    def name(self, player: str) -> str:
        return self.names.get(player, "That player")

    def absent(self, player: str, attr: str = "player") -> Problem:
        return Problem("not_playing", f"{self.name(player)} is not in this game.", attr)


def conflict(code: str, detail: str, attr: str | None = None) -> Problem:
    """For a well-formed action that the game's current state does not allow."""
    return Problem(code, detail, attr, conflict=True)


GAME_OVER = conflict("game_over", "The game is over. To play on, undo the last knockout.")
