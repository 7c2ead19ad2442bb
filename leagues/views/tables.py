"""A season's table, which is the page that players open every week."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.access import Power
from leagues.models import Season
from leagues.queries.bounties import bounty_board
from leagues.queries.seasons import current_season
from leagues.queries.tables import SeasonPage, TableRow
from leagues.views.lookups import LEAGUES, SEASONS, find

ROWS_ON_A_PAGE = 500
"""Far more than a pub has, and few enough that no table is slow to render."""


@login_not_required
@require_safe
def league(request: HttpRequest, pk: str) -> HttpResponse:
    """The address to share, since it always shows the season in play."""
    league, power = find(request, LEAGUES, pk, Power.READ)
    if current := current_season(league):
        return _table(request, current, power)
    return render(request, "leagues/no_season.html", {"league": league, "power": power})


@login_not_required
@require_safe
def season(request: HttpRequest, pk: str) -> HttpResponse:
    return _table(request, *find(request, SEASONS, pk, Power.READ))


def season_page(table: SeasonPage, power: Power) -> dict[str, Any]:
    """What `stats/season_base.html` needs, for the heading and tabs of each of a season's pages."""
    season = table.season
    return {
        "league": season.league,
        "season": season,
        "table": table,
        "power": power,
        "features": season.book.features,
    }


def page_of_rows(request: HttpRequest, table: SeasonPage) -> Page[TableRow]:
    return Paginator(table.rows, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))


def _table(request: HttpRequest, season: Season, power: Power) -> HttpResponse:
    table = SeasonPage(season)
    context = season_page(table, power) | {
        "page": page_of_rows(request, table),
        "games": table.games,
        "weeks": table.weeks,
        "progress": table.progress,
        "bounties": bounty_board(season),
        "seasons": season.league.seasons.select_related("round"),
    }
    return render(request, "leagues/season.html", context)
