"""A season's table, which is the page that players open every week."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.access import Power
from leagues.models import Season
from leagues.queries import seasons
from leagues.queries.bounties import bounty_board
from leagues.rules.games import GameStatus
from leagues.rules.weeks import WeekState
from leagues.views.finding import LEAGUES, SEASONS, find
from scoring.scheme import Feature


@login_not_required
@require_safe
def league(request: HttpRequest, pk: str) -> HttpResponse:
    """The address to share, since it always shows the season in play."""
    league, power = find(request, LEAGUES, pk, Power.READ)
    if current := seasons.current_season(league):
        return _table(request, current, power)
    return render(request, "leagues/no_season.html", {"league": league, "power": power})


@login_not_required
@require_safe
def season(request: HttpRequest, pk: str) -> HttpResponse:
    return _table(request, *find(request, SEASONS, pk, Power.READ))


def _table(request: HttpRequest, season: Season, power: Power) -> HttpResponse:
    game_rows = seasons.game_rows(season)
    weeks = seasons.week_rows(season, game_rows)
    columns = [row.week for row in weeks if row.week.state == WeekState.PUBLISHED]
    features = season.book.features
    context = {
        "league": season.league,
        "season": season,
        "features": features,
        "games": game_rows,
        "played": sum(row.game.status == GameStatus.PUBLISHED for row in game_rows),
        "bounties": bounty_board(season) if Feature.BOUNTIES in features else [],
        "power": power,
        "weeks": weeks,
        "columns": columns,
        "rows": seasons.table(season, columns),
        "progress": seasons.progress(season, [row.week for row in weeks]),
        "seasons": season.league.seasons.select_related("round"),
    }
    return render(request, "leagues/season.html", context)
