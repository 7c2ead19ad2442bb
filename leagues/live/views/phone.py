"""The page that runs a game, and what its script asks of the server."""

from datetime import datetime
from typing import Annotated

import msgspec
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from leagues.live.forms.field import in_order
from leagues.live.queries.screens import etag_of, phone_screen_of
from leagues.live.rules.actions import MAX_ACTION_ID, Action
from leagues.live.services import closing, drawing
from leagues.live.services.playing import act
from leagues.live.services.publishing import preview_tournament
from leagues.live.views.lookups import TournamentFormView, find_to_run
from leagues.live.views.replies import opening, reply, unchanged
from pubpoker.pages.views import SignedInRequest
from pubpoker.shared.links import absolute
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Refused

GARBLED = "That did not arrive whole. Do it again."


class Queued(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=rf"^[\w-]{{1,{MAX_ACTION_ID}}}$")]
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    action: Action


@require_safe
def phone(request: SignedInRequest, pk: str) -> HttpResponse:
    tournament, competition = find_to_run(request, pk)
    night = competition.night(tournament)
    context = {
        "competition": competition,
        "tournament": tournament,
        "night": night,
        "counting": {"chipValues": night.chip_values} if night else None,
        "tv_link": absolute(tournament.tv_path),
        "opening": opening(
            phone_screen_of(tournament, competition),
            storageKey=f"live:{request.user.pk}:{tournament.pk}",
            stateUrl=reverse("tournament-state", args=[pk]),
            actionsUrl=reverse("tournament-actions", args=[pk]),
            candidates=in_order(competition.candidates(request.user, tournament.played_on)),
        ),
    }
    return render(request, "live/phone.html", context)


@login_not_required
@require_safe
def state(request: HttpRequest, pk: str) -> HttpResponse:
    """That nothing has changed is no secret, so it is said before the session is read."""
    if request.GET.get("seen", "") == etag_of("id", pk):
        return unchanged()
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("tournament", args=[pk]))
    return reply({"screen": phone_screen_of(*find_to_run(request, pk))})


@require_POST
def actions(request: SignedInRequest, pk: str) -> HttpResponse:
    """`refusal` is of an action that was not kept. The screen lists those that do not fit."""
    tournament, competition = find_to_run(request, pk)
    refusal = None
    try:
        sent = msgspec.json.decode(request.body, type=Queued)
        act(tournament, sent.action, actor=request.user, action_id=sent.id, at=sent.at, queued=True)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        refusal = GARBLED
    except Refused as refused:
        refusal = str(refused)
    tournament.refresh_from_db()
    return reply({"screen": phone_screen_of(tournament, competition), "refusal": refusal})


@require_POST
def preview(request: SignedInRequest, pk: str) -> HttpResponse:
    tournament, _ = find_to_run(request, pk)
    return redirect(preview_tournament(tournament, actor=request.user))


@require_POST
def reopen(request: SignedInRequest, pk: str) -> HttpResponse:
    tournament, _ = find_to_run(request, pk)
    return redirect(closing.reopen_tournament(tournament, actor=request.user))


class Discard(TournamentFormView):
    service = drawing.discard_tournament
    title = "Throw this game away?"
    intro = "The seats, the clock and {knockouts} of {object} will be lost. No table changes."
    button = "Throw it away"
    destructive = True

    def load(self) -> None:
        self.knockouts = counted(len(self.object.play.gone), "knockout")
        self.success_url = self.competition.start_path


class ChangeLink(TournamentFormView):
    service = drawing.change_tv_link
    title = "Change the TV's link?"
    intro = "The old link stops working at once, on the TV too."
    button = "Change it"
    destructive = True
