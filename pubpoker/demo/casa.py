"""A CASA club: a year of Fridays, with a summer season and a few matches out of the ordinary."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from random import Random

from dateutil.relativedelta import FR, relativedelta
from django.utils import timezone

from leagues.models import League
from leagues.rules.weeks import DAY, WEEK
from pubpoker.demo import club_life
from pubpoker.demo.accounts import Cast
from pubpoker.demo.clubs import found, with_knockouts
from pubpoker.demo.crowd import Crowd
from scoring.casa import SCHEME
from scoring.results import Result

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
    *earlier, _, away, too_few, _ = (day for day in fridays if not _in_summer(day))
    moved = next(day for day in reversed(earlier) if not _in_summer(day - DAY))
    matches[moved] = replace(matches[moved], played_on=moved - DAY)
    for day in (too_few, max(filter(_in_summer, fridays))):
        matches[day] = replace(matches[day], finishes=matches[day].finishes[:4])

    # They run a fortnight past today, so that there is a fixture to hold a poll on.
    seasons = [
        club.start_season(starts_on, ends_on, summer=_in_summer(starts_on))
        for starts_on, ends_on in _seasons(fridays[0], today + 2 * WEEK)
    ]
    club_life.arrange_matches(club, moved=moved, away=away)
    for season in seasons:
        club.send_in(season, list(matches.values()))
    club_life.hand_out_links(club)
    club_life.honour_a_veteran(club, fridays[0])
    club_life.govern(club, fridays[0])
    club_life.open_a_poll(club)


def _in_summer(day: date) -> bool:
    return JULY <= day.month < SEPTEMBER


def _seasons(starts_on: date, until: date) -> Iterator[tuple[date, date]]:
    """September to June, and a summer between."""
    while starts_on <= until:
        month = SEPTEMBER if _in_summer(starts_on) else JULY
        following = date(starts_on.year + (starts_on.month >= SEPTEMBER), month, 1)
        yield starts_on, following - DAY
        starts_on = following
