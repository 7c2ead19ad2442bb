"""A CASA club: a year of Fridays, with a summer season and a few matches out of the ordinary."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from random import Random

from dateutil.relativedelta import FR, relativedelta
from django.utils import timezone

from leagues.models import League
from leagues.rules.weeks import DAY, WEEK
from pubpoker.demo.cast import Cast
from pubpoker.demo.clubs import found, with_knockouts
from pubpoker.demo.crowd import Crowd
from scoring.casa import SCHEME
from scoring.results import Away, Move, MoveReason, Result

JULY, SEPTEMBER = 7, 9


def make_up(cast: Cast, random: Random) -> None:
    today = timezone.localdate()
    latest = today - DAY + relativedelta(weekday=FR(-1))
    fridays = [latest - weeks * WEEK for weeks in reversed(range(52))]
    club = found(
        cast.organiser,
        random,
        opens_on=fridays[0],
        size=14,
        name="The Common Room Club",
        rules=SCHEME.key,
        plays_on=SCHEME.defaults.match_day,
        visibility=League.Visibility.PUBLIC,
    )
    crowd = Crowd(random, club.players[:8], club.players[8:])
    matches = {day: Result(day, with_knockouts(crowd.play(), random)) for day in fridays}

    # The latest, so that they are usually in the season that a visitor sees first.
    *_, moved, _, away, too_few, _ = (day for day in fridays if not _in_summer(day))
    notice = Move(MoveReason.EVENT, announced_on=moved - 10 * DAY)
    matches[moved] = replace(matches[moved], played_on=moved - DAY, moved=notice)
    matches[away] = replace(matches[away], away=Away(announced_on=away - 3 * WEEK))
    for day in (too_few, max(filter(_in_summer, fridays))):
        matches[day] = replace(matches[day], finishes=matches[day].finishes[:4])

    for starts_on, ends_on in _seasons(fridays[0], today):
        held = [m for m in matches.values() if m.played_on and starts_on <= m.played_on <= ends_on]
        club.play_season(starts_on, ends_on, held, summer=_in_summer(starts_on))


def _in_summer(day: date) -> bool:
    return JULY <= day.month < SEPTEMBER


def _seasons(starts_on: date, today: date) -> Iterator[tuple[date, date]]:
    """September to June, and a summer between."""
    while starts_on <= today:
        month = SEPTEMBER if _in_summer(starts_on) else JULY
        following = date(starts_on.year + (starts_on.month >= SEPTEMBER), month, 1)
        yield starts_on, following - DAY
        starts_on = following
