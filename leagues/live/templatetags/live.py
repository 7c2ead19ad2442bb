"""Live play on other apps' pages."""

from django import template
from django.db.models import Q

from leagues import access
from leagues.live.hosts.base import Host
from leagues.live.hosts.finding import host_of, run_by
from leagues.live.models import Tournament
from leagues.models import League, Season
from pubpoker.accounts.models import User

register = template.Library()


@register.simple_tag
def unfinished_tournaments(user: User) -> list[tuple[Tournament, Host]]:
    """Head office can run any league's, but owes only its own."""
    own = Q(season__league__in=access.organised_by(user)) | Q(season=None)
    return [(each, host_of(each)) for each in run_by(user).filter(own, published_at=None)]


@register.filter
def running_season(league: League) -> Season | None:
    today = league.today
    return league.seasons.filter(starts_on__lte=today, ends_on__gte=today).first()
