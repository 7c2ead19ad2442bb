"""What higher apps add to this one. They fill these lists in `AppConfig.ready()`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from leagues.free_text import FreeText, Traces
from leagues.models import League, Player, Season
from leagues.references import MergeWatcher, Reference
from leagues.rules.events import Event
from leagues.rules.games import Occasion
from pubpoker.shared.exports import Table
from pubpoker.shared.problems import Problem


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

FREE_TEXT: list[FreeText] = []
"""Every column in which someone may have typed a player's name."""

ON_ERASURE: list[Callable[[Traces], None]] = []
"""Each clears a name from what belongs to no league, but is about that player."""

PLAYER_TABLES: list[Callable[[Player, QuerySet[League]], Table]] = []
"""Each adds a sheet to a player's download of their data, drawing only on those leagues."""

MERGE_WATCHERS: list[MergeWatcher] = []

ON_SANCTION: list[Callable[[str], None]] = []
"""Each is given a player's id, after their suspension, bar or erasure has been committed."""

OCCASIONS: list[Callable[[Season], Mapping[date, Occasion]]] = []
"""What a result takes from its date. The season may be one that is not saved yet."""

UNPUBLISHED_GAMES: list[Callable[[Season, date], Iterable[int]]] = []
"""The numbers of a night's games that have been played, but have no result yet."""

RULE_CHANGE_CHECKS: list[Callable[[League], Iterable[Problem]]] = []
"""Each says why the organisers may not simply change a league's numbers."""

LINK_CHECKS: list[Callable[[str, League], bool]] = []
"""Each says whether a link of its own, which a browser has opened, lets it read a league."""

CALENDAR_EVENTS: list[Callable[[Season], Iterable[Event]]] = []
"""What belongs in a season's calendar feed besides its games and weeks."""
