"""Tapping, pasting or uploading a result, whether new or a correction."""

from dataclasses import replace
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from leagues.access import Power, standing_in
from leagues.entry import queries
from leagues.entry.forms.entry import DateForm, MoveForm
from leagues.entry.services.drafts import save_draft
from leagues.entry.services.uploads import first_reading
from leagues.entry.views.base import entry_context, entry_form_class
from leagues.models import Draft, Game, Season, Week
from leagues.sheets.proposal import ProposedGame
from leagues.sheets.writing import as_text
from leagues.views.base import GAMES, SEASONS, find
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest
from scoring.scheme import Feature


def enter(request: SignedInRequest, pk: str) -> HttpResponse:
    season, _ = find(request, SEASONS, pk, Power.RUN_NIGHT)
    if stand_in := standing_in(request.user):
        week = queries.first_owed(season.weeks.holding(stand_in.night))
        return _entry_page(request, season, ProposedGame(stand_in.night, ()), week=week)
    week = queries.week_to_enter(season, request.GET.get("week", ""))
    asked = DateForm(request.GET)
    played_on = (
        asked.cleaned_data["date"] if asked.is_valid() else queries.likely_date(season, week)
    )
    blank = ProposedGame(played_on, ())
    return _entry_page(request, season, blank, week=week)


def correct(request: SignedInRequest, pk: str) -> HttpResponse:
    game, _ = find(request, GAMES, pk, Power.ORGANISE)
    return _entry_page(request, game.season, queries.as_proposed(game), game=game)


def resume(
    request: SignedInRequest, season: Season, game: Game | None
) -> tuple[Draft | None, int | None]:
    """The draft that an entry page was asked to reopen, and the version that it would correct."""
    drafts = request.user.drafts.filter(Draft.UNPUBLISHED, season=season, corrects=game)
    version = game.version if game else None
    if draft := drafts.filter(pk=request.GET.get("draft", "")).first():
        version = draft.version_to_correct(version, seen=request.GET.get("version"))
    return draft, version


def _entry_page(
    request: SignedInRequest,
    season: Season,
    start: ProposedGame,
    *,
    week: Week | None = None,
    game: Game | None = None,
) -> HttpResponse:
    draft, version = resume(request, season, game)
    if draft:
        games = draft.proposal.games
        start = games[0] if len(games) == 1 else ProposedGame(draft.played_on, ())

    features = season.book.features
    roster = queries.choices(season.league)
    can_tap = roster or Feature.NIGHTS in features
    form_class = entry_form_class(request, draft, Draft.Way.TAP if can_tap else Draft.Way.PASTE)
    if form_class.way == Draft.Way.TAP and Feature.NIGHTS in features:
        name, pk = ("correct-night-game", game.pk) if game else ("enter-night", season.pk)
        return redirect(reverse(name, args=[pk], query=request.GET))

    text = (draft and draft.text) or (as_text(start, features) if start.lines else "")
    initial = {"played_on": start.played_on, "version": version, "text": text}
    form = form_class(posted(request), request.FILES or None, initial=initial)
    kept_out = queries.days_kept_out(season, start.number or 1)
    if stand_in := standing_in(request.user):
        form.fields["played_on"].disabled = True
        form.initial["played_on"] = night = stand_in.night
        # The other days would tell them how long a suspension is.
        kept_out = {player: [night] for player, days in kept_out.items() if night in days}
    moves = MoveForm(posted(request), initial=MoveForm.initial_for(start))
    if form.is_valid() and moves.is_valid():
        with refusals_on(form):
            reading = form.read(
                partial(
                    first_reading, season.league, features=features, currency=season.book.currency
                )
            )
            saved = save_draft(
                season,
                reading.proposal,
                actor=request.user,
                way=form.way,
                played_on=form.cleaned_data["played_on"],
                text=form.cleaned_data.get("text", ""),
                corrects=game,
                version=form.cleaned_data["version"],
                replaces=draft,
                reading=replace(reading, options=moves.noted_on(reading.options)),
            )
            return redirect(saved)

    subject = draft or game or week or season
    context = entry_context(
        form,
        f"{request.user.pk}:{subject.pk}:{version or ''}",
        roster,
        start.lines,
        keptOut=kept_out,
        knockouts=Feature.KNOCKOUTS in features,
        takesCounts=Feature.KNOCKOUT_COUNTS in features,
    )
    context |= {
        "league": season.league,
        "season": season,
        "features": features,
        "week": None if draft else week,
        "game": game,
        "unfinished": None
        if draft
        else queries.unfinished_draft(request.user, season, start.played_on, game),
        "moves": moves,
    }
    return render(request, f"entry/{form.way}.html", context)
