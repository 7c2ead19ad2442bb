"""Finding a tournament's competition. Finals belong to a higher app, which answers a signal."""

from django.db.models import Model, Q, QuerySet
from django.http import Http404

from leagues import access
from leagues.live.adapters.base import Competition
from leagues.live.adapters.season import SeasonAdapter
from leagues.live.models import SpareLink, Tournament
from leagues.signals import QuerySignal

TOURNAMENTS = Tournament.objects.select_related("season__league", "game")


final_adapters = QuerySignal[Competition | None]()
"""Given `final_id`: that final's adapter."""

managed_finals = QuerySignal[QuerySet[Model]]()
"""Given `reader`: the finals that they run."""


def competition_of(row: Tournament | SpareLink) -> Competition:
    if row.season:
        return SeasonAdapter(row.season)
    for competition in final_adapters.collect(final_id=row.final):
        if competition:
            return competition
    raise Http404


def run_by(reader: access.Reader) -> QuerySet[Tournament]:
    own = Q(season__league__in=access.run_by(reader))
    for finals in managed_finals.collect(reader=reader):
        own |= Q(final__in=finals.values("pk"))
    return TOURNAMENTS.filter(own)
