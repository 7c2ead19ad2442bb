"""An organiser's first screen, and the page from which a league is run."""

from django.contrib import messages
from django.db.models import Exists, F, OuterRef
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.forms.setup import LeagueForm, StatusForm
from leagues.models import Game, League, Membership, Report
from leagues.queries.due import current_for, due_from
from leagues.rules.games import GameStatus
from leagues.services import pausing, reports, setup
from leagues.views.lookups import LEAGUES, REPORTS, find, find_chosen
from pubpoker.accounts.forms import InviteForm
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page, next_page, page_of
from pubpoker.shared.phrases import counted


@require_safe
def due(request: SignedInRequest) -> HttpResponse:
    context = {
        "due": due_from(request.user),
        "leagues": access.organised_by(request.user),
        "announcements": current_for(request.user),
    }
    return render(request, "leagues/due.html", context)


def manage(request: SignedInRequest, pk: str) -> HttpResponse:
    inviting = request.method == "POST"
    league, power = find(request, LEAGUES, pk, Power.GOVERN if inviting else Power.ORGANISE)
    form = InviteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            user, _ = setup.add_organiser(league, form.cleaned_data["email"], actor=request.user)
            messages.success(request, f"{user.email} is now an organiser.")
            return redirect(manage_url(league, "organisers"))
    organisers = league.memberships.filter(role=Membership.Role.ORGANISER).select_related("user")
    reported = Report.objects.filter(season__league=league)
    games = Game.objects.filter(season=OuterRef("pk")).exclude(status=GameStatus.WITHDRAWN)
    context = {
        "league": league,
        "power": power,
        "form": form,
        "organisers": organisers.order_by("user__email"),
        "seasons": league.seasons.select_related("round", "region").annotate(
            has_games=Exists(games)
        ),
        "reports": reported.filter(resolved_at=None).select_related("game", "season__league"),
        "has_reports": reported.exists(),
    }
    return render(request, "leagues/manage.html", context)


def league_settings(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    title = f"Settings of {league}"
    form = LeagueForm(posted(request), instance=league)
    if form.is_valid():
        with refusals_on(form):
            setup.change_league(league, actor=request.user, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(manage_url(league))
    return form_page(request, form, title=title, button="Save", back=manage_url(league))


def league_status(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.HEAD_OFFICE)
    form = StatusForm(posted(request), initial={"status": league.status})
    if form.is_valid():
        with refusals_on(form):
            before = pausing.paused_weeks(league).count()
            league = setup.change_league(
                league, actor=request.user, status=form.cleaned_data["status"]
            )
            done = f"{league} is marked as {league.status}."
            if resumed := before - pausing.paused_weeks(league).count():
                done += f" {counted(resumed, 'week')} due again."
            elif form.cleaned_data["rest_remaining"]:
                rested = pausing.rest_weeks_to_come(league, actor=request.user)
                done += f" {counted(rested, 'week')} marked as a rest."
            messages.success(request, done)
            return redirect(manage_url(league))
    return form_page(
        request,
        form,
        title=f"Pause or end {league.label}",
        intro="Its past seasons stay as they are, and it can be made active again at any time.",
        button="Save",
        back=manage_url(league),
    )


def remove_organiser(request: SignedInRequest, pk: str, user_id: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    user = get_object_or_404(league.memberships, user=user_id, role=Membership.Role.ORGANISER).user
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            setup.remove_organiser(league, user, actor=request.user)
            messages.success(request, f"{user} has been removed from {league}.")
            return redirect("home" if user == request.user else manage_url(league, "organisers"))
    return form_page(
        request,
        form,
        title=f"Remove {user} from {league.label}?",
        intro="The results that they published stay, and their unfinished drafts go.",
        button="Remove",
        back=manage_url(league, "organisers"),
        destructive=True,
    )


@require_safe
def league_reports(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    reported = Report.objects.filter(season__league=league).select_related(
        "season", "game", "resolved_by"
    )
    waiting_first = reported.order_by(F("resolved_at").desc(nulls_first=True), "-sent_at", "pk")
    context = {"league": league, "page": page_of(request, waiting_first)}
    return render(request, "leagues/reports.html", context)


def resolve_reports(request: SignedInRequest) -> HttpResponse:
    chosen, power = find_chosen(request, REPORTS, "report", Power.ORGANISE)
    back = next_page(request, manage_url(chosen[0].league))
    form = Form(posted(request))
    if form.is_valid():
        count = reports.resolve_reports(chosen, actor=request.user)
        messages.success(request, f"{counted(count, 'report')} dealt with.")
        return redirect(back)
    return form_page(
        request,
        form,
        title="Mark as dealt with?",
        intro="It can still be read from the league's Manage page."
        if power.governs
        else "Head office will still see it, and that you have dealt with it.",
        effects=[f"{report.league.label}: “{report.message}”" for report in chosen],
        button="Mark as dealt with",
        back=back,
    )


def manage_url(league: League, section: str = "") -> str:
    return reverse("manage-league", args=[league.pk], fragment=section or None)
