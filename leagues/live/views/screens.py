"""The phone that runs a game and the TV that shows it: their pages, and the JSON they follow."""

from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from leagues import access, signals
from leagues.live.adapters.base import Competition
from leagues.live.adapters.lookups import TOURNAMENTS, competition_of
from leagues.live.forms.field import in_order
from leagues.live.models import SpareLink, Tournament
from leagues.live.queries.screens import (
    phone_screen_of,
    shared_screen_of,
    standings_path,
    tags_by_code,
    tags_by_id,
)
from leagues.live.rules.actions import MAX_ACTION_ID, Action
from leagues.live.services import closing
from leagues.live.services.closing import preview_tournament
from leagues.live.services.playing import act
from leagues.models import StandIn
from leagues.queries.names import labels_in
from leagues.queries.tables import SeasonPage
from pubpoker.config.folders import bundled
from pubpoker.pages.limits import opened_by_link
from pubpoker.pages.views import SignedInRequest, public_page
from pubpoker.pages.waiting import Unchanged, Watch
from pubpoker.shared.links import absolute
from pubpoker.shared.prepared import Given, Prepared, by_key_or_404
from pubpoker.shared.problems import Refused
from scoring.scheme import Feature

GARBLED = "That did not arrive whole. Do it again."
_ON_THE_TV = Prepared(TOURNAMENTS.filter(code=Given("code")).order_by("-turn")[:1])


class Queued(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=rf"^[\w-]{{1,{MAX_ACTION_ID}}}$")]
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    action: Action


def is_their_game(stand_in: StandIn, pk: str) -> bool:
    theirs = Tournament.objects.filter(season__league=stand_in.league, played_on=stand_in.night)
    return theirs.filter(pk=pk).exists()


def find_to_run(request: HttpRequest, pk: str) -> tuple[Tournament, Competition]:
    tournament = by_key_or_404(TOURNAMENTS, pk)
    competition = competition_of(tournament)
    competition.require_runner(request.user)
    return tournament, competition


@require_safe
def phone(request: SignedInRequest, pk: str) -> HttpResponse:
    tournament, competition = find_to_run(request, pk)
    night = competition.night(tournament)
    shows_tv_link = _may_keep_tv_link(competition, request.user)
    context = {
        "competition": competition,
        "tournament": tournament,
        "night": night,
        "counting": {"chipValues": night.chip_values} if night else None,
        "tv_link": absolute(tournament.tv_path) if shows_tv_link else "",
        "opening": _opening(
            phone_screen_of(tournament, competition),
            storageKey=f"live:{request.user.pk}:{tournament.pk}",
            stateUrl=reverse("tournament-state", args=[pk]),
            actionsUrl=reverse("tournament-actions", args=[pk]),
            candidates=in_order(competition.candidates(request.user, tournament.played_on)),
        ),
    }
    return render(request, "live/phone.html", context)


@public_page
def state(request: HttpRequest, pk: str) -> HttpResponse:
    """That nothing has changed is no secret, so it is said before the session is read."""
    watch = Watch.from_now(tags_by_id, pk)
    if request.GET.get("seen", "") == watch.version:
        return _unchanged(watch)
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("tournament", args=[pk]))
    return _reply({"screen": phone_screen_of(*find_to_run(request, pk))})


@require_POST
def actions(request: SignedInRequest, pk: str) -> HttpResponse:
    """`refusal` is of an action that was not kept. The screen lists those that do not fit."""
    tournament, _ = find_to_run(request, pk)
    refusal = None
    try:
        sent = msgspec.json.decode(request.body, type=Queued)
        tournament = act(
            tournament, sent.action, actor=request.user, action_id=sent.id, at=sent.at, queued=True
        )
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        refusal = GARBLED
    except Refused as refused:
        refusal = str(refused)
    screen = phone_screen_of(tournament, competition_of(tournament))
    return _reply({"screen": screen, "refusal": refusal})


