"""Actions on games and weeks: for one from its page, or for many from the board."""

from collections.abc import Iterable

from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from leagues import forms
from leagues.access import Power
from leagues.models import CorrectionRequest, Game, RequestState, Week
from leagues.queries.due import unsettled_weeks
from leagues.queries.games import requested_changes
from leagues.rules.games import GameStatus
from leagues.rules.weeks import WEEK, WeekState
from leagues.services import corrections
from leagues.services import weeks as week_services
from leagues.services.locking import lock_seasons
from leagues.services.movements import effect_of_withdrawing
from leagues.views.base import (
    CORRECTIONS,
    GAMES,
    WEEKS,
    BulkFormView,
    LeagueFormView,
    find,
    find_chosen,
)
from pubpoker.pages.middleware import NothingChosen
from pubpoker.pages.views import SignedInRequest, require_head_office
from pubpoker.shared.phrases import counted, day, points


class Withdraw(LeagueFormView[Game]):
    queryset = GAMES
    needs = Power.ORGANISE
    form_class = forms.WithdrawForm
    title = "Withdraw {object} in {object.league.label}?"
    intro = "The game stays on record, marked as withdrawn, and can be reinstated."
    button = "Withdraw the game"
    destructive = True

    def load(self) -> None:
        game = self.object
        self.initial = {"version": game.version}
        if game.status == GameStatus.PUBLISHED and game.week and game.week.overdue:
            self.intro += " Its deadline has passed, so its week cannot be played again."
            self.intro += "" if self.power.governs else " Head office will be asked to agree."

    def get_effects(self) -> Iterable[str]:
        for each in effect_of_withdrawing(self.object):
            yield f"{each.name} {'gains' if each.gain > 0 else 'loses'} {points(abs(each.gain))}"

    def save(self, form: forms.WithdrawForm) -> None:
        outcome = corrections.withdraw_game(self.object, actor=self.actor, **form.cleaned_data)
        if isinstance(outcome, CorrectionRequest):
            sent = "This has gone to head office, as it is too late to change here."
            messages.info(self.request, sent)
        elif outcome.week and outcome.week.overdue and not self.power.governs:
            self.success_message = "Withdrawn. Only head office can reinstate it."
        else:
            self.success_message = "Withdrawn. It can be reinstated from this page."


class Reinstate(BulkFormView[Game]):
    queryset = GAMES.order_by("season")
    parameter = "game"
    needs = Power.ORGANISE
    intro = "The points go into the standings at once."
    button = "Reinstate"

    def load(self) -> None:
        overdue = any(game.week and game.week.overdue for game in self.object)
        self.form = forms.DeadlineOverrideForm(self.data, overriding=overdue and self.power.governs)
        self.title = f"Reinstate {counted(len(self.object), 'result')}?"
        self.effects = (f"{game.league.label}, {day(game.played_on)}" for game in self.object)
        self.back = self.object[0].get_absolute_url()
        if overdue:
            self.intro += " The public sees that the deadline was set aside, but not why."

    @transaction.atomic
    def save(self, form: forms.DeadlineOverrideForm) -> None:
        lock_seasons(game.season_id for game in self.object)
        for game in self.object:
            corrections.reinstate_game(game, actor=self.actor, override=form.override)
        count = sum(game.status != GameStatus.PUBLISHED for game in self.object)
        self.success_message = f"{counted(count, 'result')} reinstated."


class AnswerCorrections(BulkFormView[CorrectionRequest]):
    queryset = CORRECTIONS.order_by("game__season")
    parameter = "request"
    needs = Power.GOVERN
    form_class = forms.AnswerForm

    def load(self) -> None:
        self.button = "Approve" if self.kwargs["grant"] else "Refuse"
        self.title = f"{self.button} {counted(len(self.object), 'correction')}?"
        self.back = self.object[0].game.get_absolute_url()

    def get_effects(self) -> Iterable[str]:
        for each, changes in requested_changes(self.object):
            yield f"{each.league.label}, {day(each.game.played_on)}: {'; '.join(changes)}"

    @transaction.atomic
    def save(self, form: forms.AnswerForm) -> None:
        grant = self.kwargs["grant"]
        lock_seasons(each.game.season_id for each in self.object)
        for each in self.object:
            corrections.answer_correction(each, actor=self.actor, grant=grant, **form.cleaned_data)
        count = sum(each.state == RequestState.WAITING for each in self.object)
        done = "approved" if grant else "refused"
        self.success_message = f"{counted(count, 'correction')} {done}."


@require_safe
def week(request: SignedInRequest, pk: str) -> HttpResponse:
    week, power = find(request, WEEKS, pk, Power.ORGANISE)
    others = week.season.weeks.filter(number=week.number).exclude(pk=week.pk)
    context = {"league": week.league, "week": week, "power": power, "others": others}
    owed = [each for each in others if each.outcome == Week.Outcome.PENDING and not each.overdue]
    return render(request, "leagues/week.html", context | {"also_owed": owed})


