"""Which leagues have a game on the clock."""

from collections.abc import Iterable
from datetime import timedelta

from leagues.live.models import Tournament
from pubpoker.pages.caching import period_start
from pubpoker.shared.prepared import Given, Prepared

LONGEST_GAME = timedelta(hours=8)
"""After this, a game that has no result was abandoned."""

_IN_PLAY = (
    Tournament.objects.filter(published_at=None, started_at__gt=Given("since"))
    .exclude(season=None)
    .order_by()
    .values_list("season__league", flat=True)
)
_ANYWHERE = Prepared(_IN_PLAY)
_IN_A_LEAGUE = Prepared(_IN_PLAY.filter(season__league=Given("league")))


def leagues_in_play(league: str | None, **_: object) -> Iterable[str]:
    """A game is in play from its draw until its result is published."""
    games = _IN_A_LEAGUE if league else _ANYWHERE
    return games.all(league=league, since=period_start() - LONGEST_GAME)
