"""An organiser's first screen, and the pages that manage a league and its seasons."""

from typing import Any

from django.db.models import Exists, F, OuterRef
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from leagues.access import Power
from leagues.forms import LeagueForm, SeasonForm, SeasonTitleForm, StatusForm
from leagues.models import Game, League, Membership, Report, Season
from leagues.queries.due import current_announcements, due_from
from leagues.queries.outlooks import outlooks_of, soonest
from leagues.queries.seasons import current_season, next_start
from leagues.rules.games import GameStatus
from leagues.services import calendar, league_admin, reports
from leagues.services import organisers as organiser_services
from leagues.views.base import LEAGUES, REPORTS, SEASONS, BulkFormView, LeagueFormView, find
from pubpoker.accounts.forms import InviteForm
from pubpoker.pages.views import SignedInRequest, page_of
from pubpoker.shared.phrases import counted, day

NEXT_GAMES_SHOWN = 2


@require_safe
def due(request: SignedInRequest) -> HttpResponse:
    outlooks = outlooks_of(request.user)
    context = {
        "due": due_from(request.user),
        "outlooks": outlooks,
        "next_games": soonest(outlooks)[:NEXT_GAMES_SHOWN],
        "announcements": current_announcements(request.user),
    }
    return render(request, "leagues/due.html", context)


class Manage(LeagueFormView[League]):
    template_name = "leagues/manage.html"
    form_class = InviteForm

    def get_object(self) -> Any:
        self.needs = Power.GOVERN if self.request.method == "POST" else Power.ORGANISE
        return super().get_object()

    def save(self, form: InviteForm) -> str:
        user, _ = organiser_services.add_organiser(
            self.object, form.cleaned_data["email"], actor=self.actor
        )
        self.success_message = f"{user.email} is now an organiser."
        return manage_url(self.object, "organisers")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        organisers = self.object.memberships.filter(role=Membership.Role.ORGANISER)
        reported = Report.objects.filter(season__league=self.object)
        seasons = self.object.seasons.select_related("round", "region")
        games = Game.objects.filter(season=OuterRef("pk")).exclude(status=GameStatus.WITHDRAWN)
        return super().get_context_data(**kwargs) | {
            "league": self.object,
            "power": self.power,
            "current": current_season(self.object),
            "organisers": organisers.select_related("user").order_by("user__email"),
            "seasons": seasons.annotate(has_games=Exists(games)),
            "reports": reported.filter(resolved_at=None).select_related("game", "season__league"),
            "has_reports": reported.exists(),
        }


class LeagueSettings(LeagueFormView[League]):
    needs = Power.GOVERN
    form_class = LeagueForm
    edits_object = True
    service = league_admin.change_league
    title = "Settings of {object}"
    success_message = "Saved."
    back_name = "manage-league"


class LeagueStatus(LeagueFormView[League]):
    needs = Power.HEAD_OFFICE
    form_class = StatusForm
    edits_object = True
    title = "Pause or end {object.label}"
    intro = "Its past seasons stay as they are, and it can be made active again at any time."
    back_name = "manage-league"

    def save(self, form: StatusForm) -> None:
        status, before = form.cleaned_data["status"], league_admin.paused_weeks(self.object).count()
        league = league_admin.change_league(self.object, actor=self.actor, status=status)
        self.success_message = f"{league} is marked as {league.status}."
        unit = league.book.owed_unit
        if resumed := before - league_admin.paused_weeks(league).count():
            self.success_message += f" {counted(resumed, unit)} due again."
        elif form.cleaned_data["rest_remaining"]:
            rested = league_admin.rest_weeks_to_come(league, actor=self.actor)
            self.success_message += f" {counted(rested, unit)} marked as no game."


class RemoveOrganiser(LeagueFormView[League]):
    needs = Power.GOVERN
    title = "Remove {user} from {object.label}?"
    intro = "The results that they published stay, and their unfinished drafts go."
    button = "Remove"
    destructive = True
    success_message = "{user} has been removed from {object}."

    def load(self) -> None:
        organisers = self.object.memberships.filter(role=Membership.Role.ORGANISER)
        self.user = get_object_or_404(organisers, user=self.kwargs["user_id"]).user
        self.back = manage_url(self.object, "organisers")

    def save(self, form: Form) -> str | None:
        organiser_services.remove_organiser(self.object, self.user, actor=self.actor)
        return "home" if self.user == self.actor else None


