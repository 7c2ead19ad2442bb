"""The pages that need no account: a season's table, a game, and reporting a mistake."""

from collections.abc import Sequence
from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.decorators import method_decorator

from leagues.access import Power, shows_money
from leagues.forms import ReportForm
from leagues.models import RequestState, Season
from leagues.queries import games
from leagues.queries.seasons import (
    ListedSeason,
    bounty_board,
    season_before,
    season_in_play,
    seasons_of,
)
from leagues.queries.tables import SeasonPage, TableRow
from leagues.rules.figures import figures_of
from leagues.rules.games import GameStatus
from leagues.services.reports import TOO_MANY_REPORTS, report_mistake
from leagues.views.base import GAMES, LEAGUES, SEASONS, LeagueFormView, find
from pubpoker.pages.views import public_page


@public_page
def game(request: HttpRequest, pk: str) -> HttpResponse:
    game, power = find(request, GAMES, pk, Power.READ)
    shown = game.requests.filter(state__in=[RequestState.WAITING, RequestState.REFUSED])
    asked = games.requested_changes(shown.select_related("asked_by") if power.organises else [])
    with_money = shows_money(game.season, request)
    scored = game.status == GameStatus.PUBLISHED
    sheet = games.score_sheet(game)
    result = game.result_of(row.placing for row in sheet)
    context = {
        "league": game.league,
        "game": game,
        "power": power,
        "scored": scored,
        "features": game.season.book.features,
        "sheet": sheet,
        "circumstances": result,
        "currency": game.season.book.currency,
        "balance": game.season.book.balance(result) if with_money and scored else None,
        "history": games.history(game, with_money=with_money),
        "requests": [each for each in asked if each[0].state == RequestState.WAITING],
        "refusals": [each for each in asked if each[0].state == RequestState.REFUSED],
    }
    return render(request, "leagues/game.html", context)


@method_decorator(login_not_required, name="dispatch")
class ReportMistake(LeagueFormView[Season]):
    queryset = SEASONS
    needs = Power.READ
    title = "Report a mistake"
    intro = "This goes to the organiser of {object.league}, and head office can read it too."
    button = "Send report"
    success_message = "Thank you. Your organiser will see it."

    def load(self) -> None:
        initial = {"game": self.request.GET.get("game")}
        self.form = ReportForm(self.data, season=self.object, initial=initial)

    def save(self, form: ReportForm) -> None:
        address = get_adapter().get_client_ip(self.request)
        report_mistake(self.object, address=address, **form.cleaned_data)

    def form_invalid(self, form: ReportForm) -> HttpResponse:
        status = 429 if form.has_error("__all__", TOO_MANY_REPORTS) else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


ROWS_ON_A_PAGE = 500
"""Far more than a pub has, and few enough that no table is slow to render."""


@public_page
def league(request: HttpRequest, pk: str) -> HttpResponse:
    """The address to share, since it always shows the season in play."""
    league, power = find(request, LEAGUES, pk, Power.READ)
    seasons = seasons_of(league)
    if current := season_in_play(seasons, league.today):
        return _table(request, current, seasons, power)
    return render(request, "leagues/no_season.html", {"league": league, "power": power})


@public_page
def season(request: HttpRequest, pk: str) -> HttpResponse:
    season, power = find(request, SEASONS, pk, Power.READ)
    return _table(request, season, seasons_of(season.league), power)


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


def _table(
    request: HttpRequest, season: Season, seasons: Sequence[ListedSeason], power: Power
) -> HttpResponse:
    table = SeasonPage(season)
    context = season_page(table, power) | {
        "figures": figures_of(season.book, with_money=shows_money(season, request)),
        "page": page_of_rows(request, table),
        "progress": table.progress,
        "bounties": bounty_board(season),
        "last_season": season_before(season, seasons),
        "seasons": seasons,
    }
    return render(request, "leagues/season.html", context)
