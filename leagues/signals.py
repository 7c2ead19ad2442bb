"""How an app notifies or queries the apps above it, which it may not import.

Each app connects its receivers in its `AppConfig.ready()`. They run in the order of
`INSTALLED_APPS`, and inside the sender's transaction unless a signal says otherwise.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, Generic, TypeVar, cast

from django.db.models import QuerySet
from django.dispatch import Signal

from leagues.rules.events import CalendarEvent
from leagues.rules.games import Occasion
from leagues.rules.urgency import BoardSection
from pubpoker.shared.exports import Table
from pubpoker.shared.problems import Problem

T = TypeVar("T")


class QuerySignal(Signal, Generic[T]):
    """A signal that is sent for what its receivers return."""

    def collect(self, **arguments: object) -> list[T]:
        return [cast(T, response) for _, response in self.send(None, **arguments)]


games_published = Signal()
"""With `season` and `games`, when those games have a new or changed result."""

game_dated = Signal()
"""With `season` and `played_on`, as a game of that date is stored or corrected."""

game_redated = Signal()
"""With `season`, `game` and `was_on`, its earlier date."""

draft_published = Signal()
"""With `draft` and the `games` that it stored."""

paid_at_table = Signal()
"""With `game`, `tournament_id` and `paid`, in pence by player, as a live game gets its result."""

round_objections = QuerySignal[Iterable[Problem]]()
"""Given `round_`, with the dates that it is being moved to: why it cannot have them."""

night_joined = Signal()
"""With `night` and `into`, as the last of one night's games move to another's date."""

erasing_player = Signal()
"""With `traces`, for clearing their name from rows that belong to no league."""

eligibility_changed = Signal()
"""With `player_id`, after a suspension, a bar or an erasure has been committed."""

board_sections = QuerySignal[list[BoardSection]]()
"""Given `reader`, `leagues` and `search`: sections for the board. It may be a region's."""

managed_regions = QuerySignal[QuerySet[Any, Any]]()
"""Given `user`: the ids of the regions that they manage, as a subquery."""

calendar_events = QuerySignal[Iterable[CalendarEvent]]()
"""Given `season`: what belongs in its calendar feed besides its games and weeks."""

passing_down = QuerySignal[tuple[int, set[str]]]()
"""Given a round's `season`: how many places a seat may pass down, and who could not take one."""

fixture_dates = QuerySignal[Mapping[Any, list[date]]]()
"""Given `seasons`: the days of the games of each that has a calendar of its own."""

leagues_in_play = QuerySignal[Iterable[str]]()
"""Given one `league`'s id, or None for all: the ids of those with a game on the clock."""

check_in_paths = QuerySignal[str]()
"""Given `league`: where its players check in tonight, or nothing if they cannot."""

checked_in = QuerySignal[Iterable[str]]()
"""Given `league`: the ids of the players who are here tonight, and have yet to be seated."""

link_checks = QuerySignal[bool]()
"""Given `token` and `league`: whether that personal link lets its holder read the league."""

occasions = QuerySignal[Mapping[date, Occasion]]()
"""Given `season`, which may be unsaved, and `since`: what a result takes from each such date."""

personal_data = QuerySignal[Table]()
"""Given `player` and `leagues`: a sheet for their download, drawn from those leagues alone."""

workbook_sheets = QuerySignal[Iterable[Table]]()
"""Given `league` and `reader`: further sheets for its workbook, which an import passes over."""

rule_change_checks = QuerySignal[Iterable[Problem]]()
"""Given `league`: why its organisers may not change its rules directly."""

unpublished_games = QuerySignal[Iterable[int]]()
"""Given `season` and `on`: the numbers of that night's finished games that have no result yet."""
