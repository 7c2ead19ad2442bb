"""Tables as CSV or XLSX, and a whole league as a workbook."""

from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from leagues.access import Power
from leagues.api.base import FindingViewSet
from leagues.models import Game, League, Season
from leagues.nights.queries.nights import NIGHTS
from leagues.transfer.queries import exports
from pubpoker.api.downloads import (
    FileTypeSerializer,
    WhateverIsAccepted,
    answers_with_a_table,
    answers_with_a_workbook,
)


class SeasonTableSerializer(serializers.Serializer[Any]):
    table = serializers.ChoiceField(list(exports.SEASON_TABLES), default="standings")


class ExportViewSet(FindingViewSet[Any]):
    content_negotiation_class = WhateverIsAccepted
    filter_backends = []
    pagination_class = None

    @property
    def filetype(self) -> str:
        return str(self.read(FileTypeSerializer)["type"])

    @extend_schema(parameters=[SeasonTableSerializer])
    @answers_with_a_table
    def season(self, request: Request, pk: str) -> HttpResponse:
        """One of a season's tables."""
        season = self.find_in(Season.objects.select_related("league", "round"), Power.READ)
        return exports.season_file(season, self.read(SeasonTableSerializer)["table"], self.filetype)

    @answers_with_a_table
    def game(self, request: Request, pk: str) -> HttpResponse:
        """A game's placings and points."""
        game = self.find_in(Game.objects.select_related("season__league"), Power.READ)
        return exports.game_file(game, self.filetype)

    @answers_with_a_table
    def night(self, request: Request, pk: str) -> HttpResponse:
        """A House night's table, with its payouts."""
        return exports.night_file(self.find_in(NIGHTS, Power.READ), self.filetype)

    @answers_with_a_table
    def roster(self, request: Request, pk: str) -> HttpResponse:
        """The roster. Organisers also get aliases, and their own players' private details."""
        league = self.find_in(League.objects.all(), Power.READ)
        return exports.roster_file(league, request.user, self.filetype)

    @answers_with_a_workbook
    def league(self, request: Request, pk: str) -> HttpResponse:
        """The whole league as a workbook that can be imported. For its organisers."""
        return exports.league_file(self.find_in(League.objects.all(), Power.ORGANISE), request.user)


_workbook = ExportViewSet.as_view({"get": "league"}, permission_classes=[IsAuthenticated])
urlpatterns = [
    path(
        "seasons/<str:pk>/export/", ExportViewSet.as_view({"get": "season"}), name="season-export"
    ),
    path("games/<str:pk>/export/", ExportViewSet.as_view({"get": "game"}), name="game-export"),
    path("nights/<str:pk>/export/", ExportViewSet.as_view({"get": "night"}), name="night-export"),
    path(
        "leagues/<str:pk>/players/export/",
        ExportViewSet.as_view({"get": "roster"}),
        name="roster-export",
    ),
    path("leagues/<str:pk>/export/", _workbook, name="league-export"),
]
