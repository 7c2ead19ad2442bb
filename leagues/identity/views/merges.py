"""Finding duplicate players, merging them, and undoing that."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from leagues import access
from leagues.access import Power
from leagues.identity.access import require_may_keep_apart, require_may_merge, shared_home
from leagues.identity.queries import merges
from leagues.identity.queries.duplicates import (
    MAX_SUGGESTED,
    Profile,
    profiles,
    suggested_across,
    suggested_in,
)
from leagues.identity.services import merges as services
from leagues.identity.services.distinct import mark_distinct
from leagues.models import League, Player
from leagues.queries.players import players_or_duplicates, sole_league
from leagues.views.lookups import LEAGUES, find
from pubpoker.pages.views import (
    SignedInRequest,
    next_page,
    page_of,
    require_head_office,
    search_terms,
)
from pubpoker.shared.problems import Refused
from pubpoker.shared.search import words_in

MAX_FOUND = 20


@require_safe
def in_league(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    context = {
        "league": league,
        "suggestions": suggested_in(league),
        "most": MAX_SUGGESTED,
        "page": page_of(request, merges.MERGES.filter(league=league, undone_at=None)),
    }
    return render(request, "identity/league_duplicates.html", context)


@require_safe
def across_leagues(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    search = search_terms(request)
    made = merges.MERGES.filter(league=None, undone_at=None)
    context = {
        "search": search,
        "league": None,
        "suggestions": suggested_across(search),
        "most": MAX_SUGGESTED,
        "found": _found(request, Player.objects.filter(merged_into=None), League.objects.all()),
        "page": page_of(request, made.filter(words_in(search, "kept__name"))),
    }
    return render(request, "identity/office_duplicates.html", context)


@require_safe
def choose(request: SignedInRequest, pk: str) -> HttpResponse:
    """Who else is this player?"""
    player = get_object_or_404(access.players_open_to(request.user), pk=pk)
    require_may_merge(request.user, player)
    others = Player.objects.filter(merged_into=None).exclude(pk=pk)
    if not request.user.is_head_office:
        others = others.filter(roster_entries__league=player.home_league_id)
    league = sole_league(player)
    context = {
        "player": player,
        "league": None if request.user.is_head_office else league,
        "back": _list_for(league),
        "search": search_terms(request),
        "found": _found(request, others, access.run_by(request.user)),
    }
    return render(request, "identity/choose.html", context)


def merge_players(request: SignedInRequest, pk: str, other_pk: str) -> HttpResponse:
    kept, duplicate = _both(request, pk, other_pk)
    require_may_merge(request.user, kept, duplicate)
    league = sole_league(kept, duplicate)
    back = next_page(request, _list_for(league))
    context: dict[str, object] = {
        "kept": kept,
        "duplicate": duplicate,
        "league": league,
        "back": back,
    }
    try:
        if request.method == "POST":
            merge = services.merge_players(kept, duplicate, actor=request.user).merge
            messages.success(request, f"{duplicate} has been merged into {kept}.")
            return redirect(merge)
        outcome = services.preview_merge(kept, duplicate, actor=request.user)
        if not outcome.is_news:
            return redirect(outcome.merge)
        context["outcome"] = outcome
    except Refused as refused:
        context["problems"] = refused.problems
    context["profiles"] = profiles([kept, duplicate], access.run_by(request.user))
    return render(request, "identity/merge_players.html", context)


@require_safe
def merge(request: SignedInRequest, pk: str) -> HttpResponse:
    merge = get_object_or_404(merges.merges_for(request.user), pk=pk)
    return render(request, "identity/merge.html", {"merge": merge, "back": _list_for(merge.league)})


def undo(request: SignedInRequest, pk: str) -> HttpResponse:
    merge = get_object_or_404(merges.merges_for(request.user), pk=pk)
    context: dict[str, object] = {"merge": merge}
    try:
        if request.method == "POST" or merge.undone_at:
            if services.undo_merge(merge, actor=request.user).is_news:
                messages.success(request, "The merge has been undone.")
            return redirect(merge)
        context["outcome"] = services.preview_undo(merge, actor=request.user)
    except Refused as refused:
        context["problems"] = refused.problems
    return render(request, "identity/undo.html", context)


@require_POST
def keep_apart(request: SignedInRequest, pk: str, other_pk: str) -> HttpResponse:
    one, other = _both(request, pk, other_pk)
    require_may_keep_apart(request.user, one, other)
    mark_distinct(one, other, actor=request.user)
    messages.success(request, f"{one} and {other} will not be suggested again.")
    return redirect(next_page(request, _list_for(shared_home(request.user, one, other))))


def _both(request: SignedInRequest, pk: str, other_pk: str) -> tuple[Player, Player]:
    players = players_or_duplicates(request.user)
    return get_object_or_404(players, pk=pk), get_object_or_404(players, pk=other_pk)


def _found(
    request: SignedInRequest, players: QuerySet[Player], leagues: QuerySet[League]
) -> list[Profile]:
    search = search_terms(request)
    return profiles(players.filter(words_in(search, "name"))[:MAX_FOUND], leagues) if search else []


def _list_for(league: League | None) -> str:
    return reverse("league-duplicates", args=[league.pk]) if league else reverse("duplicates")
