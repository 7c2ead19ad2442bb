"""What a player sees, with no account."""

from allauth.account.adapter import get_adapter
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_safe

from leagues.access import Power
from leagues.forms.reports import ReportForm
from leagues.models import RequestState, Season
from leagues.queries import games
from leagues.rules.games import GameStatus
from leagues.services.reports import TOO_MANY_REPORTS, report_mistake
from leagues.views.generic import LeagueFormView
from leagues.views.lookups import GAMES, SEASONS, find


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
