"""Fetching the row that an address names, for someone with enough power over its league."""

from typing import TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from leagues import access
from leagues.access import Power
from leagues.models import Game, League, Report, Season, Week

Row = TypeVar("Row", League, Season, Week, Game, Report)

LEAGUES: QuerySet[League] = League.objects.select_related("venue__region")
SEASONS = Season.objects.select_related("league__venue", "round", "region")
WEEKS: QuerySet[Week] = Week.objects.select_related("season__league", "season__round")
GAMES = Game.objects.select_related("season__league", "season__round", "week")
REPORTS = Report.objects.select_related("season__league")


def find(request: HttpRequest, rows: QuerySet[Row], pk: str, needed: Power) -> tuple[Row, Power]:
    row = get_object_or_404(rows, pk=pk)
    league = row if isinstance(row, League) else row.league
    return row, access.require(needed, league, request.user)
