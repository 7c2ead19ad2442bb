"""A House night's own page."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.queries.nights import NIGHTS, summary_of
from leagues.rules.games import GameStatus


@login_not_required
@require_safe
def night(request: HttpRequest, pk: str) -> HttpResponse:
    night = get_object_or_404(NIGHTS, pk=pk)
    context = {
        "power": access.require(Power.READ, night.league, request.user),
        "league": night.league,
        "night": night,
        "summary": summary_of(night),
        "withdrawn": night.games.filter(status=GameStatus.WITHDRAWN),
    }
    return render(request, "nights/night.html", context)
