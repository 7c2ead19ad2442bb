"""The record of warnings, suspensions and bars."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.conduct import services
from leagues.conduct.forms import LiftForm, SanctionForm
from leagues.models import League, Player, Sanction
from leagues.queries.conduct import records
from leagues.queries.names import labels_in, labels_in_each
from leagues.views.lookups import LEAGUES, find
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import (
    SignedInRequest,
    form_page,
    next_page,
    page_of,
    require_head_office,
    search_terms,
)


@require_safe
def of_league(request: SignedInRequest, pk: str) -> HttpResponse:
    league, power = find(request, LEAGUES, pk, Power.ORGANISE)
    return _list(request, league, power)


@require_safe
def of_every_league(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    return _list(request, None, Power.HEAD_OFFICE)


def record(request: SignedInRequest, pk: str, player_id: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    player = get_object_or_404(Player, roster_entries__league=league, pk=player_id)
    form = SanctionForm(posted(request), initial={"starts_on": league.today})
    if form.is_valid():
        with refusals_on(form):
            services.record_sanction(league, player, actor=request.user, **form.cleaned_data)
            messages.success(request, "It is on record.")
            return redirect("conduct", league.pk)
    return form_page(
        request,
        form,
        title=f"Warn, suspend or bar {labels_in(league)[player.pk]}",
        intro=f"While suspended or barred, they cannot be entered in {league.label} or be "
        "offered one of its seats. Their earlier results stand.",
        button="Record it",
        back=reverse("edit-player", args=[league.pk, player.pk]),
    )


def extend(request: SignedInRequest, pk: str) -> HttpResponse:
    sanction = _find(request, pk, Power.HEAD_OFFICE)
    form, back = forms.Form(posted(request)), next_page(request, sanction.get_absolute_url())
    if form.is_valid():
        with refusals_on(form):
            services.extend_sanction(sanction, actor=request.user)
            messages.success(request, "It now holds at every pub.")
            return redirect(back)
    return form_page(
        request,
        form,
        title=f"Extend this {sanction.kind} to every pub?",
        intro=_whose(sanction),
        effects=[
            "While it lasts, no pub can enter them, and no final offers them a seat.",
            "Other organisers are told only that the player cannot be entered.",
        ],
        button="Extend it",
        back=back,
        destructive=True,
    )


def lift(request: SignedInRequest, pk: str) -> HttpResponse:
    sanction = _find(request, pk, Power.ORGANISE)
    access.require(services.power_to_lift(sanction), sanction.league, request.user)
    form, back = LiftForm(posted(request)), next_page(request, sanction.get_absolute_url())
    if form.is_valid():
        services.lift_sanction(sanction, actor=request.user, **form.cleaned_data)
        messages.success(request, "It is lifted.")
        return redirect(back)
    return form_page(
        request,
        form,
        title=f"Lift this {sanction.kind}?",
        intro=_whose(sanction),
        effects=[
            "The record stays, marked as lifted.",
            "A seat that has passed down does not come back.",
        ],
        button="Lift it",
        back=back,
    )


def _find(request: SignedInRequest, pk: str, needed: Power) -> Sanction:
    """To anyone else a record does not exist."""
    sanction = get_object_or_404(records(), pk=pk, league__in=access.run_by(request.user))
    access.require(needed, sanction.league, request.user)
    return sanction


def _whose(sanction: Sanction) -> str:
    name = labels_in(sanction.league).get(sanction.player_id, sanction.player.name)
    return f"It is for {name}, at {sanction.league.label}."


def _list(request: SignedInRequest, league: League | None, power: Power) -> HttpResponse:
    search = search_terms(request)
    page = page_of(request, records(search).filter(league=league) if league else records(search))
    labels = labels_in_each(each.league_id for each in page)
    rows = [
        (each, labels[each.league_id], not each.spent and power >= services.power_to_lift(each))
        for each in page
    ]
    context = {"league": league, "search": search, "page": page, "rows": rows}
    return render(request, "conduct/list.html", context)
