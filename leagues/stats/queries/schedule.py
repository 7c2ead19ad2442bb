"""When each of many leagues plays next, in a fixed number of queries."""

from collections.abc import Collection
from datetime import date, timedelta
from itertools import chain
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from django.utils import timezone

from leagues import signals
from leagues.models import Game, League, Season, Week
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY, WEEK, night_between, week_end
from pubpoker.shared.prepared import Given, GivenIds, Prepared

_ACTIVE = League.objects.filter(pk__in=GivenIds("leagues"), status=League.Status.ACTIVE)
_OWN_SEASONS = Prepared(
    Season.objects.filter(league__in=_ACTIVE, round=None, ends_on__gte=Given("since"))
    .select_related("league")
    .order_by()
)
_WEEKS = Prepared(
    Week.objects.unsettled()
    .filter(season__league__in=_ACTIVE, starts_on__gt=Given("after"), starts_on__lte=Given("until"))
    .order_by()
    .values_list(
        "season",
        "season__league",
        "season__time_zone",
        "season__league__plays_on",
        "starts_on",
        "season__ends_on",
    )
)
_RESULTS = Prepared(
    Game.objects.filter(season__league__in=GivenIds("leagues"), played_on__gte=Given("since"))
    .filter(status=GameStatus.PUBLISHED)
    .order_by()
    .values_list("season__league", "played_on")
)


def next_games(leagues: Collection[str], within: timedelta = 52 * WEEK) -> dict[str, date]:
    """League's id → the day, which may be today until that has a result.

    A league with set weeks is left out unless its next one begins `within` that time.
    """
    today = timezone.localdate()
    yesterday = today - DAY  # It is still today further west.
    seasons = _OWN_SEASONS.all(leagues=leagues, since=yesterday)
    fixtures = {
        season.pk: dates
        for answer in signals.fixture_dates.collect(seasons=seasons)
        for season, dates in answer.items()
    }
    weeks = _WEEKS.all(leagues=leagues, after=yesterday - WEEK, until=today + within)
    planned = chain(
        (
            (league, zone, night)
            for season, league, zone, weekday, first, ends_on in weeks
            if season not in fixtures
            and (night := night_between(weekday, first, week_end(first, ends_on)))
        ),
        (
            (season.league_id, season.time_zone, on)
            for season in seasons
            for on in fixtures.get(season.pk, _usual_nights(season))
        ),
    )
    played = set(_RESULTS.all(leagues=leagues, since=yesterday))
    now, found = timezone.now(), dict[str, date]()
    for league, zone, on in planned:
        if on >= now.astimezone(ZoneInfo(zone)).date() and (league, on) not in played:
            found[league] = min(on, found.get(league, on))
    return found


def in_play(league: str | None = None) -> set[str]:
    """The ids of those with a game on the clock, whoever may read them. `league` narrows it."""
    return set(chain(*signals.leagues_in_play.collect(league=league)))


def _usual_nights(season: Season) -> list[date]:
    """The next two, where the league's usual night is all that there is to go by."""
    night = season.league.plays_on
    if night is None or season.book.weekly or season.book.parameters.schedule.monthly:
        return []
    first = max(season.starts_on, season.today) + relativedelta(weekday=night)
    return [each for each in (first, first + WEEK) if each <= season.ends_on]
