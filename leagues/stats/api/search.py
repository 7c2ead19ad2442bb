"""Tables wider than one league, past champions, and a result as a message."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet, listed_or_named
from leagues.models import Game, League, Player, Region, Round, Season
from leagues.queries.summaries import game_as_text
from leagues.rules.games import GameStatus
from leagues.setup.api.leagues import LeagueSerializer
from leagues.setup.services.members import replace_calendar_key
from leagues.stats.queries import champions
from leagues.stats.queries.round_tables import Pub, RoundRow, RoundTable
from pubpoker.api.fields import IdField, NumberField
from pubpoker.api.filters import Filters, id_filter
from pubpoker.api.views import ApiViewSet


class RoundTableQuerySerializer(serializers.Serializer[None]):
    region = IdField(lambda context: Region.objects.all(), required=False)


class PlayedInSerializer(serializers.Serializer[Pub]):
    season = serializers.CharField()
    name = serializers.CharField()


class RoundRowSerializer(serializers.Serializer[RoundRow]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    name = serializers.CharField()
    points = NumberField()
    played = serializers.IntegerField()
    tie_note = serializers.CharField(allow_blank=True)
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


class TitleSerializer(serializers.Serializer[champions.Title]):
    league = serializers.CharField(source="season.league_id")
    league_name = serializers.CharField(source="season.league.name")
    season = serializers.CharField(source="season.pk")
    season_name = serializers.CharField(source="season.name")
    champions = ChampionSerializer(many=True, help_text="More than one if they finished level.")
    points = NumberField()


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
        seasons = self.filter_queryset(champions.settled_seasons(listed_or_named(request)))
        return self.paginate(seasons, transform=champions.titles)


class MessageSerializer(serializers.Serializer[None]):
    text = serializers.CharField()


class MessageViewSet(LeagueScopedViewSet[Any]):
    queryset = Game.objects.filter(status=GameStatus.PUBLISHED).select_related("season__league")
    serializer_class = MessageSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """A published result and the top of the table, as text for a group chat."""
        return self.respond({"text": game_as_text(self.find(Power.READ))})


class CalendarKeyViewSet(LeagueScopedViewSet[League]):
    queryset = League.objects.all()
    serializer_class = LeagueSerializer

    @extend_schema(request=None)
    def replace(self, request: Request, pk: str) -> Response:
        """Give a members league's calendars new addresses. The old ones stop working."""
        return self.respond(replace_calendar_key(self.find(Power.GOVERN), actor=self.actor))


urlpatterns = [
    path(
        "rounds/<str:pk>/standings/",
        RoundTableViewSet.as_view({"get": "list"}),
        name="round-standings",
    ),
    path("champions/", TitleViewSet.as_view({"get": "list"}), name="champions"),
    path(
        "games/<str:pk>/message/", MessageViewSet.as_view({"get": "retrieve"}), name="game-message"
    ),
    path(
        "leagues/<str:pk>/replace-calendar/",
        CalendarKeyViewSet.as_view({"post": "replace"}),
        name="replace-calendar",
    ),
]
