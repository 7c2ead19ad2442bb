"""Tapping, pasting or uploading a result, whether new or a correction."""

from dataclasses import asdict
from datetime import date

from django.http import HttpResponse
from django.shortcuts import redirect, render

from leagues.access import Power
from leagues.forms.entry import FORMS, as_taps, as_text
from leagues.models import Draft, Game, Season, Week
from leagues.queries import entry as queries
from leagues.services.drafts import save_draft
from leagues.sheets.proposal import Line
from leagues.views.finding import GAMES, SEASONS, find
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest


def enter(request: SignedInRequest, pk: str) -> HttpResponse:
    season, _ = find(request, SEASONS, pk, Power.ORGANISE)
    week = queries.week_to_enter(season, request.GET.get("week", ""))
    played_on = queries.likely_date(season, week) if week else None
    return _entry_page(request, season, week=week, played_on=played_on, lines=[])


def correct(request: SignedInRequest, pk: str) -> HttpResponse:
    game, _ = find(request, GAMES, pk, Power.ORGANISE)
    lines = queries.lines_of(game)
    return _entry_page(request, game.season, game=game, played_on=game.played_on, lines=lines)


def _entry_page(
    request: SignedInRequest,
    season: Season,
    *,
    played_on: date | None,
    lines: list[Line],
    week: Week | None = None,
    game: Game | None = None,
) -> HttpResponse:
    drafts = request.user.drafts.filter(season=season, corrects=game, landed_at="")
    draft = drafts.filter(pk=request.GET.get("draft", "")).first()
    version = game.version if game else None
    if draft:
        games = draft.proposal.games
        lines, played_on = list(games[0].lines) if len(games) == 1 else [], draft.played_on
        # A draft stays tied to the version it began from, until its author has seen the rival's.
        if request.GET.get("version") != str(version):
            version = draft.corrects_version

    roster = queries.choices(season.league)
    usual_way = draft.way if draft else Draft.Way.TAP if roster else Draft.Way.PASTE
    form_class = FORMS.get(request.GET.get("way", ""), FORMS[usual_way])
    text = (draft and draft.text) or as_text(lines)
    initial = {"played_on": played_on, "version": version, "text": text}
    form = form_class(posted(request), request.FILES or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            saved = save_draft(
                season,
                form.read(season.today, [choice.name for choice in roster]),
                actor=request.user,
                way=form.way,
                played_on=form.cleaned_data["played_on"],
                text=form.cleaned_data.get("text", ""),
                corrects=game,
                version=form.cleaned_data["version"],
                replaces=draft,
            )
            return redirect(saved)

    subject = draft or game or week or season
    tapping = {
        "storageKey": f"entry:{request.user.pk}:{subject.pk}:{version or ''}",
        "roster": [asdict(choice) for choice in roster],
        "order": as_taps(lines),
    }
    context = {
        "league": season.league,
        "season": season,
        "week": None if draft else week,
        "game": game,
        "form": form,
        "ways": Draft.Way.choices,
        "tapping": tapping,
    }
    return render(request, f"entry/{form.way}.html", context)