@require_safe
def league_reports(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    reported = Report.objects.filter(season__league=league).select_related(
        "season", "game", "resolved_by"
    )
    waiting_first = reported.order_by(F("resolved_at").desc(nulls_first=True), "-sent_at", "pk")
    context = {"league": league, "page": page_of(request, waiting_first)}
    return render(request, "leagues/reports.html", context)


class ResolveReports(BulkFormView[Report]):
    queryset = REPORTS
    parameter = "report"
    needs = Power.ORGANISE
    title = "Mark as dealt with?"
    intro = "Head office will still see it, and that you have dealt with it."
    button = "Mark as dealt with"

    def load(self) -> None:
        self.effects = (f"{report.league.label}: “{report.message}”" for report in self.object)
        self.back = manage_url(self.object[0].league)
        if self.power.governs:
            self.intro = "It can still be read from the league's Manage page."

    def save(self, form: Form) -> None:
        count = reports.resolve_reports(self.object, actor=self.actor)
        self.success_message = f"{counted(count, 'report')} dealt with."


def manage_url(league: League, section: str = "") -> str:
    return reverse("manage-league", args=[league.pk], fragment=section or None)


MOVING_CLEARS_WEEKS = (
    "It can move while it has no games. Moving it clears its extensions and weeks with no game."
)


class StartSeason(LeagueFormView[League]):
    needs = Power.GOVERN
    title = "Start a season for {object.label}"
    intro = "To load a past season, give its first day here and then upload its results."
    button = "Start the season"
    back_name = "manage-league"

    def load(self) -> None:
        league = self.object
        initial = {"starts_on": next_start(league)}
        self.form = SeasonForm(self.data, initial=initial, book=league.book, is_new=True)
        if league.feeds_finals:
            self.intro += (
                " If the day falls in a round, the season joins it and owes no earlier weeks."
            )

    def save(self, form: SeasonForm) -> Season:
        season = calendar.start_season(self.object, actor=self.actor, **form.cleaned_data)
        self.success_message = f"The season runs to {day(season.ends_on)}."
        return season


class MoveSeason(LeagueFormView[Season]):
    queryset = SEASONS
    needs = Power.GOVERN
    title = "Move {object}"
    intro = "Its dates can change as long as they hold all its games."
    button = "Move the season"

    def load(self) -> None:
        season = self.object
        ends_on = None if season.open_ended else season.ends_on
        initial = {"starts_on": season.joined_on, "ends_on": ends_on}
        self.form = SeasonForm(self.data, initial=initial, book=season.book, is_new=False)
        self.back = manage_url(season.league)
        if season.book.weekly:
            self.intro = MOVING_CLEARS_WEEKS

    def save(self, form: SeasonForm) -> Season:
        season = calendar.move_season(self.object, actor=self.actor, **form.cleaned_data)
        dates = f"{day(season.joined_on)} to {day(season.ends_on)}"
        self.success_message = f"The season runs from {dates}."
        return season


class RenameSeason(LeagueFormView[Season]):
    queryset = SEASONS
    needs = Power.GOVERN
    title = "Rename {object}"
    button = "Save the name"

    def load(self) -> None:
        self.form = SeasonTitleForm(self.data, initial={"title": self.object.title})
        self.back = manage_url(self.object.league)

    def save(self, form: SeasonTitleForm) -> Season:
        return calendar.rename_season(self.object, actor=self.actor, **form.cleaned_data)


class DeleteSeason(LeagueFormView[Season]):
    queryset = SEASONS
    needs = Power.GOVERN
    service = calendar.delete_season
    title = "Delete {object}?"
    intro = "It can be deleted while it has no games. {object.league.label} keeps its roster."
    button = "Delete the season"
    destructive = True
    success_message = "The season is deleted."

    def load(self) -> None:
        self.back = manage_url(self.object.league)
