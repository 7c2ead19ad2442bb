"""What higher apps add to this one's pages. They fill these lists in `AppConfig.ready()`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class BoardSection:
    template: str
    """Rendered with this as `section`."""
    count: int
    rows: list[Any]


BOARD_SECTIONS: list[Callable[[str], list[BoardSection]]] = []
"""Each is given the board's search, and returns its sections that have something in them."""
