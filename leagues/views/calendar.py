"""Opening, moving and deleting rounds and seasons."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from leagues.access import Power
from leagues.forms.setup import RoundForm, SeasonForm
from leagues.models import League, Round, Season, Week
from leagues.rules.weeks import DAY, monday_of
from leagues.services import calendar
from leagues.views.generic import LeagueFormView
from leagues.views.lookups import SEASONS
from leagues.views.organiser import manage_url
from pubpoker.pages.generic import OfficeFormView
from pubpoker.pages.views import (
    SignedInRequest,
    page_of,
    require_head_office,
    search_terms,
)
from pubpoker.shared.phrases import counted, day


class Rounds(OfficeFormView[None]):
    template_name = "office/rounds.html"
    form_class = RoundForm

    def get_initial(self) -> dict[str, Any]:
        return {"starts_on": _next_start(Round.objects.all())}

    def save(self, form: RoundForm) -> Round:
        round_, is_new = calendar.open_round(actor=self.actor, **form.cleaned_data)
        self.success_message = f"{round_} {'is open' if is_new else 'was already open'}."
        return round_

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        rounds = Round.objects.annotate(leagues=Count("seasons")).order_by("-starts_on")
        return super().get_context_data(**kwargs) | {
            "page": page_of(self.request, rounds),
            "active": League.objects.feeding_finals().filter(status=League.Status.ACTIVE).count(),
        }


@require_safe
def round_page(request: SignedInRequest, pk: str) -> HttpResponse:
    round_ = _round(request, pk)
    search = search_terms(request)
    seasons = round_.seasons.filter(league__in=League.objects.matching(search))
    seasons = seasons.select_related("league__venue__region", "region")
    seasons = seasons.order_by("league__name", "pk")
    played = Count("weeks", filter=Q(weeks__outcome=Week.Outcome.PUBLISHED))
    context = {
        "round": round_,
        "page": page_of(request, seasons.annotate(played=played)),
        "search": search,
        "missing": calendar.leagues_able_to_join(round_).count(),
    }
    return render(request, "office/round.html", context)


@require_POST
def fill_round(request: SignedInRequest, pk: str) -> HttpResponse:
    round_ = _round(request, pk)
    before = round_.seasons.count()
    calendar.open_round(actor=request.user, name=round_.name, starts_on=round_.starts_on)
    messages.success(request, f"{counted(round_.seasons.count() - before, 'league')} added.")
    return redirect(round_)


class EditRound(OfficeFormView[Round]):
    model = Round
    form_class = RoundForm
    edits_object = True
    service = calendar.change_round
    title = "Rename or move {object}"
    intro = "It can move while it has no games. Moving it clears its rest weeks and extensions."
    success_message = "Saved."


class DeleteRound(OfficeFormView[Round]):
    model = Round
    service = calendar.delete_round
    title = "Delete {object}?"
    intro = (
        "Its {seasons} will go too, unless one has a game. Rosters stay, and you can open the "
        "round again."
    )
    button = "Delete the round"
    destructive = True
    success_message = "{object} is deleted."
    success_url = reverse_lazy("rounds")

    def load(self) -> None:
        self.seasons = counted(self.object.seasons.count(), "season")


class StartSeason(LeagueFormView[League]):
    needs = Power.GOVERN
    title = "Start a season for {object.label}"
    intro = "To load a past season, give its first day here and then upload its results."
    button = "Start the season"
    back_name = "manage-league"

    def load(self) -> None:
        league = self.object
        initial = {"starts_on": _next_start(league.seasons.all(), mondays=bool(league.book.weekly))}
        self.form = SeasonForm(self.data, initial=initial, book=league.book, is_new=True)
        if league.feeds_finals:
            self.intro += (
                " If the day falls in a round, the season joins it and its earlier weeks are rests."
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
            self.intro = EditRound.intro

    def save(self, form: SeasonForm) -> Season:
        season = calendar.move_season(self.object, actor=self.actor, **form.cleaned_data)
        dates = f"{day(season.joined_on)} to {day(season.ends_on)}"
        self.success_message = f"The season runs from {dates}."
        return season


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


def _round(request: SignedInRequest, pk: str) -> Round:
    require_head_office(request)
    return get_object_or_404(Round, pk=pk)


def _next_start(earlier: QuerySet[Round] | QuerySet[Season], *, mondays: bool = True) -> date:
    """The day after the latest of `earlier`. Set weeks start no earlier than this Monday."""
    latest, today = earlier.first(), timezone.localdate()
    follows_on = latest.ends_on + DAY if latest else date.min
    return max(follows_on, monday_of(today) if mondays else date(today.year, 1, 1))
