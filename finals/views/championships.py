"""Head office's pages for a championship: its plan, and its trip."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from finals.access import managed_by
from finals.forms import office as forms
from finals.forms.office import BirthDateForm
from finals.forms.stages import ChampionshipForm, NumbersForm
from finals.models import Championship, Final, Manager
from finals.queries import published
from finals.queries.office import managers_of, with_offer_counts
from finals.queries.players import label_at
from finals.queries.trip import cash_of, trip_of
from finals.rules.trip import CashReason
from finals.services import planning
from finals.services.trip import set_paid, set_travelling
from finals.views.base import plan_url
from finals.views.board import board_sections_for
from leagues.models import Player, Region
from leagues.queries.names import labels_across
from leagues.services.roster import change_player
from pubpoker.accounts.models import User
from pubpoker.pages.generic import OfficeFormView, ServiceFormView
from pubpoker.pages.views import SignedInRequest, page_of, require_head_office
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Refused

PLAN_FORMS: dict[str, Callable[..., Form]] = {
    "regionals": forms.RoundsRegionalsForm,
    "manager": forms.ManagerForm,
}


def office_championship(request: SignedInRequest, pk: str) -> Championship:
    require_head_office(request)
    return get_object_or_404(Championship, pk=pk)


class Finals(ServiceFormView[None]):
    """Head office's championships, or a manager's own finals."""

    template_name = "finals/office/championships.html"
    form_class = ChampionshipForm

    def load(self) -> HttpResponse | None:
        return None if self.actor.is_head_office else _own_finals(self.request)

    def save(self, form: ChampionshipForm) -> str:
        return plan_url(planning.plan_championship(actor=self.actor, **form.cleaned_data).pk)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = page_of(self.request, published.championships())
        return super().get_context_data(page=page, **kwargs)


class ChampionshipFormView(OfficeFormView[Championship]):
    model = Championship
    back_name = "plan-championship"


class Plan(ChampionshipFormView):
    """Each of its forms has a prefix, which its button sends as `part`."""

    template_name = "finals/office/plan.html"

    def load(self) -> None:
        self.part = self.request.POST.get("part", "")
        self.forms = {
            part: form_class(
                self.data if part == self.part else None, prefix=part, championship=self.object
            )
            for part, form_class in PLAN_FORMS.items()
        }
        self.form = self.forms.get(self.part, Form())

    def save(self, form: Form) -> None:
        fields = {"actor": self.actor, **form.cleaned_data}
        if self.part == "regionals":
            self.success_message = _add_regionals(**fields)
        elif self.part == "manager":
            self.success_message = _add_manager(**fields)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        planned = list(with_offer_counts(self.object.finals.all()))
        nationals = [each for each in planned if each.kind == Final.Kind.NATIONAL]
        return {
            "championship": self.object,
            "nationals": sorted(nationals, key=lambda each: each.position),
            "trip_final": next((each for each in planned if each.fed_by_stacks), None),
            "regionals": [each for each in planned if each.kind == Final.Kind.REGIONAL],
            "open_rounds": {each.round_id for each in planned if not each.is_closed},
            "has_national": any(not each.played for each in nationals),
            "may_add_trip": not any(each.played for each in nationals),
            "regionals_form": self.forms["regionals"],
            "managers": managers_of(self.object),
            "manager_form": self.forms["manager"],
        }


class EditChampionship(ChampionshipFormView):
    form_class = ChampionshipForm
    edits_object = True
    service = planning.change_championship
    title = "Rename {object}"
    success_message = "Saved."


class EditNumbers(ChampionshipFormView):
    service = planning.change_championship
    title = "Seats and answers: {object}"
    intro = "They start as the rule book's, and are fixed once a seat has been awarded."
    success_message = "Saved."

    def load(self) -> None:
        self.form = NumbersForm(self.data, championship=self.object)


class DeleteChampionship(ChampionshipFormView):
    service = planning.delete_unused
    title = "Delete {object}?"
    intro = "It can be deleted until a seat is awarded. Its rounds stay, and these finals go."
    button = "Delete the championship"
    destructive = True
    success_message = "{object} is deleted."
    success_url = reverse_lazy("office-finals")

    def get_effects(self) -> list[str]:
        return [each.name for each in self.object.finals.all()]


class RemoveManager(OfficeFormView[Manager]):
    model = Manager
    service = planning.remove_manager
    title = "Remove {object}?"
    intro = "They keep their account, and anything else that they run."
    button = "Remove"
    destructive = True
    success_message = "{object.user} is removed."
    back = reverse_lazy("office-finals")
    follows_next = True


@never_cache
@require_safe
def trip(request: SignedInRequest, pk: str) -> HttpResponse:
    championship = office_championship(request, pk)
    if not championship.has_trip:
        raise Http404
    plan = trip_of(championship)
    cash = cash_of(championship, plan)
    named = [*(each.player for each in plan.holidays), *(each.player for each in cash)]
    players = Player.objects.select_related("home_league__venue__region").in_bulk(named)
    context = {
        "championship": championship,
        "nationals": championship.nationals,
        "trip_final": championship.trip_final,
        "table": published.trip_table(championship),
        "labels": labels_across(players, request.user),
        "holidays": [(players[each.player], each) for each in plan.holidays],
        "too_young": {each.player for each in plan.cash if each.reason == CashReason.UNDER_AGE},
        "cash": [(players[each.player], each) for each in cash],
        "questions": [players[each] for each in plan.birth_date_needed],
    }
    return render(request, "finals/office/trip.html", context)


class WinnerFormView(OfficeFormView[Player]):
    back_name = "trip"

    def get_object(self) -> Player:
        self.championship = office_championship(self.request, self.kwargs["pk"])
        winners = [each.player for each in trip_of(self.championship).holidays]
        player = get_object_or_404(Player, pk__in=winners, pk=self.kwargs["player_pk"])
        self.name = label_at(self.championship.trip_final, player, self.actor)
        return player


class BirthDate(WinnerFormView):
    form_class = BirthDateForm
    edits_object = True
    service = change_player
    title = "When was {name} born?"
    intro = (
        "A winner who is under {championship.rules.min_age} on the trip's first day cannot go, "
        "and is due any cash instead."
    )
    success_message = "Saved."


class WillTravel(WinnerFormView):
    travels = True
    title = "Record that {name} will travel after all?"
    effects = ["They have their trip back, and any seat at the table that came with it"]
    button = "Record it"
    success_message = "{object} will travel after all."

    def save(self, form: Form) -> None:
        set_travelling(self.championship, self.object, self.travels, actor=self.actor)


class CannotTravel(WillTravel):
    travels = False
    title = "Record that {name} cannot travel?"
    effects = [
        "They give up the trip and their seat at the table, with no cash in its place",
        "Neither passes down, and the other stacks stay as they are",
    ]
    destructive = True
    success_message = "{object} cannot travel."


@require_POST
def pay(request: SignedInRequest, pk: str, player_pk: str, reason: str) -> HttpResponse:
    """The button says which way it goes, so a second press undoes nothing."""
    championship, paid = office_championship(request, pk), "undo" not in request.POST
    player = get_object_or_404(Player, pk=player_pk)
    form = forms.PaidForm(request.POST)
    if reason not in list(CashReason) or not form.is_valid():
        raise Http404
    number = form.cleaned_data["number"] or 1
    try:
        set_paid(championship, player, CashReason(reason), paid, actor=request.user, number=number)
        messages.success(request, f"{player} is marked as {'paid' if paid else 'not paid'}.")
    except Refused as refused:
        messages.error(request, str(refused))
    return redirect("trip", pk)


def _own_finals(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST" or not request.user.managing.exists():
        raise PermissionDenied("Only head office can do that.")
    own = managed_by(request.user)
    context = {
        "page": page_of(request, with_offer_counts(own).order_by("-held_on", "name", "pk")),
        "sections": board_sections_for(own),
    }
    return render(request, "finals/office/own_finals.html", context)


def _add_regionals(region: Region | None, **fields: Any) -> str:
    if region:
        return f"{planning.plan_regional(region=region, **fields)} is planned."
    made = counted(len(planning.plan_regionals(**fields)), "regional")
    return f"Planned {made}. Open one to give it its own date or place."


def _add_manager(subject: Region | Final, email: str, actor: User) -> str:
    manager, _ = planning.add_manager(subject, email, actor=actor)
    return f"{manager.user} now manages {subject}."
