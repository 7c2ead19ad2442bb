"""Editing the blinds of a league, or of one game."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from leagues.access import Power
from leagues.live.forms.structure import StructureForm
from leagues.live.queries.structures import structure_of
from leagues.live.rules.actions import Restructure
from leagues.live.services.playing import act
from leagues.live.services.structures import reset_structure, set_structure
from leagues.live.views.finding import find_to_run
from leagues.views.lookups import LEAGUES, find
from pubpoker.pages.forms import posted
from pubpoker.pages.views import SignedInRequest, form_page, next_page
from pubpoker.shared.problems import Refused
from scoring.formats import Structure


def league_blinds(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    printed, structure = league.book.format, structure_of(league)
    form = StructureForm(posted(request), structure=structure, fixed_stack=printed.fixed_stack)
    back = next_page(request, reverse("manage-league", args=[pk]))
    if _saved(form, partial(set_structure, league, actor=request.user)):
        messages.success(request, "Saved, for games that are drawn from now on.")
        return redirect(back)
    context = {"name": league.name, "league": league, "is_own": structure != printed.structure}
    return render(request, "live/blinds.html", {**context, "form": form, "back": back})


def reset_blinds(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    form, back = Form(posted(request)), reverse("league-blinds", args=[pk])
    if form.is_valid():
        reset_structure(league, actor=request.user)
        return redirect(back)
    return form_page(
        request,
        form,
        title="Go back to the rule book's blinds?",
        intro=f"The levels, breaks, stack and size of table that {league} chose will be lost.",
        button="Go back to the book's",
        back=back,
        destructive=True,
    )


def tournament_blinds(request: SignedInRequest, pk: str) -> HttpResponse:
    tournament, competition = find_to_run(request, pk)
    game, back = tournament.play.format, tournament.get_absolute_url()
    form = StructureForm(posted(request), structure=game.structure, fixed_stack=game.fixed_stack)
    form.fields["table_size"].help_text = "Changing it draws the seats again."
    if _saved(form, lambda chosen: act(tournament, Restructure(chosen), actor=request.user)):
        return redirect(back)
    context = {"name": competition.name, "tournament": tournament, "form": form, "back": back}
    return render(request, "live/blinds.html", context)


def _saved(form: StructureForm, save: Callable[[Structure], object]) -> bool:
    if not form.is_valid():
        return False
    try:
        save(form.structure)
    except Refused as refused:
        form.show(refused)
        return False
    return True
