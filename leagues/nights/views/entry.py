"""The one screen for a House night: who is playing, and a game's chips and hands."""

from dataclasses import asdict, replace
from typing import Any

from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from leagues.access import Power
from leagues.entry.queries import as_proposed, unfinished_draft
from leagues.entry.services.drafts import save_draft
from leagues.entry.views.entry import resume
from leagues.models import Draft, Game, Season
from leagues.nights.forms.game import NightGameForm, WhichNightForm
from leagues.nights.forms.starters import StarterForm
from leagues.nights.queries import entry as queries
from leagues.services.roster import find_or_add_player
from leagues.sheets.names import name_key
from leagues.views.lookups import GAMES, SEASONS, find
from pubpoker.accounts.models import User
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest
from scoring.scheme import Feature


def enter(request: SignedInRequest, pk: str) -> HttpResponse:
    season, _ = find(request, SEASONS, pk, Power.ORGANISE)
    return _night_screen(request, season, None)


def correct(request: SignedInRequest, pk: str) -> HttpResponse:
    game, _ = find(request, GAMES, pk, Power.ORGANISE)
    return _night_screen(request, game.season, game)


def _night_screen(request: SignedInRequest, season: Season, game: Game | None) -> HttpResponse:
    if Feature.NIGHTS not in season.book.features:
        raise Http404
    draft, version = resume(request, season, game)
    # The screen holds one game, so it cannot start from an upload of several.
    if draft and len(draft.proposal.games) != 1:
        draft = None

    played_on = game.played_on if game else queries.likely_night(season)
    asked = request.GET if "date" in request.GET and not game else None
    which_night = WhichNightForm(asked, season=season, initial={"date": played_on})
    if draft and draft.played_on:
        played_on = draft.played_on
    elif which_night.is_valid():
        played_on = which_night.cleaned_data["date"]
    so_far = queries.night_so_far(season, played_on)
    start = as_proposed(game) if game else queries.next_game(so_far)
    if draft:
        drafted = draft.proposal.games[0]
        start = replace(drafted, number=drafted.number or start.number)

    roster = season.league.roster.select_related("player")
    form = NightGameForm(
        posted(request),
        season=season,
        roster=sorted(roster, key=lambda entry: (entry.guest, name_key(entry.player.name))),
        start=start,
        version=version,
        same_night=[each.result for each in so_far.games if each.game != game],
    )
    if form.is_valid():
        with refusals_on(form):
            return redirect(_save(form, season, actor=request.user, game=game, draft=draft))

    subject = draft or game
    slot = f"{subject.pk}:{version or ''}" if subject else f"{season.pk}:{played_on}:{start.number}"
    context = {
        "league": season.league,
        "season": season,
        "game": game,
        "draft": draft,
        "unfinished": None if draft else unfinished_draft(request.user, season, played_on, game),
        "summary": so_far,
        "start": start,
        "form": form,
        "which_night": None if subject else which_night,
        "other_ways": reverse("correct" if game else "enter", args=[(game or season).pk]),
        "ways": Draft.Way.choices,
        "counting": _for_scripts(form, storage_key=f"night:{request.user.pk}:{slot}"),
    }
    return render(request, "nights/enter.html", context)


@transaction.atomic
def _save(
    form: NightGameForm, season: Season, *, actor: User, game: Game | None, draft: Draft | None
) -> Draft:
    newcomers: dict[StarterForm, str] = {
        row: find_or_add_player(
            season.league, row.name, actor=actor, guest=row.cleaned_data["guest"]
        ).pk
        for row in form.new
        if row.started
    }
    return save_draft(
        season,
        form.read(newcomers),
        actor=actor,
        way=Draft.Way.TAP,
        played_on=form.cleaned_data["played_on"],
        corrects=game,
        version=form.cleaned_data["version"],
        replaces=draft,
    )


def _for_scripts(form: NightGameForm, *, storage_key: str) -> dict[str, Any]:
    parameters, sizes = form.parameters, range(len(form.rows) + 1)
    return {
        "storageKey": storage_key,
        "startingChips": parameters.starting_chips,
        "chipValues": asdict(parameters.chip_values),
        "survivorsByStarters": [min(size, parameters.survivors_of(size)) for size in sizes],
    }
