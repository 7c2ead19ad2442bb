"""An organiser's first screen, and the page from which a league is run."""

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.forms.setup import LeagueForm, StatusForm
from leagues.models import Game, League, Membership, Report, Week
from leagues.queries.due import due_from
from leagues.rules.games import GameStatus
from leagues.services import announcements, reports, setup, weeks
from leagues.views.finding import LEAGUES, REPORTS, find, find_chosen
from pubpoker.accounts.forms import InviteForm
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page, next_page
from pubpoker.phrases import counted


@require_safe
def due(request: SignedInRequest) -> HttpResponse:
    context = {
        "due": due_from(request.user),
        "leagues": access.organised_by(request.user),
        "announcements": announcements.current_for(request.user),
    }
    return render(request, "organiser/due.html", context)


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
    waiting = Report.objects.filter(season__league=league, resolved_at=None)
    games = Game.objects.filter(season=OuterRef("pk")).exclude(status=GameStatus.WITHDRAWN)
    context = {
        "league": league,
        "power": power,
        "form": form,
        "organisers": organisers.order_by("user__email"),
        "seasons": league.seasons.select_related("round", "region").annotate(
            has_games=Exists(games)
        ),
        "reports": waiting.select_related("game", "season__league"),
    }
    return render(request, "organiser/manage.html", context)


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
            league = setup.change_league(
                league, actor=request.user, status=form.cleaned_data["status"]
            )
            if form.cleaned_data["rest_remaining"]:
                to_come = Week.objects.filter(season__league=league, opens_at__gt=timezone.now())
                weeks.mark_rest(to_come, actor=request.user)
            messages.success(request, f"{league} is marked as {league.status}.")
            return redirect(manage_url(league))
    return form_page(
        request,
        form,
        title=f"Pause or end {league}",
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
        title=f"Remove {user} from {league}?",
        intro="The results that they published stay, and their unfinished drafts go.",
        button="Remove",
        back=manage_url(league, "organisers"),
        destructive=True,
    )


def resolve_reports(request: SignedInRequest) -> HttpResponse:
    chosen, _ = find_chosen(request, REPORTS, "report", Power.ORGANISE)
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
        effects=[f"{report.league}: “{report.message}”" for report in chosen],
        button="Mark as dealt with",
        back=back,
    )


def manage_url(league: League, section: str = "") -> str:
    return reverse("manage-league", args=[league.pk], fragment=section or None)
