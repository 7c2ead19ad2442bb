"""What a reader makes of a file: games of names, not yet matched to any roster."""

from dataclasses import dataclass
from datetime import date

from pubpoker.problems import Problem


@dataclass(frozen=True)
class ReadOptions:
    """Answers to what a file cannot say for itself."""

    first_out_first: bool = False
    month_first: bool = False
    re_entries: bool = False
    sheet: str | None = None
    known_names: tuple[str, ...] = ()
    """Names to take as they stand, however much they look like a score, a pair or a blank."""


@dataclass(frozen=True)
class Line:
    """One placing as it was written."""

    name: str | None
    """None for a player whose name nobody knows."""
    place: int
    where: str = ""
    """Where to find it again, such as "Row 7", for messages."""
    player: str | None = None
    """The player's id, when they were picked from the roster and not typed."""


@dataclass(frozen=True)
class ProposedGame:
    played_on: date | None
    lines: tuple[Line, ...]
    """Winner first."""


@dataclass(frozen=True)
class Proposal:
    games: tuple[ProposedGame, ...]
    errors: tuple[Problem, ...] = ()
    """Rows that could not be read. While there are any, nothing may be published."""
    warnings: tuple[Problem, ...] = ()
