"""The week that has just ended, in the few numbers that open the board."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256

from django.core.cache import caches
from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from leagues.models import Company, Game, GameVersion, Merge, Placing, Region, Season, Week
from leagues.office.queries.board import LOST
from leagues.office.rules import last_week, like_for_like
from leagues.rules.games import GameStatus
from leagues.rules.weeks import WEEK, sunday_of
from pubpoker.pages.caching import PERIOD, period_start

VERSIONS_IN_KEY = 100
"""Not just the last, as PostgreSQL may commit them out of order."""


@dataclass(frozen=True)
class WeekInBrief:
    starts_on: date
    ends_on: date
    pubs: int
    """Those that owed a result. A week that is marked as no game owes none."""
    reported: int
    """Those with every result in."""
    reported_in_part: int
    """Those with some of their games' results in."""
    attendance: int
    attendance_before: int
    change: int | None
    """In per cent, at the leagues with as many games in both weeks."""
    new_players: int


def week_in_brief(regions: Sequence[Region]) -> WeekInBrief:
    """Of the pubs in these regions. It is kept until that week or an earlier one changes."""
    monday = last_week(Company.current().today)
    seasons = Season.objects.filter(
        league__venue__region__in=regions,
        round__starts_on__lt=monday + WEEK,
        round__ends_on__gte=monday - WEEK,
    )
    which = ([each.pk for each in regions], seasons.count(), monday)
    parts = ("week", which, _history(monday), period_start())
    key = sha256(repr(parts).encode()).hexdigest()
    brief: WeekInBrief | None = caches["pages"].get(key)
    if brief is None:
        brief = _count(seasons, monday)
        caches["pages"].set(key, brief, PERIOD.total_seconds())
    return brief


def _history(monday: date) -> tuple[object, ...]:
    """It changes with that week's rests, any game up to its end, and who is who."""
    lost = Week.objects.holding(monday).filter(outcome__in=LOST).order_by()
    by_then = Game.objects.filter(pk=OuterRef("game"), played_on__lte=sunday_of(monday))
    versions = GameVersion.objects.filter(Exists(by_then)).order_by("-pk")
    return (
        sorted(lost.values_list("pk", "outcome")),
        list(versions.values_list("pk")[:VERSIONS_IN_KEY]),
        Merge.objects.aggregate(Count("pk"), Count("undone_at")),
    )


def _count(seasons: QuerySet[Season], monday: date) -> WeekInBrief:
    sunday = sunday_of(monday)
    weeks = Week.objects.filter(season__in=seasons, starts_on__range=(monday, sunday)).order_by()
    owed = weeks.exclude(outcome=Week.Outcome.REST).values_list("season__league__venue", "outcome")
    pubs = {pub for pub, _ in owed}
    short = {pub for pub, outcome in owed if outcome != Week.Outcome.PUBLISHED}
    sent = {pub for pub, outcome in owed if outcome == Week.Outcome.PUBLISHED}

    games = Game.objects.filter(season__in=seasons, status=GameStatus.PUBLISHED).order_by()
    before, now = _fields(games, monday - WEEK), _fields(games, monday)
    return WeekInBrief(
        starts_on=monday,
        ends_on=sunday,
        pubs=len(pubs),
        reported=len(pubs - short),
        reported_in_part=len(sent & short),
        attendance=sum(map(sum, now.values())),
        attendance_before=sum(map(sum, before.values())),
        change=like_for_like(before, now),
        new_players=_new_players(games, monday),
    )


def _fields(games: QuerySet[Game], monday: date) -> dict[str, list[int]]:
    """By league, the size of each game of that week."""
    placings = Placing.objects.filter(game=OuterRef("pk")).order_by().values("game")
    size = Subquery(placings.annotate(size=Count("position")).values("size"))
    fields = defaultdict(list)
    for league, players in _played_in(games, monday).values_list("season__league", size):
        fields[league].append(players)
    return fields


def _new_players(games: QuerySet[Game], monday: date) -> int:
    earlier = Placing.objects.filter(
        entry__player=OuterRef("entry__player"),
        game__played_on__lt=monday,
        game__status=GameStatus.PUBLISHED,
    )
    named = Placing.objects.filter(game__in=_played_in(games, monday), entry__isnull=False)
    return named.filter(~Exists(earlier)).values("entry__player").distinct().count()


def _played_in(games: QuerySet[Game], monday: date) -> QuerySet[Game]:
    return games.filter(played_on__gte=monday, played_on__lt=monday + WEEK)
