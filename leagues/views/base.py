"""Fetching the rows that a request names, for someone with enough power over their league."""

from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest

from leagues import access
from leagues.access import Power
from leagues.models import CorrectionRequest, Game, League, Report, Season, StandIn, Week
from pubpoker.pages.generic import ServiceFormView
from pubpoker.pages.middleware import NothingChosen
from pubpoker.shared.prepared import by_key_or_404

Row = TypeVar("Row", League, Season, Week, Game, Report, CorrectionRequest, StandIn)

LEAGUES: QuerySet[League] = League.objects.select_related("venue__region")
SEASONS = Season.objects.select_related("league__venue__region", "round", "region")
WEEKS: QuerySet[Week] = Week.objects.select_related(
    "season__league__venue__region", "season__round"
)
GAMES = Game.objects.select_related(
    "season__league__venue__region", "season__round", "week__season"
)
CORRECTIONS = CorrectionRequest.objects.select_related("game__season__league__venue__region")
REPORTS = Report.objects.select_related("season__league__venue__region")


def find(request: HttpRequest, rows: QuerySet[Row], pk: str, needed: Power) -> tuple[Row, Power]:
    row = by_key_or_404(rows, pk)
    return row, _power(request, [row], needed)


def find_chosen(
    request: HttpRequest, rows: QuerySet[Row], parameter: str, needed: Power
) -> tuple[list[Row], Power]:
    """The rows that were ticked on a list, and the least power held over any of them."""
    chosen = list(rows.filter(pk__in=request.GET.getlist(parameter)))
    if not chosen:
        raise NothingChosen("Tick at least one first.")
    return chosen, _power(request, chosen, needed)


def _power(request: HttpRequest, rows: list[Row], needed: Power) -> Power:
    leagues = {row if isinstance(row, League) else row.league for row in rows}
    return min(access.require(needed, league, request.user) for league in leagues)


class LeagueFormView(ServiceFormView[Row]):
    """Acts on a league, or on one of its rows in `queryset`."""

    queryset: QuerySet[Any] = LEAGUES
    needs: Power

    def get_object(self) -> Any:
        row, self.power = find(self.request, self.queryset, self.kwargs["pk"], self.needs)
        return row


class BulkFormView(ServiceFormView[list[Row]]):
    """Acts on the rows that were ticked on a list, whose ids are in the query's `parameter`."""

    queryset: QuerySet[Any]
    parameter: str
    needs: Power
    follows_next = True

    def get_object(self) -> Any:
        rows, self.power = find_chosen(self.request, self.queryset, self.parameter, self.needs)
        return rows
