"""A small league with a scheme of its own: points for knockouts, and only the best games count."""

from random import Random

from dateutil.relativedelta import WE, relativedelta
from django.utils import timezone

from leagues.models import League
from leagues.rules.weeks import DAY, WEEK
from pubpoker.demo.accounts import Cast
from pubpoker.demo.clubs import found, with_knockouts
from pubpoker.demo.crowd import Crowd
from scoring.custom import SCHEME
from scoring.results import Result

GAMES = 10
POINTS = {"places": [20, 14, 10, 7, 5, 3], "per_knockout": 2, "attendance": 1, "best": 7}


def make_up(cast: Cast, random: Random) -> None:
    latest = timezone.localdate() - DAY + relativedelta(weekday=WE(-1))
    days = [latest - 2 * fortnights * WEEK for fortnights in reversed(range(GAMES))]
    club = found(
        cast.organiser,
        random,
        opens_on=days[0],
        size=10,
        name="The Allotment Shed",
        rules=SCHEME.key,
        parameters=POINTS,
        plays_on=latest.weekday(),
        visibility=League.Visibility.PUBLIC,
    )
    crowd = Crowd(random, club.players[:8], club.players[8:])
    games = [Result(day, with_knockouts(crowd.play(), random)) for day in days]
    club.play_season(days[0], None, games)