@require_POST
def preview(request: SignedInRequest, pk: str) -> HttpResponse:
    tournament, _ = find_to_run(request, pk)
    return redirect(preview_tournament(tournament, actor=request.user))


@require_POST
def reopen(request: SignedInRequest, pk: str) -> HttpResponse:
    tournament, _ = find_to_run(request, pk)
    return redirect(closing.reopen_tournament(tournament, actor=request.user))


@never_cache
@public_page
@opened_by_link
def tv(request: HttpRequest, code: str) -> HttpResponse:
    """The link is its only credential, and it can change nothing."""
    tournament, competition = _showing(code)
    screen = _tv_screen(tournament, competition) if tournament else None
    context = {
        "competition": competition,
        "standings": absolute(screen["standings"]) if screen else "",
        "opening": _opening(screen, stateUrl=reverse("tv-state", args=[code])),
    }
    return render(request, "live/tv.html", context)


@never_cache
@public_page
@opened_by_link
def tv_standings(request: HttpRequest, code: str) -> HttpResponse:
    tournament, competition = _showing(code)
    season = competition.season
    if tournament is None or season is None:
        raise Http404
    names = labels_in(season.league)
    rows = [(row, names.get(row.player.pk)) for row in SeasonPage(season).rows]
    context = {"competition": competition, "season": season, "rows": rows}
    return render(request, "live/standings.html", context)


@public_page
def tv_state(request: HttpRequest, code: str) -> HttpResponse:
    watch = Watch.from_now(tags_by_code, code.lower())
    if request.GET.get("seen", "") == watch.version:
        return _unchanged(watch)
    return _screen(request, code)


@public_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the addresses below its own, so it cannot stay under `static/`."""
    script = (bundled("static") / "js/live/service-worker.js").read_bytes()
    return HttpResponse(script, "text/javascript", headers={"Cache-Control": "no-cache"})


@opened_by_link
def _screen(request: HttpRequest, code: str) -> HttpResponse:
    tournament, competition = _showing(code)
    return _reply({"screen": _tv_screen(tournament, competition) if tournament else None})


def _tv_screen(tournament: Tournament, competition: Competition) -> dict[str, Any]:
    paths = signals.check_in_paths.collect(league=competition.league) if competition.league else ()
    return {
        **shared_screen_of(tournament, competition),
        "standings": standings_path(tournament, competition),
        "checkIn": next(iter(paths), ""),
    }


def _may_keep_tv_link(competition: Competition, reader: access.Reader) -> bool:
    """It outlasts a stand-in's night, so they get it only if it shows what any visitor may see."""
    if (stand_in := access.standing_in(reader)) is None:
        return True
    league, visitor = stand_in.league, AnonymousUser()
    if Feature.MONEY in competition.features and not access.may_see_money(league, visitor):
        return False
    return access.power_over(league, visitor) >= access.Power.READ


def _showing(code: str) -> tuple[Tournament | None, Competition]:
    tournament = _ON_THE_TV.first(code=code.lower())
    if tournament is None:
        competition = competition_of(get_object_or_404(SpareLink, code=code.lower()))
        tournament = competition.same_tv.first()
        if tournament is None:
            return None, competition
    return tournament, competition_of(tournament)


def _server_time() -> int:
    """Every reply gives it, as the screens' own clocks may be wrong."""
    return round(timezone.now().timestamp() * 1000)


def _reply(body: Any) -> HttpResponse:
    headers = {"Server-Time": _server_time(), "Cache-Control": "no-store"}
    return HttpResponse(msgspec.json.encode(body), "application/json", headers=headers)


def _unchanged(watch: Watch) -> HttpResponse:
    response = Unchanged(watch)
    response["Server-Time"] = _server_time()
    return response


def _opening(screen: dict[str, Any] | None, **more: Any) -> Any:
    """For `json_script`, so that a page is whole before its first check."""
    return msgspec.to_builtins({"screen": screen, "now": _server_time(), **more})
