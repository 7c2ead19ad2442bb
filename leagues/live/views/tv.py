"""The pub's TV. Its link is all that it has, and it can change nothing."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leagues.live.adapters.base import Competition
from leagues.live.adapters.lookups import TOURNAMENTS, competition_of
from leagues.live.models import SpareLink, Tournament
from leagues.live.queries.screens import etag_of, screen_of
from leagues.live.views.replies import opening, reply, unchanged
from leagues.queries.tables import SeasonPage
from pubpoker.pages.limits import opened_by_link
from pubpoker.shared.links import absolute


@login_not_required
@never_cache
@require_safe
@opened_by_link
def tv(request: HttpRequest, code: str) -> HttpResponse:
    tournament, competition = _showing(code)
    screen = screen_of(tournament, competition) if tournament else None
    context = {
        "competition": competition,
        "standings": absolute(screen["standings"]) if screen else "",
        "opening": opening(screen, stateUrl=reverse("tv-state", args=[code])),
    }
    return render(request, "live/tv.html", context)


@login_not_required
@never_cache
@require_safe
@opened_by_link
def standings(request: HttpRequest, code: str) -> HttpResponse:
    tournament, competition = _showing(code)
    if tournament is None or tournament.season is None:
        raise Http404
    names = competition.names()
    rows = [(row, names.get(row.player.pk)) for row in SeasonPage(tournament.season).rows]
    return render(request, "live/standings.html", {"competition": competition, "rows": rows})


@login_not_required
@require_safe
def state(request: HttpRequest, code: str) -> HttpResponse:
    if request.GET.get("seen", "") == etag_of("code", code.lower()):
        return unchanged()
    return _screen(request, code)


@opened_by_link
def _screen(request: HttpRequest, code: str) -> HttpResponse:
    tournament, competition = _showing(code)
    return reply({"screen": screen_of(tournament, competition) if tournament else None})


def _showing(code: str) -> tuple[Tournament | None, Competition]:
    tournament = TOURNAMENTS.filter(code=code.lower()).order_by("-turn").first()
    if tournament is None:
        competition = competition_of(get_object_or_404(SpareLink, code=code.lower()))
        tournament = competition.same_tv.first()
        if tournament is None:
            return None, competition
    return tournament, competition_of(tournament)
