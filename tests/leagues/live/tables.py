"""Live games for tests."""

from datetime import date

from leagues.live.adapters.season import SeasonAdapter
from leagues.live.rules.actions import Knockout, Out
from leagues.live.services.drawing import start_tournament
from leagues.live.services.playing import act
from tests.build import roster_of

FRIDAY = date(2026, 1, 30)
FRIDAY_EVENING = "2026-01-30 20:00"
"""In the seasons of the `house` and `casa` fixtures."""


def ids(season, count=None):
    return [player.pk for player in roster_of(season)[:count]]


def draw(season, actor, count=None):
    return start_tournament(SeasonAdapter(season), ids(season, count), actor=actor).tournament


def play_out(tournament, actor):
    """Last in the alphabet goes first, and always to the first."""
    while not (play := tournament.play).over:
        left = [each for each in play.entrants if each in play.seats]
        tournament = act(tournament, Knockout((Out(left[-1], left[0]),)), actor=actor)
    return tournament
