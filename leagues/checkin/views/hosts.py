"""The host's page: the code to show, and the arrivals to accept."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from leagues.access import Power
from leagues.checkin.models import CheckIn, current_night
from leagues.checkin.queries.arrivals import arrival_rows
from leagues.checkin.queries.nights import game_in_play, tonight
from leagues.checkin.services import answering, opening
from leagues.checkin.views.polling import render_polled, watch_night
from leagues.models import League, StandIn
from leagues.views.base import LEAGUES, LeagueFormView, find
from pubpoker.pages.views import SignedInRequest
from pubpoker.shared.problems import Refused
from scoring.scheme import Feature


def is_their_night(stand_in: StandIn, pk: str) -> bool:
    return stand_in.league_id == pk and stand_in.night == current_night(stand_in.league)


@require_safe
def arrivals(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.RUN_NIGHT)
    watch = watch_night(request, league.pk)
    check_in = tonight(league)
    rows = arrival_rows(check_in, request.user) if check_in else []
    state = {
        "league": league,
        "check_in": check_in,
        "path": check_in.get_absolute_url() if check_in and check_in.is_open else "",
        "game": check_in and game_in_play(check_in),
        "has_guests": Feature.GUESTS in league.book.features,
        "waiting": [row for row in rows if not row.accepted],
        "ready": [row for row in rows if not row.accepted and row.is_straightforward],
        "accepted": [row for row in rows if row.accepted],
    }
    return render_polled(request, "checkin/arrivals.html", state, watch)


@require_safe
def waiting(request: SignedInRequest, pk: str) -> HttpResponse:
    """The line that tells a host who is running a game that someone has checked in."""
    league, _ = find(request, LEAGUES, pk, Power.RUN_NIGHT)
    watch = watch_night(request, league.pk)
    check_in = tonight(league)
    count = sum(not row.accepted for row in arrival_rows(check_in, request.user)) if check_in else 0
    return render_polled(request, "checkin/waiting.html", {"league": league, "count": count}, watch)


@require_POST
def open_check_in(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.RUN_NIGHT)
    opening.open_check_in(league, actor=request.user)
    return redirect("arrivals", pk)


@require_POST
def close_check_in(request: SignedInRequest, pk: str) -> HttpResponse:
    opening.close_check_in(_tonights(request, pk), actor=request.user)
    return redirect("arrivals", pk)


@require_POST
def answer(request: SignedInRequest, pk: str) -> HttpResponse:
    """It names those whom the host could see, so "all" never takes in a later arrival."""
    check_in, sent = _tonights(request, pk), request.POST
    chosen = sent.getlist("arrival")
    if "turn_away" in sent:
        answering.turn_away(check_in, chosen, actor=request.user)
    else:
        outcome = answering.accept(
            check_in, chosen, actor=request.user, who=sent.get("who", ""), guest="guest" in sent
        )
        for problem in outcome.left_waiting:
            messages.warning(request, problem.detail)
    # A message is at the top of the page. Otherwise the host carries on down the list.
    fragment = None if messages.get_messages(request) else "waiting"
    return redirect(reverse("arrivals", args=[pk], fragment=fragment))


class ReplaceCode(LeagueFormView[League]):
    needs = Power.RUN_NIGHT
    back_name = "arrivals"
    title = "Replace tonight's code?"
    effects = (
        "The old code stops working at once.",
        "For the rest of tonight, the poster and the game's TV lead to no code.",
        "Everyone who has checked in stays on the list.",
    )
    button = "Replace it"
    destructive = True

    def save(self, form: object) -> None:
        opening.replace_code(_tonights(self.request, self.object.pk), actor=self.actor)


def _tonights(request: SignedInRequest, pk: str) -> CheckIn:
    league, _ = find(request, LEAGUES, pk, Power.RUN_NIGHT)
    if check_in := tonight(league):
        return check_in
    raise Refused(opening.NIGHT_OVER)
