"""When each of many leagues plays next, in a fixed number of queries."""

from collections.abc import Iterator
from datetime import date
from itertools import chain
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from django.db.models import QuerySet
from django.utils import timezone

from leagues import signals
from leagues.models import Game, League, Season, Week
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY, WEEK, night_between, week_end


def next_games(leagues: QuerySet[League], weeks_ahead: int = 52) -> dict[str, date]:
    """League's id → the day, which may be today until that has a result.

    A league with set weeks is left out if its next is more than `weeks_ahead` away.
    """
    active = leagues.filter(status=League.Status.ACTIVE)
    yesterday = timezone.localdate() - DAY  # It is still today further west.
    own = Season.objects.filter(league__in=active, round=None, ends_on__gte=yesterday)
    seasons = list(own.select_related("league"))
    fixtures = {
        season: dates
        for answer in signals.fixture_dates.collect(seasons=seasons)
        for season, dates in answer.items()
    }
    weeks = Week.objects.unsettled().filter(season__league__in=active)
    weeks = weeks.filter(starts_on__range=(yesterday - WEEK, yesterday + weeks_ahead * WEEK))
    planned = chain(
        _in_weeks(weeks.exclude(season__in=list(fixtures))),
        (
            (season.league_id, season.time_zone, on)
            for season in seasons
            for on in fixtures.get(season, _usual_nights(season))
        ),
    )
    results = Game.objects.filter(status=GameStatus.PUBLISHED, played_on__gte=yesterday)
    played = set(results.values_list("season__league", "played_on"))
    now, found = timezone.now(), dict[str, date]()
    for league, zone, on in planned:
        if on >= now.astimezone(ZoneInfo(zone)).date() and (league, on) not in played:
            found[league] = min(on, found.get(league, on))
    return found


def in_play(league: str | None = None) -> set[str]:
    """The ids of those with a game on the clock, whoever may read them. `league` narrows it."""
    return set(chain(*signals.leagues_in_play.collect(league=league)))


def _in_weeks(weeks: QuerySet[Week]) -> Iterator[tuple[str, str, date]]:
    columns = ("season__league", "season__time_zone", "season__league__plays_on")
    rows = weeks.order_by().values_list(*columns, "starts_on", "season__ends_on")
    for league, zone, weekday, first, season_ends_on in rows:
        if night := night_between(weekday, first, week_end(first, season_ends_on)):
            yield league, zone, night


def _usual_nights(season: Season) -> list[date]:
    """The next two, where the league's usual night is all that there is to go by."""
    night = season.league.plays_on
    if night is None or season.book.weekly or season.book.parameters.schedule.monthly:
        return []
    first = max(season.starts_on, season.today) + relativedelta(weekday=night)
    return [each for each in (first, first + WEEK) if each <= season.ends_on]
