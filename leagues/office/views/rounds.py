"""Opening, moving and deleting rounds."""

from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST, require_safe

from leagues.models import Company, League, Round, Week
from leagues.office.forms import RoundForm
from leagues.office.queries.rounds import describe_round, next_dates
from leagues.office.services import rounds as round_services
from leagues.views.organiser import MOVING_CLEARS_WEEKS
from pubpoker.pages.generic import Object, OfficeFormView, PreviewView
from pubpoker.pages.views import SignedInRequest, page_of, require_head_office, search_terms
from pubpoker.shared.phrases import counted, months


class RoundFormView(OfficeFormView[Object], PreviewView[Object, list[str]]):
    """Shows what a round's dates would mean before it saves them."""

    form_class = RoundForm
    needs_answers = True
    round: Round

    def fingerprint(self, outcome: list[str]) -> str:
        return sha256("\n".join(outcome).encode()).hexdigest() if outcome else ""

    def finish(self, outcome: list[str]) -> HttpResponse:
        return self.succeed(self.round.get_absolute_url())


class Rounds(RoundFormView[None]):
    template_name = "office/rounds.html"

    def get_initial(self) -> dict[str, Any]:
        starts_on, ends_on = next_dates()
        return {"starts_on": starts_on, "ends_on": ends_on}

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"weeks": Company.current().weekly.weeks}

    def perform(self, form: RoundForm) -> list[str]:
        self.round, is_new = round_services.open_round(actor=self.actor, **form.cleaned_data)
        self.success_message = f"{self.round} {'is open' if is_new else 'was already open'}."
        return list(describe_round(self.round)) if is_new else []

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        rounds = Round.objects.annotate(leagues=Count("seasons")).order_by("-starts_on")
        return super().get_context_data(**kwargs) | {"page": page_of(self.request, rounds)}


@require_safe
def round_page(request: SignedInRequest, pk: str) -> HttpResponse:
    round_ = _round(request, pk)
    search = search_terms(request)
    seasons = round_.seasons.filter(league__in=League.objects.matching(search))
    seasons = seasons.select_related("league__venue__region", "region")
    seasons = seasons.order_by("league__name", "pk")
    played = Count("weeks", filter=Q(weeks__outcome=Week.Outcome.PUBLISHED))
    context = {
        "round": round_,
        "page": page_of(request, seasons.annotate(played=played)),
        "missing": round_services.leagues_able_to_join(round_).count(),
    }
    return render(request, "office/round.html", context)


@require_POST
def fill_round(request: SignedInRequest, pk: str) -> HttpResponse:
    round_ = _round(request, pk)
    before = round_.seasons.count()
    round_services.open_round(actor=request.user, name=round_.name, starts_on=round_.starts_on)
    messages.success(request, f"{counted(round_.seasons.count() - before, 'league')} added.")
    return redirect(round_)


class EditRound(RoundFormView[Round]):
    template_name = "office/edit_round.html"
    model = Round
    title = "Rename or move {object}"
    intro = MOVING_CLEARS_WEEKS
    success_message = "Saved."

    def get_initial(self) -> dict[str, Any]:
        round_ = self.object
        return {"name": round_.name, "starts_on": round_.starts_on, "ends_on": round_.own_end}

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"weeks": self.object.weekly.weeks}

    def perform(self, form: RoundForm) -> list[str]:
        before, fields = self.object, form.cleaned_data
        fields["name"] = fields["name"] or months(before.starts_on, before.ends_on)
        self.round = round_services.change_round(before, actor=self.actor, **fields)
        moved = (self.round.starts_on, self.round.ends_on) != (before.starts_on, before.ends_on)
        return list(describe_round(self.round)) if moved else []


class DeleteRound(OfficeFormView[Round]):
    model = Round
    service = round_services.delete_round
    title = "Delete {object}?"
    intro = (
        "Its {seasons} will go too, unless one has a game. Rosters stay, and you can open the "
        "round again."
    )
    button = "Delete the round"
    destructive = True
    success_message = "{object} is deleted."
    success_url = reverse_lazy("rounds")

    def load(self) -> None:
        self.seasons = counted(self.object.seasons.count(), "season")


def _round(request: SignedInRequest, pk: str) -> Round:
    require_head_office(request)
    return get_object_or_404(Round, pk=pk)
