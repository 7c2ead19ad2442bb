"""The pages that a player reaches with the code, or from the poster. None needs an account."""

from typing import Any

from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods, require_POST

from leagues import access
from leagues.access import Power
from leagues.checkin import phones
from leagues.checkin.forms import NewcomerForm
from leagues.checkin.models import Arrival, CheckIn
from leagues.checkin.queries import names
from leagues.checkin.queries.nights import (
    CHECK_INS,
    arrival_at,
    may_be_led_to,
    open_path,
    tonight,
)
from leagues.checkin.queries.progress import progress_of
from leagues.checkin.services import arriving
from leagues.checkin.views.polling import render_polled, watch_night
from leagues.following.choices import chosen_by, follow
from leagues.models import League
from leagues.views.base import LEAGUES, find
from pubpoker.pages.forms import refusals_on
from pubpoker.pages.views import public_page, search_terms
from pubpoker.shared.prepared import by_key_or_404
from pubpoker.shared.problems import Refused


@public_page
def from_poster(request: HttpRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.READ)
    if path := open_path(league):
        return redirect(path)
    check_in = tonight(league)
    arrival = _already_here(request, check_in) if check_in else None
    if arrival and may_be_led_to(arrival, request.user):
        return redirect(arrival)
    return _closed(request, league, needs_code=bool(check_in and check_in.is_open))


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def check_in(request: HttpRequest, code: str) -> HttpResponse:
    check_in = CHECK_INS.filter(code=code.lower()).first()
    if check_in is None:
        return render(request, "checkin/closed.html", status=404)
    is_scan = request.method != "POST" and not request.GET.keys() & {"q", "again"}
    if is_scan and not check_in.has_ended and (arrival := _already_here(request, check_in)):
        return _to_own_page(arrival)
    if not check_in.is_open:
        return _closed(request, check_in.league)
    if request.method != "POST":
        return _ask_who(request, check_in)
    if not ratelimit.consume(request, action="check_in"):
        return render(request, "429.html", status=429)
    if "player" in request.POST:
        return _as_player(request, check_in)
    return _as_newcomer(request, check_in)


@public_page
def arrival(request: HttpRequest, pk: str, arrival_id: str) -> HttpResponse:
    """Its address is its only credential. It says the same of all who are not on the list."""
    check_in = by_key_or_404(CHECK_INS, pk)
    watch = watch_night(request, check_in.league_id)
    arrival = arrival_at(check_in, arrival_id)
    has_code = constant_time_compare(request.GET.get("code", ""), check_in.code)
    if arrival is None and has_code:  # Theirs may have been merged with another.
        arrival = _already_here(request, check_in)
    progress = progress_of(arrival) if arrival else None
    state = {
        "league": check_in.league,
        "night": check_in.night,
        "has_ended": check_in.has_ended,
        "may_read": _may_read(request, check_in.league),
        "arrival": arrival,
        "progress": progress,
        "code": check_in.code if has_code and check_in.is_open else "",
    }
    next_level_at = progress.clock.ends_at if progress and progress.clock else None
    return render_polled(request, "checkin/arrival.html", state, watch, until=next_level_at)


@login_not_required
@require_POST
def start_again(request: HttpRequest, code: str) -> HttpResponse:
    """For someone who tapped the wrong name. Only the phone that checked in can take that back."""
    check_in, arrival = get_object_or_404(CHECK_INS, code=code), phones.own_arrival(request)
    if arrival and arrival.check_in == check_in:
        arriving.withdraw(arrival)
    if check_in.league_id in chosen_by(request):
        follow(request, check_in.league)
    return redirect(f"{check_in.get_absolute_url()}?again")


@public_page
def big_screen(request: HttpRequest, code: str) -> HttpResponse:
    check_in = CHECK_INS.filter(code=code.lower()).first()
    watch = watch_night(request, check_in.league_id) if check_in else None
    state: dict[str, Any] = {"is_open": False}
    if check_in and check_in.is_open:
        state = {
            "is_open": True,
            "league": check_in.league,
            "path": check_in.get_absolute_url(),
            "count": check_in.arrivals.count(),
        }
    return render_polled(request, "checkin/big_screen.html", state, watch)


def _already_here(request: HttpRequest, check_in: CheckIn) -> Arrival | None:
    arrival = phones.own_arrival(request)
    if arrival and arrival.check_in == check_in:
        return arrival
    player = chosen_by(request).get(check_in.league_id)
    return check_in.arrivals.filter(player=player).first() if player else None


def _as_player(request: HttpRequest, check_in: CheckIn) -> HttpResponse:
    player = request.POST["player"]
    try:
        arrival, is_new = arriving.check_in_player(check_in, player, reader=request.user)
    except Refused as refused:
        messages.error(request, str(refused))
        return _ask_who(request, check_in)
    if check_in.league.roster.filter(player=arrival.player).exists():
        follow(request, check_in.league, arrival.player)
    return _checked_in(arrival) if is_new else _to_own_page(arrival)


def _as_newcomer(request: HttpRequest, check_in: CheckIn) -> HttpResponse:
    form = NewcomerForm(request.POST, league=check_in.league)
    if form.is_valid():
        name = form.cleaned_data["name"]
        if "new" not in request.POST and (people := names.may_already_be(check_in.league, name)):
            context = {"league": check_in.league, "name": name, "people": people}
            return render(request, "checkin/is_this_you.html", context)
        with refusals_on(form):
            return _checked_in(arriving.check_in_newcomer(check_in, **form.cleaned_data))
    return _ask_who(request, check_in, form)


def _to_own_page(arrival: Arrival) -> HttpResponse:
    """That page offers a way back only with the code, so it never gives away a new one."""
    return redirect(f"{arrival.get_absolute_url()}?code={arrival.check_in.code}")


def _checked_in(arrival: Arrival) -> HttpResponse:
    response = _to_own_page(arrival)
    phones.remember(response, arrival)
    return response


def _ask_who(
    request: HttpRequest, check_in: CheckIn, form: NewcomerForm | None = None
) -> HttpResponse:
    league, choices = check_in.league, chosen_by(request)
    here = choices.get(league.pk)
    context = {
        "league": league,
        "night": check_in.night,
        "remembered": names.remembered(league, [here] if here else choices.values(), request.user),
        "people": names.search(league, search_terms(request)),
        "form": form or NewcomerForm(None, league=league),
    }
    return render(request, "checkin/check_in.html", context)


def _closed(request: HttpRequest, league: League, *, needs_code: bool = False) -> HttpResponse:
    context = {"league": league, "may_read": _may_read(request, league), "needs_code": needs_code}
    return render(request, "checkin/closed.html", context)


def _may_read(request: HttpRequest, league: League) -> bool:
    return access.power_over(league, request.user) >= Power.READ
