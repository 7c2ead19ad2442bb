"""How a league scores, and changing that."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from leagues.access import Power
from leagues.models import League, Season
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
from leagues.setup.queries.calculator import USUAL_PLAYERS, calculate
from leagues.setup.services import schemes
from leagues.views.generic import LeagueFormView
from leagues.views.lookups import LEAGUES, SEASONS, find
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


class RulesFormView(LeagueFormView[League]):
    needs = Power.GOVERN
    success_message = "The rules are saved."
    back_name = "league-rules"

    def set_rules(self, book: Book) -> None:
        schemes.set_parameters(self.object, book.stored_parameters(), actor=self.actor)


class EditRules(RulesFormView):
    template_name = "setup/edit.html"

    def load(self) -> None:
        self.form = ParametersForm(self.data, league=self.object)

    def form_valid(self, form: ParametersForm) -> HttpResponse:
        """Any post but the Save button's only works out the example."""
        return super().form_valid(form) if "save" in self.request.POST else self.form_invalid(form)

    def save(self, form: ParametersForm) -> None:
        self.set_rules(form.book)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        players_form = PlayersForm(self.request.POST)
        sound = not self.form.errors and players_form.is_valid()
        return super().get_context_data(**kwargs) | {
            "league": self.object,
            "book": self.form.book,
            "players_form": players_form,
            "example": calculate(self.form.book, **players_form.cleaned_data) if sound else None,
        }


class UploadRules(RulesFormView):
    template_name = "setup/upload.html"

    def load(self) -> None:
        self.form = SchemeFileForm(self.data, self.request.FILES or None, league=self.object)
        self.extra_context = {"league": self.object}

    def save(self, form: SchemeFileForm) -> None:
        self.set_rules(form.cleaned_data["file"])


@login_not_required
@require_safe
def download(request: HttpRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.READ)
    response = HttpResponse(scheme_file(league.book), content_type="application/toml")
    name = f"{slugify(league.name) or 'rules'}.toml"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


class Rescore(LeagueFormView[Season]):
    template_name = "setup/rescore.html"
    queryset = SEASONS
    needs = Power.GOVERN
    title = "Rescore {object.name}?"
    button = "Rescore the season"
    success_message = "The season is rescored."

    def load(self) -> HttpResponse | None:
        season = self.object
        self.back = reverse("league-rules", args=[season.league_id])
        if not schemes.is_behind(season):
            messages.info(self.request, f"{season.name} has no new numbers to take up.")
            return redirect(self.back)
        rescoring = schemes.preview_rescoring(season)
        self.form = RescoreForm(self.data, overriding=rescoring.needs_override)
        changes = _changes(season.book, rescoring.book)
        self.extra_context = {
            "season": season,
            "changes": changes,
            "movements": rescoring.movements,
        }
        return None

    def save(self, form: RescoreForm) -> Season:
        season, revision = self.object, form.cleaned_data["revision"]
        schemes.rescore_season(season, actor=self.actor, override=form.override, revision=revision)
        return season


def _changes(before: Book, after: Book) -> list[tuple[str, str, str]]:
    changed = differences(before, after)
    return [(label_of(each), as_typed(each, before), as_typed(each, after)) for each in changed]
