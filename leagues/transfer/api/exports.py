"""Tables as CSV or XLSX, and a whole league as a workbook."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from leagues.access import Power, shows_money
from leagues.api.base import LeagueScopedViewSet
from leagues.models import Game, Season
from leagues.nights.queries import NIGHTS
from leagues.transfer.queries import files
from pubpoker.api import downloads


class SeasonTableSerializer(serializers.Serializer[Any]):
    table = serializers.ChoiceField(list(files.SEASON_TABLES), default="standings")


class ExportViewSet(LeagueScopedViewSet[Any]):
    content_negotiation_class = downloads.IgnoreAcceptHeader
    pagination_class = None

    @property
    def filetype(self) -> str:
        return str(self.validated(downloads.FileTypeSerializer)["type"])

    @extend_schema(parameters=[SeasonTableSerializer])
    @downloads.table_download
    def season(self, request: Request, pk: str) -> HttpResponse:
        """One of a season's tables."""
        season = self.find_in(Season.objects.select_related("league", "round"), Power.READ)
        table = self.validated(SeasonTableSerializer)["table"]
        with_money = shows_money(season, request)
        return files.season_file(season, table, self.filetype, with_money=with_money)

    @downloads.table_download
    def game(self, request: Request, pk: str) -> HttpResponse:
        """A game's placings and points."""
        game = self.find_in(Game.objects.select_related("season__league"), Power.READ)
        return files.game_file(game, self.filetype, with_money=shows_money(game.season, request))

    @downloads.table_download
    def night(self, request: Request, pk: str) -> HttpResponse:
        """A House night's table, with its payouts."""
        return files.night_file(self.find_in(NIGHTS, Power.READ), self.filetype)

    @downloads.table_download
    def roster(self, request: Request, pk: str) -> HttpResponse:
        """The roster. Organisers also get aliases, and their own players' private details."""
        league = self.find_league(Power.READ)
        return files.roster_file(league, request.user, self.filetype)


class LeagueExportViewSet(ExportViewSet):
    permission_classes = [IsAuthenticated]

    @downloads.workbook_download
    def league(self, request: Request, pk: str) -> HttpResponse:
        """The whole league as a workbook that can be imported. For its organisers."""
        return files.league_file(self.find_league(Power.ORGANISE), request.user)
