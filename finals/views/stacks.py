"""A national's result: its surviving stacks, and the Las Vegas stacks that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from finals.forms.stacks import StacksForm
from finals.models import Final
from finals.queries.entrants import entrants_of
from finals.queries.orders import stored_result
from finals.queries.trip import trip_of
from finals.rules.vegas import Cash, Holiday, Trip
from finals.services.drafts import REHEARSAL
from finals.services.results import Outcome, enter_stacks
from leagues.models import Player
from pubpoker.accounts.models import User
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest
from pubpoker.shared.dry_run import dry_run
from pubpoker.shared.problems import Problem


@dataclass(frozen=True)
class Winner:
    name: str
    holiday: Holiday
    cash: list[Cash]
    birth_date_needed: bool


@dataclass(frozen=True)
class StacksPreview:
    is_news: bool
    warnings: tuple[Problem, ...]
    balanced_to: int
    both_played: bool
    winners: list[Winner]


def stacks_page(
    request: SignedInRequest, national: Final, filled: Mapping[str, str] | None = None
) -> HttpResponse:
    """The form stays on the page beneath its preview, so nothing typed is ever out of reach.

    With `filled`, the page opens on the preview of those values.
    """
    entrants = entrants_of(national, request.user)
    form = StacksForm(posted(request) or filled, national=national, entrants=entrants)
    preview, seen = None, ""
    if form.is_valid():
        seen = form.fingerprint
        with refusals_on(form):
            preview = dry_run(lambda: _preview(national, form, request.user))
            if request.POST.get("publish") == seen:
                reason = form.cleaned_data.get("reason", "")
                return announce(request, national, _enter(national, form, request.user, reason))
    overtaken = any(error.code == "stale_version" for error in form.non_field_errors().as_data())
    context = {
        "final": national,
        "form": form,
        "preview": preview,
        "seen": seen,
        "edited": request.POST.get("publish", seen) != seen,
        "rival": stored_result(national).lines if overtaken else (),
    }
    return render(request, "finals/day/stacks.html", context)


def announce(request: SignedInRequest, before: Final, outcome: Outcome) -> HttpResponse:
    if outcome.final.version == before.version:
        messages.info(request, "That result is already here, and is left as it was.")
    else:
        messages.success(request, "Corrected." if before.played else "Published.")
    if outcome.final.needs_review:
        messages.warning(request, "No seat has moved yet. Head office chooses that on the board.")
    return redirect(outcome.final)


def _enter(national: Final, form: StacksForm, actor: User, reason: str) -> Outcome:
    return enter_stacks(
        national,
        form.stacks,
        actor=actor,
        chips_in_play=form.cleaned_data["chips_in_play"],
        version=form.cleaned_data["version"],
        reason=reason,
    )


def _preview(national: Final, form: StacksForm, actor: User) -> StacksPreview:
    outcome = _enter(national, form, actor, REHEARSAL)
    trip = trip_of(national.championship)
    played = national.championship.finals.filter(kind=Final.Kind.NATIONAL, version__gt=0)
    return StacksPreview(
        is_news=outcome.final.version != national.version,
        warnings=outcome.warnings,
        balanced_to=trip.balanced_to,
        both_played=played.count() > 1,
        winners=_winners(trip),
    )


def _winners(trip: Trip) -> list[Winner]:
    """Those who will not travel too, since leaving one out would hint at their age."""
    players = Player.objects.in_bulk([each.player for each in trip.holidays])
    return [
        Winner(
            players[each.player].name,
            each,
            [cash for cash in trip.cash if cash.player == each.player],
            each.player in trip.birth_date_needed,
        )
        for each in sorted(trip.holidays, key=lambda each: -each.vegas_chips)
    ]
