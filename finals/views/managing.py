"""Managing one final: its plan, its seats, and the list at its door."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from finals.access import offer_link, power_over_final
from finals.forms.office import FINAL_FORMS
from finals.models import Final
from finals.queries import published
from finals.queries.entrants import Entrant, entrants_of
from finals.queries.exports import DOOR, final_file
from finals.queries.office import with_offer_counts
from finals.queries.players import labels_at
from finals.queries.seats import seat_rows, seats_of, status_of
from finals.rules.seats import HOLDING
from finals.services import planning
from finals.services.answers import set_checked_in
from finals.services.plan_checks import causes_to_keep
from finals.services.season_finals import delete_final
from finals.views.base import (
    FinalFormView,
    GovernedFormView,
    managed_final,
    page_of_seats,
    plan_url,
)
from finals.views.board import board_sections_for
from leagues.access import owns_details
from pubpoker.pages.views import SignedInRequest, next_page, page_of, search_terms
from pubpoker.shared.folding import matches
from pubpoker.shared.problems import Refused


@require_safe
def manage(request: SignedInRequest, pk: str) -> HttpResponse:
    final, just_this = managed_final(request, pk), Final.objects.filter(pk=pk)
    context = {
        "final": with_offer_counts(just_this).select_related("championship").get(),
        "sections": board_sections_for(just_this),
        "power": power_over_final(final, request.user),
        "unawarded": final.seasons.filter(qualification=None).exists(),
    }
    if final.fed_by_stacks:
        context["table"] = table = published.trip_table(final.in_championship)
        holders = [each.player.pk for each in table]
    else:
        context["page"] = page = page_of_seats(request, final)
        holders = [row.offer.player_id for row in page if row.offer]
    context["labels"] = labels_at(final, holders, request.user)
    return render(request, "finals/office/final.html", context)


@never_cache
@require_safe
def seat(request: SignedInRequest, pk: str, seat_pk: str) -> HttpResponse:
    final = managed_final(request, pk)
    found = get_object_or_404(seats_of(final, request.user), pk=seat_pk)
    [row] = seat_rows([found], request.user)
    seated = set(final.offers.holding().values_list("player", flat=True))
    # One for each player, and none for someone who has a seat here again.
    closed = {each.player_id: each for each in row.offers if each.current_state not in HOLDING}
    context = {
        "final": final,
        "power": power_over_final(final, request.user),
        "row": row,
        "labels": labels_at(final, [each.player_id for each in row.offers], request.user),
        "link": offer_link(row.offer) if row.offer and row.offer.answerable else "",
        "reachable": row.holder and owns_details(row.holder, request.user),
        "closed": [
            (offer, status_of(offer), offer.state in HOLDING or player not in seated)
            for player, offer in closed.items()
        ],
    }
    return render(request, "finals/office/seat.html", context)


class EditFinal(FinalFormView):
    service = planning.change_final
    title = "Edit {object}"
    success_message = "Saved."

    def load(self) -> HttpResponse | None:
        if self.object.season_id:
            return redirect("season-final", self.object.season_id)
        final, form_class = self.object, FINAL_FORMS[self.object.kind]
        initial = {**vars(final), "national": final.national_id, "zone": final.zone}
        self.form = form_class(self.data, initial=initial, championship=final.championship)
        if not self.actor.is_head_office:
            for name in planning.SHAPE:
                self.form.fields.pop(name, None)
        if not final.played and final.offers.holding().exists():
            self.intro = "A new date or reply-by time applies to every unanswered offer."
        return None


class DeleteFinal(GovernedFormView[Final]):
    model = Final
    service = delete_final
    title = "Delete {object}?"
    intro = "This cannot be undone."
    button = "Delete the final"
    destructive = True
    success_message = "{object} is deleted."
    back_name = "manage-final"

    def get_effects(self) -> list[str]:
        final = self.object
        if causes := [each.detail for each in causes_to_keep(final)]:
            return [] if self.data else causes  # After a try, the form's errors say it.
        if final.championship is None:
            told = (
                "Holders who have given an e-mail address are told"
                if settings.HAS_MAIL_SERVER
                else "This site sends no e-mail, so tell the holders yourself"
            )
            return ["Its seats and answers go", told] if final.seats.exists() else []
        earlier = final.championship.nationals.filter(position__lt=final.position).last()
        if not (earlier and earlier.carries_over):
            return []
        later = final.championship.nationals.filter(position__gt=final.position).first()
        where = later.called if later else "no national, until you add a later one"
        return [f"Seats at {earlier.called} will carry over to {where}"]

    def get_success_url(self) -> str:
        season = self.object.season
        return season.get_absolute_url() if season else plan_url(self.object.championship_id)


def door(request: SignedInRequest, pk: str) -> HttpResponse:
    final = managed_final(request, pk)
    entrants, search = entrants_of(final, request.user), search_terms(request)
    found = [each for each in entrants if matches(search, each.name, each.league)]
    context = {
        **_headcount(final, entrants),
        "page": page_of(request, found),
        "back": request.get_full_path(),
    }
    return render(request, "finals/door/door.html", context)


@require_POST
def check_in(request: SignedInRequest, pk: str, offer_pk: str) -> HttpResponse:
    """The button says which way it goes, so a double tap or a second phone undoes nothing."""
    final = managed_final(request, pk)
    offer = get_object_or_404(final.offers, pk=offer_pk)
    back, in_place = next_page(request, reverse("door", args=[pk])), "HX-Request" in request.headers
    try:
        set_checked_in(offer, "undo" not in request.POST, actor=request.user)
    except Refused as refused:
        messages.error(request, str(refused))
        return HttpResponseClientRefresh() if in_place else redirect(back)
    if not in_place:
        return redirect(f"{back}#seat-{offer.pk}")
    entrants = entrants_of(final, request.user)
    entrant = next((each for each in entrants if each.offer == offer.pk), None)
    context = {**_headcount(final, entrants), "entrant": entrant, "back": back}
    return render(request, "finals/door/checked_in.html", context)


def print_door(request: SignedInRequest, pk: str) -> HttpResponse:
    final = managed_final(request, pk)
    context = _headcount(final, entrants_of(final, request.user))
    return render(request, "finals/door/print.html", context)


def export_door(request: SignedInRequest, pk: str, filetype: str) -> HttpResponse:
    return final_file(managed_final(request, pk), DOOR, request.user, filetype)


def _headcount(final: Final, entrants: Sequence[Entrant]) -> dict[str, Any]:
    arrived = sum(each.checked_in for each in entrants)
    return {"final": final, "entrants": entrants, "arrived": arrived}