class WeeksFormView(BulkFormView[Week]):
    """Acts on weeks picked by id, by their late games, or as one week across a region."""

    queryset = WEEKS
    parameter = "week"

    def get_object(self) -> list[Week]:
        request = self.request
        if "day" in request.GET:
            require_head_office(request)
            weeks, self.power = _across_region(forms.RegionWeekForm(request.GET)), Power.HEAD_OFFICE
        elif "game" in request.GET:
            games, self.power = find_chosen(request, GAMES.exclude(week=None), "game", self.needs)
            weeks = list(WEEKS.filter(games__in=games).distinct())
        else:
            weeks = super().get_object()
        self.effects = map(_describe, weeks)
        self.back = weeks[0].get_absolute_url()
        return weeks


class Rest(WeeksFormView):
    needs = Power.ORGANISE
    title = "Mark as no game?"
    intro = "No result will be due. You can take this back until the deadline."
    button = "Mark as no game"

    def load(self) -> None:
        overriding = self.power.governs and any(week.overdue for week in self.object)
        self.form = forms.RestForm(self.data, overriding=overriding)

    def save(self, form: forms.RestForm) -> None:
        note = form.cleaned_data["note"]
        count = week_services.mark_rest(
            self.object, actor=self.actor, note=note, override=form.override
        )
        self.success_message = f"{_counted(count, self.object)} marked as no game."


@require_POST
def cancel_rest(request: SignedInRequest, pk: str) -> HttpResponse:
    week, _ = find(request, WEEKS, pk, Power.ORGANISE)
    if week_services.cancel_rest(week, actor=request.user):
        messages.success(request, f"Week {week.label} is due again.")
    else:
        messages.info(request, f"Week {week.label} was not marked as no game. Nothing changed.")
    return redirect(week)


class AskForTime(LeagueFormView[Week]):
    queryset = WEEKS
    needs = Power.ORGANISE
    form_class = forms.AskForTimeForm
    service = week_services.ask_for_extension
    title = "Ask for more time"
    intro = "You can ask once for each week, before its deadline."
    button = "Ask head office"
    success_message = "Sent. The week stays open until head office answers."

    def get_effects(self) -> list[str]:
        return [_describe(self.object)]


class Extend(WeeksFormView):
    needs = Power.GOVERN
    title = "Give more time"
    intro = "Any result that waits on this is published."
    button = "Extend"

    def load(self) -> None:
        latest = max(self.object[0].season.today, *(week.due_on for week in self.object))
        void = any(week.state == WeekState.VOID for week in self.object)
        self.form = forms.ExtendForm(self.data, overriding=void, initial={"due_on": latest + WEEK})

    def save(self, form: forms.ExtendForm) -> None:
        due_on, answer = form.cleaned_data["due_on"], form.cleaned_data["answer"]
        count = week_services.extend_deadline(
            self.object, actor=self.actor, due_on=due_on, answer=answer, override=form.override
        )
        self.success_message = f"{_counted(count, self.object)} extended to {day(due_on)}."
        if published := _published_since_read(self.object):
            self.success_message += f" {counted(published, 'result')} published."


class RefuseTime(WeeksFormView):
    needs = Power.GOVERN
    form_class = forms.AnswerForm
    title = "Refuse more time?"
    intro = "A week whose deadline has passed becomes void. Any result for it is kept unscored."
    button = "Refuse"
    destructive = True

    def save(self, form: forms.AnswerForm) -> None:
        count = week_services.refuse_extension(self.object, actor=self.actor, **form.cleaned_data)
        self.success_message = f"{counted(count, 'request')} refused."


class LeaveVoid(WeeksFormView):
    needs = Power.HEAD_OFFICE
    title = "Leave as void?"
    intro = (
        "This clears the board and tells the organisers. A result can still be reinstated "
        "from its own page."
    )
    button = "Leave as void"

    def save(self, form: Form) -> None:
        count = week_services.let_void_stand(self.object, actor=self.actor)
        self.success_message = f"{_counted(count, self.object)} left unscored."


def _across_region(form: forms.RegionWeekForm) -> list[Week]:
    if not form.is_valid():
        raise NothingChosen("Choose a region and a day.")
    weeks = unsettled_weeks(form.cleaned_data["day"], form.cleaned_data["region"])
    if found := list(WEEKS.filter(pk__in=weeks).order_by("season__league__name", "turn", "pk")):
        return found
    raise NothingChosen("No league there has that week still open or to come.")


def _published_since_read(weeks: list[Week]) -> int:
    unscored = [week.pk for week in weeks if week.outcome != Week.Outcome.PUBLISHED]
    return Week.objects.filter(pk__in=unscored, outcome=Week.Outcome.PUBLISHED).count()


def _counted(count: int, weeks: list[Week]) -> str:
    return counted(count, weeks[0].season.book.owed_unit)


def _describe(week: Week) -> str:
    return f"{week.league.label}, {week}, due {day(week.due_on)}"
