"""What a player sees, with no account."""

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.forms.reports import ReportForm
from leagues.models import League, RequestState
from leagues.queries import games
from leagues.rules.games import GameStatus
from leagues.services.reports import TOO_MANY_REPORTS, report_mistake
from leagues.views.finding import GAMES, SEASONS, find
from pubpoker.accounts.models import User
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import form_page, page_of, search_terms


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
