"""How a league scores, and changing that."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from leagues.access import Power
from leagues.models import League
from leagues.queries.parameters import differences, scheme_file, settings_of
from leagues.queries.seasons import current_season
from leagues.setup.forms.calculator import PlayersForm
from leagues.setup.forms.schemes import (
    ParametersForm,
    RescoreForm,
    SchemeFileForm,
    as_typed,
    label_of,
)
from leagues.setup.queries import USUAL_PLAYERS, calculate
from leagues.setup.services import schemes
from leagues.views.lookups import LEAGUES, SEASONS, find
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page
from scoring.books import Book


@login_not_required
@require_safe
def rules(request: HttpRequest, pk: str) -> HttpResponse:
    """Those of the season that the league's table shows, and what the next will change."""
    league, power = find(request, LEAGUES, pk, Power.READ)
    season = current_season(league)
    book = season.book if season else league.book
    same_book = book.scheme.key == league.rules
    seasons = league.seasons.select_related("round") if power.governs else ()
    context = {
        "league": league,
        "power": power,
        "season": season,
        "book": book,
        "numbers": [(label_of(s), as_typed(s, book)) for s in settings_of(book.scheme.key)],
        "example": calculate(book, USUAL_PLAYERS),
        "same_book": same_book,
        "changes": _changes(book, league.book) if same_book else [],
        "behind": [each for each in seasons if schemes.is_behind(each)],
    }
    return render(request, "setup/rules.html", context)


def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    """Any post but the Save button's only works out the example."""
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    form, players_form = ParametersForm(posted(request), league=league), PlayersForm(request.POST)
    if form.is_valid() and "save" in request.POST:
        with refusals_on(form):
            return _save(request, league, form.book)
    sound = not form.errors and players_form.is_valid()
    context = {
        "league": league,
        "book": form.book,
        "form": form,
        "players_form": players_form,
        "example": calculate(form.book, **players_form.cleaned_data) if sound else None,
    }
    return render(request, "setup/edit.html", context)


def upload(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    form = SchemeFileForm(posted(request), request.FILES or None, league=league)
    if form.is_valid():
        with refusals_on(form):
            return _save(request, league, form.cleaned_data["file"])
    return render(request, "setup/upload.html", {"league": league, "form": form})


@login_not_required
@require_safe
def download(request: HttpRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.READ)
    response = HttpResponse(scheme_file(league.book), content_type="application/toml")
    name = f"{slugify(league.name) or 'rules'}.toml"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def rescore(request: SignedInRequest, pk: str) -> HttpResponse:
    season, _ = find(request, SEASONS, pk, Power.GOVERN)
    back = reverse("league-rules", args=[season.league_id])
    if not schemes.is_behind(season):
        messages.info(request, f"{season.name} has no new numbers to take up.")
        return redirect(back)
    rescoring = schemes.preview_rescoring(season)
    form = RescoreForm(posted(request), overriding=rescoring.needs_override)
    if form.is_valid():
        with refusals_on(form):
            revision = form.cleaned_data["revision"]
            schemes.rescore_season(
                season, actor=request.user, override=form.override, revision=revision
            )
            messages.success(request, "The season is rescored.")
            return redirect(season)
    return form_page(
        request,
        form,
        title=f"Rescore {season.name}?",
        button="Rescore the season",
        back=back,
        template="setup/rescore.html",
        season=season,
        changes=_changes(season.book, rescoring.book),
        movements=rescoring.movements,
    )


def _changes(before: Book, after: Book) -> list[tuple[str, str, str]]:
    changed = differences(before, after)
    return [(label_of(each), as_typed(each, before), as_typed(each, after)) for each in changed]


def _save(request: SignedInRequest, league: League, book: Book) -> HttpResponse:
    schemes.set_parameters(league, book.stored_parameters(), actor=request.user)
    messages.success(request, "The rules are saved.")
    return redirect("league-rules", league.pk)
