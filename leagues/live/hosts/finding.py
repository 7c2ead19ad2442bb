"""A tournament's host, which may belong to an app above this one."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Model, Q, QuerySet
from django.http import Http404

from leagues import access
from leagues.live.hosts.base import Host
from leagues.live.hosts.season import SeasonHost
from leagues.live.models import SpareLink, Tournament

TOURNAMENTS = Tournament.objects.select_related("season__league", "game")


@dataclass(frozen=True)
class Finals:
    host: Callable[[str], Host | None]
    """Given a final's id."""
    run_by: Callable[[access.Reader], QuerySet[Model]]


FINALS: list[Finals] = []
"""Filled in `AppConfig.ready()`."""


def host_of(row: Tournament | SpareLink) -> Host:
    if row.season:
        return SeasonHost(row.season)
    for finals in FINALS:
        if host := finals.host(row.final):
            return host
    raise Http404


def run_by(reader: access.Reader) -> QuerySet[Tournament]:
    own = Q(season__league__in=access.run_by(reader))
    for finals in FINALS:
        own |= Q(final__in=finals.run_by(reader).values("pk"))
    return TOURNAMENTS.filter(own)
