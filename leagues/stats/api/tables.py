"""Standings across a round's leagues, and past champions."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import listable_leagues
from leagues.models import Player, Region, Round, Season
from leagues.stats.queries import champions
from leagues.stats.queries.round_tables import Pub, RoundRow, RoundTable
from pubpoker.api.fields import IdField
from pubpoker.api.filters import Filters, id_filter
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ApiViewSet


class RoundTableQuerySerializer(serializers.Serializer[None]):
    region = IdField(lambda context: Region.objects.all(), required=False)


class PlayedInSerializer(DerivedSerializer[Pub]):
    pass


class RoundRowSerializer(DerivedSerializer[RoundRow]):
    exclude = ["shares_rank"]
    leagues = PlayedInSerializer(many=True)


class RoundTableViewSet(ApiViewSet[Any]):
    queryset = Round.objects.all()
    serializer_class = RoundRowSerializer

    @extend_schema(parameters=[RoundTableQuerySerializer])
    def list(self, request: Request, pk: str) -> Response:
        """Each player's points in all of the round's public leagues, or in one region's."""
        round_ = get_object_or_404(Round, pk=pk)
        return self.paginate(RoundTable(round_, **self.validated(RoundTableQuerySerializer)))


class ChampionSerializer(serializers.Serializer[Player]):
    player = serializers.CharField(source="pk")
    name = serializers.CharField()


class TitleSerializer(DerivedSerializer[champions.Title]):
    league = serializers.CharField(source="season.league_id")
    league_name = serializers.CharField(source="season.league.name")
    season_name = serializers.CharField(source="season.name")
    champions = ChampionSerializer(many=True, help_text="More than one if they finished level.")


class TitleFilters(Filters):
    league = id_filter("league")
    venue = id_filter("league__venue")
    round = id_filter("round")


class TitleViewSet(ApiViewSet[Any]):
    queryset = Season.objects.none()
    serializer_class = TitleSerializer
    filterset_class = TitleFilters

    def list(self, request: Request) -> Response:
        """The winners of seasons that are over, newest first."""
        seasons = self.filter_queryset(champions.settled_seasons(listable_leagues(request)))
        return self.paginate(seasons, transform=champions.titles)
