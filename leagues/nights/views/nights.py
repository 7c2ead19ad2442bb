"""A House night's own page."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.models import Night
from leagues.nights.forms.game import NightDateForm
from leagues.nights.queries.nights import NIGHTS, summary_of
from leagues.rules.games import GameStatus
from leagues.services.corrections import correct_night_date
from pubpoker.pages.generic import ServiceFormView


@login_not_required
@require_safe
def night(request: HttpRequest, pk: str) -> HttpResponse:
    night = get_object_or_404(NIGHTS, pk=pk)
    context = {
        "power": access.require(Power.READ, night.league, request.user),
        "league": night.league,
        "night": night,
        "summary": summary_of(night),
        "withdrawn": night.games.filter(status=GameStatus.WITHDRAWN),
    }
    return render(request, "nights/night.html", context)


class CorrectDate(ServiceFormView[Night]):
    form_class = NightDateForm
    edits_object = True
    service = correct_night_date
    title = "Correct the date of {object}"
    intro = "Its games move together, with its food and payments."
    button = "Correct the date"
    success_message = "It is now {result}."
    redirects_to_result = True

    def get_object(self) -> Night:
        night = get_object_or_404(NIGHTS, pk=self.kwargs["pk"])
        access.require(Power.ORGANISE, night.league, self.actor)
        return night
