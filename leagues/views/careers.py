"""A player's own page, across their leagues."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from leagues import access
from leagues.queries import players


@login_not_required
@require_safe
def player(request: HttpRequest, pk: str) -> HttpResponse:
    player = get_object_or_404(access.players_open_to(request.user), pk=pk)
    # An unlisted league shows only to someone who arrives from it, and so has its link.
    came_from = access.open_to(request.user).filter(pk=request.GET.get("league", ""))
    record = players.record(player, access.listed_for(request.user) | came_from)
    return render(request, "leagues/player.html", {"player": player, "record": record})
