"""Starting a league of one's own, and deleting one that was never used."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from leagues.access import Power
from leagues.setup.forms.starting import StartLeagueForm
from leagues.setup.services import starting
from leagues.views.lookups import LEAGUES, find
from pubpoker.accounts.admission import require_may_start_leagues
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page


def start_league(request: SignedInRequest) -> HttpResponse:
    require_may_start_leagues(request.user)
    form = StartLeagueForm(posted(request), initial={"rules": request.GET.get("rules")})
    if form.is_valid():
        with refusals_on(form):
            league = starting.start_league(actor=request.user, **form.cleaned_data)
            messages.success(
                request,
                f"{league} is ready for its first result. Manage has its rules and its members.",
            )
            return redirect(league)
    return form_page(
        request,
        form,
        title="Start a league",
        intro="You will be its organiser. Only you, head office and those you invite can see it.",
        button="Start the league",
        back=reverse("home"),
        template="setup/start.html",
    )


def delete_league(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            starting.delete_league(league, actor=request.user)
            messages.success(request, f"{league} is deleted.")
            return redirect("home")
    return form_page(
        request,
        form,
        title=f"Delete {league.label}?",
        intro="This is for a league with no games. Its seasons, roster and members go with it, "
        "and cannot be brought back.",
        button="Delete",
        back=reverse("manage-league", args=[league.pk]),
        destructive=True,
    )
