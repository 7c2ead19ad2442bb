"""What is coming for each league that someone organises, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from operator import itemgetter

from django.utils import timezone

from leagues import access
from leagues.models import League, Season, StandIn, Standing, Week
from leagues.rules.weeks import DAY
from pubpoker.accounts.models import User


@dataclass(frozen=True)
class Outlook:
    league: League
    season: Season | None
    """The latest to have started."""
    leaders: list[Standing]
    week: Week | None
    """The next in which a game is still to be played."""
    stand_ins: list[StandIn]

    @property
    def night(self) -> date | None:
        return usual_date(self.week) if self.week else None


def usual_date(week: Week) -> date | None:
    return week.night(week.league.plays_on)


def outlooks_of(organiser: User) -> list[Outlook]:
    leagues = access.organised_by(organiser).select_related("venue__region")
    seasons = Season.objects.filter(league__in=leagues).select_related("league", "round")
    latest = {s.league_id: s for s in seasons.order_by("starts_on") if s.starts_on <= s.today}
    leaders, stand_ins = defaultdict(list), defaultdict(list)
    top = Standing.objects.filter(season__in=latest.values(), rank=1).select_related("player")
    for standing in top.order_by("player__name"):
        leaders[standing.season_id].append(standing)
    for each in StandIn.objects.in_force().filter(league__in=leagues).select_related("account"):
        stand_ins[each.league_id].append(each)

    unplayed = Week.objects.unsettled().filter(
        season__league__in=leagues.filter(status=League.Status.ACTIVE),
        starts_on__gte=timezone.now().date() - 7 * DAY,
    )
    next_week = {
        week.league.pk: week
        for week in unplayed.select_related("season__league").order_by("-starts_on", "-turn")
        if (usual_date(week) or week.ends_on) >= week.season.today
    }
    return [
        Outlook(
            league,
            season := latest.get(league.pk),
            leaders[season.pk] if season else [],
            next_week.get(league.pk),
            stand_ins[league.pk],
        )
        for league in leagues
    ]


def soonest(outlooks: list[Outlook]) -> list[Outlook]:
    """Those with a game to come, in the order of those games."""
    dated = [(each.night or each.week.starts_on, each) for each in outlooks if each.week]
    return [each for _, each in sorted(dated, key=itemgetter(0))]
