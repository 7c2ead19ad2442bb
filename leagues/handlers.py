"""What higher apps add to this one. They fill these lists in `AppConfig.ready()`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from leagues.references import MergeWatcher, Reference


@dataclass(frozen=True)
class BoardSection:
    template: str
    """Rendered with this as `section`."""
    count: int
    rows: list[Any]


BOARD_SECTIONS: list[Callable[[str], list[BoardSection]]] = []
"""Each is given the board's search, and returns its sections that have something in them."""

PLAYER_REFERENCES: list[Reference] = []
"""Every column that holds a player or a roster entry. A merge takes them in this order."""

MERGE_WATCHERS: list[MergeWatcher] = []

ON_SANCTION: list[Callable[[str], None]] = []
"""Each is given a player's id, after a suspension or bar of theirs has been committed."""
