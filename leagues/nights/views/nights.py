"""A House night's own page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.nights.forms.game import NightDateForm
from leagues.nights.queries.nights import NIGHTS, summary_of
from leagues.rules.games import GameStatus
from leagues.services.corrections import correct_night_date
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page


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


def correct_date(request: SignedInRequest, pk: str) -> HttpResponse:
    night = get_object_or_404(NIGHTS, pk=pk)
    access.require(Power.ORGANISE, night.league, request.user)
    form = NightDateForm(posted(request), initial={"played_on": night.played_on})
    if form.is_valid():
        with refusals_on(form):
            moved = correct_night_date(night, actor=request.user, **form.cleaned_data)
            messages.success(request, f"It is now {moved}.")
            return redirect(moved)
    return form_page(
        request,
        form,
        title=f"Correct the date of {night}",
        intro="Its games move together, with its food and payments.",
        button="Correct the date",
        back=night.get_absolute_url(),
    )
