"""What a player sees, with no account."""

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.forms.reports import ReportForm
from leagues.models import League, RequestState, Season
from leagues.queries import games, players, seasons
from leagues.queries.bounties import bounty_board
from leagues.rules.games import GameStatus
from leagues.rules.weeks import WeekState
from leagues.services.reports import TOO_MANY_REPORTS, report_mistake
from leagues.views.finding import GAMES, LEAGUES, SEASONS, find
from pubpoker.accounts.models import User
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import form_page, page_of, search_terms
from scoring.scheme import Feature


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Each kind of person starts on the page that answers their first question."""
    if access.is_head_office(request.user):
        return redirect("board")
    if access.organised_by(request.user).exists():
        return redirect("due")
    return finder(request)


@login_not_required
@require_safe
def finder(request: HttpRequest) -> HttpResponse:
    search = search_terms(request)
    leagues = access.listed_for(request.user).matching(search).select_related("venue__region")
    if not search:
        leagues = leagues.exclude(status=League.Status.LEFT)
    page = page_of(request, leagues)
    unclaimed = not page and not User.objects.filter(is_head_office=True).exists()
    context = {"page": page, "search": search, "unclaimed": unclaimed}
    return render(request, "leagues/finder.html", context)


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


@login_not_required
@require_safe
def game(request: HttpRequest, pk: str) -> HttpResponse:
    game, power = find(request, GAMES, pk, Power.READ)
    waiting = game.requests.filter(state=RequestState.WAITING) if power.organises else []
    context = {
        "league": game.league,
        "game": game,
        "power": power,
        "scored": game.status == GameStatus.PUBLISHED,
        "features": game.season.book.features,
        "sheet": games.score_sheet(game),
        "circumstances": game.result_of(()),
        "history": games.history(game),
        "requests": games.requested_changes(waiting),
    }
    return render(request, "leagues/game.html", context)


@login_not_required
@require_safe
def player(request: HttpRequest, pk: str) -> HttpResponse:
    player = get_object_or_404(access.players_open_to(request.user), pk=pk)
    # An unlisted league shows only to someone who arrives from it, and so has its link.
    came_from = access.open_to(request.user).filter(pk=request.GET.get("league", ""))
    record = players.record(player, access.listed_for(request.user) | came_from)
    return render(request, "leagues/player.html", {"player": player, "record": record})


@login_not_required
def report(request: HttpRequest, pk: str) -> HttpResponse:
    season, _ = find(request, SEASONS, pk, Power.READ)
    form = ReportForm(posted(request), season=season, initial={"game": request.GET.get("game")})
    if form.is_valid():
        with refusals_on(form):
            address = get_adapter().get_client_ip(request)
            report_mistake(season, address=address, **form.cleaned_data)
            messages.success(request, "Thank you. Your organiser has been told.")
            return redirect(season)
    response = form_page(
        request,
        form,
        title="Report a mistake",
        intro=f"This goes to the organiser of {season.league}, and head office can read it too.",
        button="Send report",
        back=season.get_absolute_url(),
    )
    if form.has_error("__all__", TOO_MANY_REPORTS):
        response.status_code = 429
    return response
