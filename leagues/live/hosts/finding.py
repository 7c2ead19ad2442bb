"""A tournament's host, which may belong to an app above this one."""

from django.db.models import Model, Q, QuerySet
from django.http import Http404

from leagues import access
from leagues.live.hosts.base import Host
from leagues.live.hosts.season import SeasonHost
from leagues.live.models import SpareLink, Tournament
from leagues.signals import QuerySignal

TOURNAMENTS = Tournament.objects.select_related("season__league", "game")


final_hosts = QuerySignal[Host | None]()
"""Given `final_id`: that final's host."""

managed_finals = QuerySignal[QuerySet[Model]]()
"""Given `reader`: the finals that they run."""


def host_of(row: Tournament | SpareLink) -> Host:
    if row.season:
        return SeasonHost(row.season)
    for host in final_hosts.collect(final_id=row.final):
        if host:
            return host
    raise Http404


def run_by(reader: access.Reader) -> QuerySet[Tournament]:
    own = Q(season__league__in=access.run_by(reader))
    for finals in managed_finals.collect(reader=reader):
        own |= Q(final__in=finals.values("pk"))
    return TOURNAMENTS.filter(own)
