"""Opening, moving and deleting rounds and seasons."""

from datetime import date

from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from leagues.access import Power
from leagues.forms.setup import RoundForm, SeasonForm
from leagues.models import League, Round, Season, Week
from leagues.rules.weeks import DAY, monday_of
from leagues.services import calendar
from leagues.views.lookups import LEAGUES, SEASONS, find
from leagues.views.organiser import manage_url
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import (
    SignedInRequest,
    form_page,
    page_of,
    require_head_office,
    search_terms,
)
from pubpoker.shared.phrases import counted, day


def rounds(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    form = RoundForm(posted(request), initial={"starts_on": _next_start(Round.objects.all())})
    if form.is_valid():
        with refusals_on(form):
            round_, is_new = calendar.open_round(actor=request.user, **form.cleaned_data)
            messages.success(request, f"{round_} {'is open' if is_new else 'was already open'}.")
            return redirect(round_)
    context = {
        "form": form,
        "page": page_of(
            request, Round.objects.annotate(leagues=Count("seasons")).order_by("-starts_on")
        ),
        "active": League.objects.feeding_finals().filter(status=League.Status.ACTIVE).count(),
    }
    return render(request, "office/rounds.html", context)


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


def edit_round(request: SignedInRequest, pk: str) -> HttpResponse:
    round_ = _round(request, pk)
    form = RoundForm(posted(request), initial={"name": round_.name, "starts_on": round_.starts_on})
    if form.is_valid():
        with refusals_on(form):
            calendar.change_round(round_, actor=request.user, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(round_)
    return form_page(
        request,
        form,
        title=f"Rename or move {round_}",
        intro="It can move while it has no games. Moving it clears its rest weeks and extensions.",
        button="Save",
        back=round_.get_absolute_url(),
    )


def delete_round(request: SignedInRequest, pk: str) -> HttpResponse:
    round_ = _round(request, pk)
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            calendar.delete_round(round_, actor=request.user)
            messages.success(request, f"{round_} is deleted.")
            return redirect("rounds")
    return form_page(
        request,
        form,
        title=f"Delete {round_}?",
        intro=f"Its {counted(round_.seasons.count(), 'season')} will go too, unless one has a "
        "game. Rosters stay, and you can open the round again.",
        button="Delete the round",
        back=round_.get_absolute_url(),
        destructive=True,
    )


def start_season(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    initial = {"starts_on": _next_start(league.seasons.all(), mondays=bool(league.book.weekly))}
    form = SeasonForm(posted(request), initial=initial, book=league.book, is_new=True)
    if form.is_valid():
        with refusals_on(form):
            season = calendar.start_season(league, actor=request.user, **form.cleaned_data)
            messages.success(request, f"The season runs to {day(season.ends_on)}.")
            return redirect(season)
    intro = "To load a past season, give its first day here and then upload its results."
    if league.feeds_finals:
        intro += (
            " If the day falls in a round, the season joins it and its earlier weeks are rests."
        )
    return form_page(
        request,
        form,
        title=f"Start a season for {league.label}",
        intro=intro,
        button="Start the season",
        back=manage_url(league),
    )


def move_season(request: SignedInRequest, pk: str) -> HttpResponse:
    season, _ = find(request, SEASONS, pk, Power.GOVERN)
    initial = {
        "starts_on": season.joined_on,
        "ends_on": None if season.open_ended else season.ends_on,
    }
    form = SeasonForm(posted(request), initial=initial, book=season.book, is_new=False)
    if form.is_valid():
        with refusals_on(form):
            season = calendar.move_season(season, actor=request.user, **form.cleaned_data)
            dates = f"{day(season.joined_on)} to {day(season.ends_on)}"
            messages.success(request, f"The season runs from {dates}.")
            return redirect(season)
    return form_page(
        request,
        form,
        title=f"Move {season}",
        intro="It can move while it has no games. Moving it clears its rest weeks and extensions."
        if season.book.weekly
        else "Its dates can change as long as they hold all its games.",
        button="Move the season",
        back=manage_url(season.league),
    )


def delete_season(request: SignedInRequest, pk: str) -> HttpResponse:
    season, _ = find(request, SEASONS, pk, Power.GOVERN)
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            calendar.delete_season(season, actor=request.user)
            messages.success(request, "The season is deleted.")
            return redirect(manage_url(season.league))
    return form_page(
        request,
        form,
        title=f"Delete {season}?",
        intro=f"It can be deleted while it has no games. {season.league.label} keeps its roster.",
        button="Delete the season",
        back=manage_url(season.league),
        destructive=True,
    )


def _round(request: SignedInRequest, pk: str) -> Round:
    require_head_office(request)
    return get_object_or_404(Round, pk=pk)


def _next_start(earlier: QuerySet[Round] | QuerySet[Season], *, mondays: bool = True) -> date:
    """The day after the latest of `earlier`. Set weeks start no earlier than this Monday."""
    latest, today = earlier.first(), timezone.localdate()
    follows_on = latest.ends_on + DAY if latest else date.min
    return max(follows_on, monday_of(today) if mondays else date(today.year, 1, 1))
