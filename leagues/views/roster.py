"""Keeping a league's roster."""

from copy import copy

from django.contrib import messages
from django.db.models import F, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from leagues import access
from leagues.access import Power
from leagues.forms.roster import NewPlayerForm, PlayerForm
from leagues.models import Player, RosterEntry
from leagues.queries import players
from leagues.queries.names import labels_in
from leagues.queries.players import sole_league
from leagues.services import roster as services
from leagues.services.roster_requests import State, ask_for_player
from leagues.views.lookups import LEAGUES, find
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page, page_of, search_terms
from pubpoker.shared.phrases import listed
from pubpoker.shared.search import words_in


@require_safe
def roster(request: SignedInRequest, pk: str) -> HttpResponse:
    league, power = find(request, LEAGUES, pk, Power.ORGANISE)
    search = search_terms(request)
    named = league.roster.filter(words_in(search, "player__name"))
    aliased = league.aliases.filter(words_in(search, "name")).values("entry")
    entries = players.roster(league).filter(Q(pk__in=named) | Q(pk__in=aliased))
    asked = league.roster_requests.filter(state__in=[State.WAITING, State.REFUSED])
    elsewhere = RosterEntry.objects.filter(
        words_in(search, "player__name"),
        access.found_by_search(request.user),
        league__in=access.listed_for(request.user),
        league=F("player__home_league"),
        player__erased_on=None,
    ).exclude(player__roster_entries__league=league)
    elsewhere = elsewhere.exclude(player__in=asked.values("player"))
    elsewhere = elsewhere.select_related("player", "league__venue__region")
    found = elsewhere[:10] if len(search) > 1 else []
    context = {
        "league": league,
        "power": power,
        "search": search,
        "page": page_of(request, entries.prefetch_related("aliases")),
        "asked": asked.filter(words_in(search, "player__name")).select_related("player"),
        "elsewhere": [
            (entry, access.needs_agreement(league, entry.player, request.user)) for entry in found
        ],
    }
    return render(request, "leagues/roster.html", context)


def add_player(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    form = NewPlayerForm(posted(request), initial={"name": search_terms(request)})
    if form.is_valid() and (alike := services.namesakes(league, form.cleaned_data["name"])):
        names = listed([person.label for person in alike], "or")
        form.ask_if_someone_else(
            f"Is this {names}? If so, search the roster for them. If not, tick this to go on."
        )
    back = reverse("roster", args=[league.pk])
    if form.is_valid():
        with refusals_on(form):
            details = {name: form.cleaned_data[name] for name in ("adult", *form.Meta.fields)}
            player, _ = services.add_player(league, actor=request.user, **details)
            messages.success(request, f"{labels_in(league)[player.pk]} is on the roster.")
            return redirect(back)
    return form_page(request, form, title=f"Add a player to {league}", button="Add", back=back)


def edit_player(request: SignedInRequest, pk: str, player_id: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    entry = get_object_or_404(league.roster.select_related("player"), player=player_id)
    name = labels_in(league)[player_id]
    context = {
        "league": league,
        "entry": entry,
        "name": name,
        "has_namesake": name != entry.player.name,
        "in_care": access.players_in_care_of(request.user).filter(pk=player_id).exists(),
        "may_merge": request.user.is_head_office or sole_league(entry.player),
    }
    if request.method == "POST":
        access.require(Power.ORGANISE, entry.player.home_league, request.user)
    elif not access.owns_details(entry.player, request.user):
        return render(request, "leagues/roster_entry.html", context)
    # The form writes what was typed onto its instance, so it gets a copy.
    form = PlayerForm(posted(request), instance=copy(entry.player))
    if not access.may_rename(entry.player, request.user):
        form.fields["name"].disabled = True
        form.fields["name"].help_text = services.NAME_IS_THEIRS
    if form.is_valid() and services.name_clashes(entry.player, form.instance.name, request.user):
        form.ask_if_someone_else(
            "A teammate has that name. If they are one person, merge them. If not, tick this."
        )
    if form.is_valid():
        with refusals_on(form):
            services.change_player(entry.player, actor=request.user, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("roster", league.pk)
    return render(request, "leagues/roster_entry.html", {**context, "form": form})


@require_POST
def put_on(request: SignedInRequest, pk: str, player_id: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    player = get_object_or_404(access.players_open_to(request.user), pk=player_id)
    if access.needs_agreement(league, player, request.user):
        ask_for_player(league, player, actor=request.user)
        messages.success(request, f"{player} will be added once they or their home league agree.")
    else:
        services.put_on_roster(league, player, actor=request.user)
        messages.success(request, f"{player} is on the roster.")
    return redirect("roster", league.pk)


@require_POST
def set_guest(request: SignedInRequest, pk: str, player_id: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    player = get_object_or_404(Player, roster_entries__league=league, pk=player_id)
    guest = "guest" in request.POST
    status = "guest" if guest else "member"
    if "season" in request.POST:
        season = get_object_or_404(league.seasons, pk=request.POST["season"])
        services.correct_guest(season, player, guest, actor=request.user)
        messages.success(request, f"{season.name}: {player} was a {status}.")
    else:
        services.set_guest(league, player, guest, actor=request.user)
        messages.success(request, f"{player} is now a {status}.")
    return redirect("edit-player", league.pk, player.pk)


@require_POST
def take_off(request: SignedInRequest, pk: str, player_id: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    player = get_object_or_404(Player, roster_entries__league=league, pk=player_id)
    services.take_off_roster(league, player, actor=request.user)
    messages.success(request, f"{player} is marked as no longer playing. Their results stay.")
    return redirect("edit-player", league.pk, player.pk)
