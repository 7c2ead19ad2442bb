"""Whether a night of several games has room for another."""

from datetime import date

from django.utils import timezone

from leagues.models import Season
from leagues.queries.night_entry import SMALL_HOURS
from leagues.rules.games import GameStatus
from pubpoker.phrases import counted
from pubpoker.problems import Problem, Refused
from scoring.house.parameters import HouseParameters


def next_game_number(season: Season) -> int | None:
    """None for a book with one game a night. A game that is over counts, published or not."""
    parameters = season.book.parameters
    if not isinstance(parameters, HouseParameters):
        return None
    evening = timezone.localdate(timezone.now() - SMALL_HOURS, season.zone)
    if evening != season.today and _games_played(season, evening):
        detail = "Midnight has passed, so the night is over and no game can start."
        raise Refused(Problem("after_midnight", detail, conflict=True))
    played = _games_played(season, season.today)
    if played >= parameters.max_games:
        detail = f"The night is over: it has had its {counted(parameters.max_games, 'game')}."
        raise Refused(Problem("too_many_games", detail, conflict=True))
    return played + 1


def _games_played(season: Season, on: date) -> int:
    published = season.games.filter(played_on=on, status=GameStatus.PUBLISHED)
    waiting = season.tournaments.filter(played_on=on, published_at=None)
    numbers = [each.number or 0 for each in waiting if each.play.over]
    return max([0, *numbers, *published.values_list("number", flat=True)])
