"""Ticking who came, at the start or later."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from leagues.access import Power
from leagues.live.adapters.base import Competition
from leagues.live.adapters.season import SeasonAdapter
from leagues.live.forms.field import FieldForm
from leagues.live.services.newcomers import seat_latecomers, start_with_newcomers
from leagues.live.views.finding import find_to_run
from leagues.views.lookups import SEASONS, find
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest
from pubpoker.shared.problems import Refused


def start(request: SignedInRequest, pk: str) -> HttpResponse:
    season, _ = find(request, SEASONS, pk, Power.ORGANISE)
    return start_page(request, SeasonAdapter(season))


def start_page(request: SignedInRequest, competition: Competition) -> HttpResponse:
    form = FieldForm(
        posted(request), candidates=competition.candidates(request.user), league=competition.league
    )
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            drawn = start_with_newcomers(
                competition,
                given["players"],
                form.new_names,
                actor=request.user,
                action_id=given["action_id"],
            )
            for warning in drawn.warnings:
                messages.warning(request, warning.detail)
            return redirect(drawn.tournament)
    context = {
        "competition": competition,
        "form": form,
        "structure": competition.format().structure,
        "unfinished": competition.tournaments.filter(published_at=None),
    }
    try:
        return render(request, "live/start.html", {**context, "occasion": competition.occasion()})
    except Refused as closed:
        return render(request, "live/start.html", {**context, "closed": str(closed)})


def arrivals(request: SignedInRequest, pk: str) -> HttpResponse:
    tournament, competition = find_to_run(request, pk)
    # Once it is sent, anyone may be ticked: the service knows a resend from a second entry.
    playing = () if request.method == "POST" else tournament.play.entrants
    candidates = [
        replace(each, expected=False)
        for each in competition.candidates(request.user, tournament.played_on)
        if each.id not in playing
    ]
    form = FieldForm(posted(request), candidates=candidates, league=competition.league)
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            seat_latecomers(
                tournament,
                competition,
                given["players"],
                form.new_names,
                actor=request.user,
                action_id=given["action_id"],
            )
            return redirect(tournament)
    context = {"competition": competition, "form": form, "tournament": tournament}
    return render(request, "live/arrivals.html", context)
