"""Rests and extensions: for one week from its page, or for many from the board."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from leagues.access import Power
from leagues.forms.fields import AnswerForm
from leagues.forms.weeks import AskForTimeForm, ExtendForm, RegionWeekForm, RestForm
from leagues.models import ExtensionRequest, Week
from leagues.queries.due import unsettled_weeks
from leagues.rules.weeks import WEEK, WeekState
from leagues.services import weeks as services
from leagues.views.lookups import GAMES, WEEKS, find, find_chosen
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.middleware import NothingChosen
from pubpoker.pages.views import SignedInRequest, form_page, next_page, require_head_office
from pubpoker.shared.phrases import counted, day


@require_safe
def week(request: SignedInRequest, pk: str) -> HttpResponse:
    week, power = find(request, WEEKS, pk, Power.ORGANISE)
    context = {
        "league": week.league,
        "week": week,
        "power": power,
        "games": week.games.all(),
        "extension": ExtensionRequest.objects.filter(week=week).first(),
    }
    return render(request, "leagues/week.html", context)


def rest(request: SignedInRequest) -> HttpResponse:
    weeks, power, back = _chosen(request, Power.ORGANISE)
    form = RestForm(posted(request), overriding=power.governs and any(w.overdue for w in weeks))
    if form.is_valid():
        with refusals_on(form):
            note = form.cleaned_data["note"]
            count = services.mark_rest(weeks, actor=request.user, note=note, override=form.override)
            messages.success(request, f"{counted(count, 'week')} marked as a rest.")
            return redirect(back)
    return form_page(
        request,
        form,
        title="Mark as a rest week?",
        intro="A rest says that there is no game. It can be taken back until the deadline.",
        effects=map(_describe, weeks),
        button="Mark as a rest",
        back=back,
    )


@require_POST
def cancel_rest(request: SignedInRequest, pk: str) -> HttpResponse:
    week, _ = find(request, WEEKS, pk, Power.ORGANISE)
    if services.cancel_rest(week, actor=request.user):
        messages.success(request, f"Week {week.number} is due again.")
    else:
        messages.info(request, f"Week {week.number} was not a rest, so nothing has changed.")
    return redirect(week)


def ask_for_time(request: SignedInRequest, pk: str) -> HttpResponse:
    week, _ = find(request, WEEKS, pk, Power.ORGANISE)
    form = AskForTimeForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            services.ask_for_extension(week, actor=request.user, **form.cleaned_data)
            messages.success(request, "Sent. The week stays open until head office answers.")
            return redirect(week)
    return form_page(
        request,
        form,
        title="Ask for more time",
        intro="You can ask once for each week, before its deadline.",
        effects=[_describe(week)],
        button="Ask head office",
        back=week.get_absolute_url(),
    )


def extend(request: SignedInRequest) -> HttpResponse:
    weeks, _, back = _chosen(request, Power.GOVERN)
    latest = max(weeks[0].season.today, *(week.due_on for week in weeks))
    form = ExtendForm(
        posted(request),
        overriding=any(week.state == WeekState.VOID for week in weeks),
        initial={"due_on": latest + WEEK},
    )
    if form.is_valid():
        with refusals_on(form):
            due_on, answer = form.cleaned_data["due_on"], form.cleaned_data["answer"]
            count = services.extend_deadline(
                weeks, actor=request.user, due_on=due_on, answer=answer, override=form.override
            )
            done = f"{counted(count, 'week')} extended to {day(due_on)}."
            if published := _published_since_read(weeks):
                done += f" {counted(published, 'result')} published."
            messages.success(request, done)
            return redirect(back)
    return form_page(
        request,
        form,
        title="Give more time",
        intro="The organisers are told, and any result that waits on this is published.",
        effects=map(_describe, weeks),
        button="Extend",
        back=back,
    )


def refuse_time(request: SignedInRequest) -> HttpResponse:
    weeks, _, back = _chosen(request, Power.GOVERN)
    form = AnswerForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            count = services.refuse_extension(weeks, actor=request.user, **form.cleaned_data)
            messages.success(request, f"{counted(count, 'request')} refused.")
            return redirect(back)
    return form_page(
        request,
        form,
        title="Refuse more time?",
        intro="A week whose deadline has passed becomes void. Any result for it is kept unscored.",
        effects=map(_describe, weeks),
        button="Refuse",
        back=back,
        destructive=True,
    )


def let_stand(request: SignedInRequest) -> HttpResponse:
    weeks, _, back = _chosen(request, Power.HEAD_OFFICE)
    form = Form(posted(request))
    if form.is_valid():
        count = services.let_void_stand(weeks, actor=request.user)
        messages.success(request, f"{counted(count, 'week')} left unscored.")
        return redirect(back)
    return form_page(
        request,
        form,
        title="Leave as void?",
        intro="This clears the board and tells the organisers. A result can still be reinstated "
        "from its own page.",
        effects=map(_describe, weeks),
        button="Leave as void",
        back=back,
    )


def _chosen(request: SignedInRequest, needed: Power) -> tuple[list[Week], Power, str]:
    """Weeks picked by id, by their late games, or as one week across a region."""
    if "day" in request.GET:
        require_head_office(request)
        weeks, power = _across_region(RegionWeekForm(request.GET)), Power.HEAD_OFFICE
    elif "game" in request.GET:
        games, power = find_chosen(request, GAMES.exclude(week=None), "game", needed)
        weeks = list(WEEKS.filter(games__in=games).distinct())
    else:
        weeks, power = find_chosen(request, WEEKS, "week", needed)
    return weeks, power, next_page(request, weeks[0].get_absolute_url())


def _across_region(form: RegionWeekForm) -> list[Week]:
    if not form.is_valid():
        raise NothingChosen("Choose a region and a day.")
    weeks = unsettled_weeks(form.cleaned_data["day"], form.cleaned_data["region"])
    if found := list(WEEKS.filter(pk__in=weeks).order_by("season__league__name", "pk")):
        return found
    raise NothingChosen("No league there has that week still open or to come.")


def _published_since_read(weeks: list[Week]) -> int:
    unscored = [week.pk for week in weeks if week.outcome != Week.Outcome.PUBLISHED]
    return Week.objects.filter(pk__in=unscored, outcome=Week.Outcome.PUBLISHED).count()


def _describe(week: Week) -> str:
    return f"{week.league.label}, {week}, due {day(week.due_on)}"
