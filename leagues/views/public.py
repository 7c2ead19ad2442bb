"""What a player sees, with no account."""

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues.access import Power
from leagues.forms.reports import ReportForm
from leagues.models import RequestState
from leagues.queries import games
from leagues.rules.games import GameStatus
from leagues.services.reports import TOO_MANY_REPORTS, report_mistake
from leagues.views.lookups import GAMES, SEASONS, find
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import form_page


@login_not_required
@require_safe
def game(request: HttpRequest, pk: str) -> HttpResponse:
    game, power = find(request, GAMES, pk, Power.READ)
    shown = game.requests.filter(state__in=[RequestState.WAITING, RequestState.REFUSED])
    asked = games.requested_changes(shown.select_related("asked_by") if power.organises else [])
    context = {
        "league": game.league,
        "game": game,
        "power": power,
        "scored": game.status == GameStatus.PUBLISHED,
        "features": game.season.book.features,
        "sheet": games.score_sheet(game),
        "circumstances": game.result_of(()),
        "history": games.history(game),
        "requests": [each for each in asked if each[0].state == RequestState.WAITING],
        "refusals": [each for each in asked if each[0].state == RequestState.REFUSED],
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
            messages.success(request, "Thank you. Your organiser will see it.")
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
