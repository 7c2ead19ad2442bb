"""Duplicates and merges, a player's other names, and requests for another league's player."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Case, QuerySet, When
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from leagues import access
from leagues.access import Power
from leagues.identity.access import (
    MERGES,
    merges_for,
    requests_open_to,
    requests_received_by,
    require_may_keep_apart,
    require_may_merge,
    shared_home,
)
from leagues.identity.queries.directory import every_player, whole_profiles
from leagues.identity.queries.duplicates import (
    MAX_SUGGESTED,
    Profile,
    profiles,
    suggested_across,
    suggested_in,
)
from leagues.identity.services import aliases, merges, roster_requests
from leagues.models import League, Merge, Player, RosterEntry
from leagues.models.players import MAX_NOTE_LENGTH
from leagues.queries.names import people_of
from leagues.queries.players import players_or_duplicates, sole_league
from leagues.rules.matching import exact_match
from leagues.services.roster import put_on_roster, set_note
from leagues.sheets.limits import MAX_NAME_LENGTH
from leagues.views.base import LEAGUES, find
from pubpoker.pages.generic import Object, PreviewView, ServiceFormView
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
def league_duplicates(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    context = {
        "league": league,
        "suggestions": suggested_in(league),
        "most": MAX_SUGGESTED,
        "page": page_of(request, MERGES.filter(league=league, undone_at=None)),
    }
    return render(request, "identity/league_duplicates.html", context)


@require_safe
def office_players(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    page = page_of(request, every_player(search_terms(request)))
    context = {"page": page, "found": whole_profiles(page)}
    return render(request, "identity/office_players.html", context)


@require_safe
def office_duplicates(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    search = search_terms(request)
    made = MERGES.filter(league=None, undone_at=None)
    context = {
        "league": None,
        "suggestions": suggested_across(search),
        "most": MAX_SUGGESTED,
        "found": _search_profiles(
            request, Player.objects.filter(merged_into=None), League.objects.all()
        ),
        "page": page_of(request, made.filter(words_in(search, "kept__name"))),
    }
    return render(request, "identity/office_duplicates.html", context)


@require_safe
def choose_duplicate(request: SignedInRequest, pk: str) -> HttpResponse:
    """Search for the other player to merge with this one."""
    player = get_object_or_404(access.players_open_to(request.user), pk=pk)
    require_may_merge(request.user, player)
    others = Player.objects.filter(merged_into=None).exclude(pk=pk)
    if not request.user.is_head_office:
        others = others.filter(roster_entries__league=player.home_league_id)
    league = sole_league(player)
    context = {
        "player": player,
        "league": None if request.user.is_head_office else league,
        "back": _duplicates_url(league),
        "found": _search_profiles(request, others, access.run_by(request.user)),
    }
    return render(request, "identity/choose.html", context)


class MergePreviewView(PreviewView[Object, merges.MergeOutcome]):
    def changes_nothing(self, outcome: merges.MergeOutcome) -> bool:
        return not outcome.is_news

    def form_refused(self, form: Form, refused: Refused) -> HttpResponse:
        return self.render_to_response(self.get_context_data(problems=refused.problems))


class MergePlayers(MergePreviewView[Player]):
    template_name = "identity/merge_players.html"
    follows_next = True

    def get_object(self) -> Player:
        kept, self.duplicate = _find_pair(self.request, **self.kwargs)
        require_may_merge(self.actor, kept, self.duplicate)
        self.league = sole_league(kept, self.duplicate)
        self.back = _duplicates_url(self.league)
        return kept

    def perform(self, form: Form) -> merges.MergeOutcome:
        return merges.merge_players(self.object, self.duplicate, actor=self.actor)

    def finish(self, outcome: merges.MergeOutcome) -> HttpResponse:
        if self.request.method == "POST":
            self.success_message = f"{self.duplicate} has been merged into {self.object}."
        return self.succeed(outcome.merge)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {
            "kept": self.object,
            "duplicate": self.duplicate,
            "league": self.league,
            "profiles": profiles([self.object, self.duplicate], access.run_by(self.actor)),
        }


@require_safe
def merge(request: SignedInRequest, pk: str) -> HttpResponse:
    merge = get_object_or_404(merges_for(request.user), pk=pk)
    return render(
        request, "identity/merge.html", {"merge": merge, "back": _duplicates_url(merge.league)}
    )


class UndoMerge(MergePreviewView[Merge]):
    template_name = "identity/undo.html"

    def get_object(self) -> Merge:
        merge = get_object_or_404(merges_for(self.actor), pk=self.kwargs["pk"])
        self.extra_context = {"merge": merge}
        return merge

    def perform(self, form: Form) -> merges.MergeOutcome:
        return merges.undo_merge(self.object, actor=self.actor)

    def finish(self, outcome: merges.MergeOutcome) -> HttpResponse:
        self.success_message = "The merge has been undone." if outcome.is_news else ""
        return self.succeed()


@require_POST
def keep_apart(request: SignedInRequest, pk: str, other_pk: str) -> HttpResponse:
    one, other = _find_pair(request, pk, other_pk)
    require_may_keep_apart(request.user, one, other)
    merges.mark_distinct(one, other, actor=request.user)
    messages.success(request, f"{one} and {other} will not be suggested again.")
    return redirect(next_page(request, _duplicates_url(shared_home(request.user, one, other))))


def _find_pair(request: SignedInRequest, pk: str, other_pk: str) -> tuple[Player, Player]:
    players = players_or_duplicates(request.user)
    return get_object_or_404(players, pk=pk), get_object_or_404(players, pk=other_pk)


def _search_profiles(
    request: SignedInRequest, players: QuerySet[Player], leagues: QuerySet[League]
) -> list[Profile]:
    search = search_terms(request)
    return profiles(players.filter(words_in(search, "name"))[:MAX_FOUND], leagues) if search else []


def _duplicates_url(league: League | None) -> str:
    return reverse("league-duplicates", args=[league.pk]) if league else reverse("duplicates")


class AliasForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, help_text="As it is written in results.")


class NoteForm(forms.Form):
    note = forms.CharField(
        label="A word or two",
        max_length=MAX_NOTE_LENGTH,
        required=False,
        help_text="Such as “the plumber”. Everyone sees it after their name, in place of a number.",
    )


class RosterEntryFormView(ServiceFormView[RosterEntry]):
    def get_object(self) -> RosterEntry:
        entry, self.back = _find_entry(self.request, **self.kwargs)
        return entry


class AddAlias(RosterEntryFormView):
    form_class = AliasForm
    title = "Another name for {object.player}"
    intro = "A result with this name in it goes to them, unless it could be someone else's too."
    button = "Add"

    def save(self, form: AliasForm) -> None:
        alias, _ = aliases.add_alias(self.object, form.cleaned_data["name"], actor=self.actor)
        if exact_match(alias.name, people_of(self.object.league)):
            self.success_message = f"“{alias}” now means {self.object.player}."
        else:
            messages.info(self.request, f"“{alias}” fits someone else too, so you will be asked.")


@require_POST
def remove_alias(request: SignedInRequest, pk: str, player_id: str, alias_pk: str) -> HttpResponse:
    entry, back = _find_entry(request, pk, player_id)
    if alias := entry.aliases.filter(pk=alias_pk).first():
        aliases.remove_alias(alias, actor=request.user)
        messages.success(request, f"“{alias}” no longer means {entry.player}. Past results stay.")
    return redirect(back)


class EditNote(RosterEntryFormView):
    form_class = NoteForm
    edits_object = True
    service = set_note
    title = "Which {object.player} is this?"


def _find_entry(request: SignedInRequest, pk: str, player_id: str) -> tuple[RosterEntry, str]:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    entry = get_object_or_404(league.roster.select_related("player"), player=player_id)
    return entry, reverse("edit-player", args=[pk, player_id])


@require_safe
def received_requests(request: SignedInRequest) -> HttpResponse:
    rows = requests_received_by(request.user).exclude(state=roster_requests.State.WITHDRAWN)
    waiting_first = Case(When(state=roster_requests.State.WAITING, then=0), default=1)
    page = page_of(request, rows.order_by(waiting_first, "-asked_at", "pk"))
    in_care = access.players_in_care_of(request.user).filter(pk__in=[r.player_id for r in page])
    return render(request, "identity/roster_requests.html", {"page": page, "in_care": in_care})


@require_POST
def answer_roster_request(request: SignedInRequest, pk: str) -> HttpResponse:
    asked = get_object_or_404(requests_open_to(request.user), pk=pk)
    agree = "agree" in request.POST
    roster_requests.answer_request(asked, agree=agree, actor=request.user)
    outcome = "is now on" if agree else "stays off"
    messages.success(request, f"{asked.player} {outcome} the roster of {asked.league}.")
    return redirect("roster-requests")


@require_POST
def withdraw_roster_request(request: SignedInRequest, pk: str) -> HttpResponse:
    asked = get_object_or_404(requests_open_to(request.user), pk=pk)
    roster_requests.withdraw_request(asked, actor=request.user)
    messages.success(request, f"You are no longer asking for {asked.player}.")
    return redirect("roster", asked.league_id)


@require_POST
def add_to_roster(request: SignedInRequest, pk: str, player_id: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    player = get_object_or_404(access.players_open_to(request.user), pk=player_id)
    if access.needs_agreement(league, player, request.user):
        roster_requests.ask_for_player(league, player, actor=request.user)
        messages.success(request, f"{player} will be added once they or their home league agree.")
    else:
        put_on_roster(league, player, actor=request.user)
        messages.success(request, f"{player} is on the roster.")
    return redirect("roster", league.pk)
