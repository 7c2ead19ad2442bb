"""A player's own pages, across their leagues."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from leagues import access
from leagues.models import League, Player, Season
from leagues.queries.cache_keys import player_cache_key
from leagues.queries.names import labels_across
from leagues.queries.players import current_id
from leagues.queries.tables import SeasonPage
from leagues.stats.queries import careers
from pubpoker.pages import charts
from pubpoker.pages.caching import cache_public_page
from pubpoker.pages.views import search_terms

PLACES_CHARTED = 9
RIVALS_SHOWN = 3


@login_not_required
@require_safe
@cache_public_page(player_cache_key, "league")
def player(request: HttpRequest, pk: str) -> HttpResponse:
    player = _find(request, pk)
    if player.pk != pk:
        return redirect(reverse("player", args=[player.pk], query=request.GET))
    context = _reach(request)
    leagues = careers.played_in(context["leagues"], player)
    career = careers.career_of(player, leagues)
    context |= {"player": player, "career": career, "finishes": _finishes(career)}
    context |= _named(request, player, careers.rivals_of(player, leagues)[:RIVALS_SHOWN])
    if season := _season_to_show(career, context["came_from"]):
        table = SeasonPage(season)
        context |= {"table": table, "season": season, "row": table.row_of(player.pk)}
        context["choosable_in"] = None if player.erased_on else season.league
    return render(request, "stats/player.html", context)


@login_not_required
@require_safe
def rivals(request: HttpRequest, pk: str) -> HttpResponse:
    player, search, context = _find(request, pk), search_terms(request), _reach(request)
    found = careers.rivals_of(player, context["leagues"], search)
    context |= {"player": player, "more": len(found) > careers.MOST_LISTED}
    context |= _named(request, player, found[: careers.MOST_LISTED])
    return render(request, "stats/rivals.html", context)


@login_not_required
@require_safe
def against(request: HttpRequest, pk: str, rival_id: str) -> HttpResponse:
    player, rival, context = _find(request, pk), _find(request, rival_id), _reach(request)
    if player == rival:
        raise Http404
    both = careers.head_to_head(player, rival, context["leagues"])
    labels = labels_across([player.pk, rival.pk], request.user)
    context |= {"player": player, "rival": rival, "both": both}
    context |= {"name": labels[player.pk], "rival_name": labels[rival.pk]}
    return render(request, "stats/head_to_head.html", context)


def _find(request: HttpRequest, pk: str) -> Player:
    return get_object_or_404(access.players_open_to(request.user), pk=current_id(pk))


def _reach(request: HttpRequest) -> dict[str, Any]:
    """An unlisted league shows only to someone who arrives from it, and so has its link."""
    came_from = access.open_to(request.user).filter(pk=request.GET.get("league", ""))
    leagues: QuerySet[League] = access.listed_for(request.user) | came_from
    pk, visibility = came_from.values_list("pk", "visibility").first() or (None, None)
    is_unlisted = visibility not in (None, League.Visibility.PUBLIC)
    return {"leagues": leagues, "came_from": pk, "is_unlisted": is_unlisted}


def _season_to_show(career: careers.Career, came_from: str | None) -> Season | None:
    """Their latest in the league that the reader came from, or else in any."""
    seasons = [each.season for each in career.appearances]
    there = [each for each in seasons if each.league_id == came_from]
    return next(iter(there or seasons), None)


def _named(request: HttpRequest, player: Player, rivals: list[careers.Rival]) -> dict[str, Any]:
    labels = labels_across([player.pk, *(each.player.pk for each in rivals)], request.user)
    named = [(each, labels[each.player.pk]) for each in rivals]
    return {"name": labels[player.pk], "rivals": named}


def _finishes(career: careers.Career) -> charts.Bars:
    counts = career.finishes
    places = range(1, min(max(counts, default=0), PLACES_CHARTED) + 1)
    bars = [charts.Bar(str(place), counts.get(place, 0), gold=place == 1) for place in places]
    if lower := sum(times for place, times in counts.items() if place > PLACES_CHARTED):
        bars.append(charts.Bar(f"{PLACES_CHARTED + 1}+", lower))
    if unplaced := len(career.appearances) - sum(counts.values()):
        bars.append(charts.Bar("–", unplaced))
    return charts.columns("Finishes by place", "Place", "Games", bars)
