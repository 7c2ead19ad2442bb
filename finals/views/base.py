"""The lookups and base views that the finals' pages share."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Page
from django.db.models import Model
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from finals.access import require_governor, require_manager, require_reader
from finals.models import Final
from finals.queries.seats import seat_rows, seats_of
from finals.services.locking import FINALS
from leagues.models.drafts import fingerprint_of
from pubpoker.pages.generic import Object, PreviewView, ServiceFormView
from pubpoker.pages.views import SignedInRequest, page_of, search_terms
from pubpoker.shared.problems import Refused

MAX_EFFECTS_IN_MESSAGE = 6


class DecisionView(PreviewView[Object, list[str]]):
    """Its outcome is a list of sentences on what follows, which is empty if it was already done."""

    template_name = "finals/office/confirm.html"

    def fingerprint(self, outcome: list[str]) -> str:
        return fingerprint_of(sorted(outcome))

    def changes_nothing(self, outcome: list[str]) -> bool:
        return not outcome

    def finish(self, outcome: list[str]) -> HttpResponse:
        shown = outcome[:1] if len(outcome) > MAX_EFFECTS_IN_MESSAGE else outcome
        self.success_message = "\n".join(f"{each}." for each in shown) or "That is already done."
        return self.succeed()

    def form_refused(self, form: Form, refused: Refused) -> HttpResponse:
        if form.is_valid():
            return super().form_refused(form, refused)
        messages.error(self.request, str(refused))
        return redirect(self.get_back_url())


def readable_final(request: HttpRequest, pk: str) -> Final:
    final = get_object_or_404(FINALS, pk=pk)
    require_reader(final, request.user)
    return final


def managed_final(request: SignedInRequest, pk: str, **filters: Any) -> Final:
    final = get_object_or_404(FINALS, pk=pk, **filters)
    require_manager(final, request.user)
    return final


def page_of_seats(request: HttpRequest, final: Final) -> Page[Any]:
    """A page of `SeatRow`s that match the request's search."""
    page: Page[Any] = page_of(request, seats_of(final, request.user, search_terms(request)))
    page.object_list = seat_rows(list(page), request.user)
    return page


def plan_url(championship_id: str | None) -> str:
    return reverse("plan-championship", args=[championship_id])


def manage_url(final_id: str) -> str:
    return reverse("manage-final", args=[final_id])


class FinalFormView(ServiceFormView[Final]):
    back_name = "manage-final"

    def get_object(self) -> Final:
        return managed_final(self.request, self.kwargs["pk"])


class RegionalFormView(FinalFormView):
    def get_object(self) -> Final:
        return managed_final(self.request, self.kwargs["pk"], kind=Final.Kind.REGIONAL)


class AwardedFormView(FinalFormView):
    """For a final whose seats come from standings."""

    def get_object(self) -> Final:
        kinds = [Final.Kind.REGIONAL, Final.Kind.SEASON]
        return managed_final(self.request, self.kwargs["pk"], kind__in=kinds)


class GovernedFormView(ServiceFormView[Object]):
    """For whoever governs a final. Its object is that, or a row of `model` that has a `final`."""

    model: type[Model]

    def get_object(self) -> Any:
        row: Any = get_object_or_404(self.model, pk=self.kwargs["pk"])
        require_governor(row if isinstance(row, Final) else row.final, self.actor)
        return row
