"""Withdrawing and reinstating games, and answering requests to correct them."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect

from leagues.access import Power
from leagues.forms.fields import AnswerForm, DeadlineOverrideForm, WithdrawForm
from leagues.models import CorrectionRequest, RequestState
from leagues.queries.games import requested_changes
from leagues.rules.games import GameStatus
from leagues.services import corrections
from leagues.services.locking import lock_seasons
from leagues.services.movements import effect_of_withdrawing
from leagues.views.lookups import CORRECTIONS, GAMES, find, find_chosen
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page, next_page
from pubpoker.shared.phrases import counted, day, points


def withdraw(request: SignedInRequest, pk: str) -> HttpResponse:
    game, power = find(request, GAMES, pk, Power.ORGANISE)
    form = WithdrawForm(posted(request), initial={"version": game.version})
    if form.is_valid():
        with refusals_on(form):
            outcome = corrections.withdraw_game(game, actor=request.user, **form.cleaned_data)
            if isinstance(outcome, CorrectionRequest):
                messages.info(
                    request, "This has gone to head office, as it is too late to change here."
                )
            elif outcome.week and outcome.week.overdue and not power.governs:
                messages.success(request, "Withdrawn. Only head office can reinstate it.")
            else:
                messages.success(request, "Withdrawn. It can be reinstated from this page.")
            return redirect(game)
    intro = "The game stays on record, marked as withdrawn, and can be reinstated."
    if game.status == GameStatus.PUBLISHED and game.week and game.week.overdue:
        intro += " Its deadline has passed, so its week cannot be played again."
        intro += "" if power.governs else " Head office will be asked to agree."
    return form_page(
        request,
        form,
        title=f"Withdraw {game} in {game.league.label}?",
        intro=intro,
        effects=[
            f"{each.name} {'gains' if each.gain > 0 else 'loses'} {points(abs(each.gain))}"
            for each in effect_of_withdrawing(game)
        ],
        button="Withdraw the game",
        back=game.get_absolute_url(),
        destructive=True,
    )


def reinstate(request: SignedInRequest) -> HttpResponse:
    games, power = find_chosen(request, GAMES.order_by("season"), "game", Power.ORGANISE)
    back = next_page(request, games[0].get_absolute_url())
    overdue = any(game.week and game.week.overdue for game in games)
    form = DeadlineOverrideForm(posted(request), overriding=overdue and power.governs)
    if form.is_valid():
        with refusals_on(form):
            with transaction.atomic():
                lock_seasons(game.season_id for game in games)
                for game in games:
                    corrections.reinstate_game(game, actor=request.user, override=form.override)
            count = sum(game.status != GameStatus.PUBLISHED for game in games)
            messages.success(request, f"{counted(count, 'result')} reinstated.")
            return redirect(back)
    return form_page(
        request,
        form,
        title=f"Reinstate {counted(len(games), 'result')}?",
        intro="The points go into the table at once."
        + " The public sees that the deadline was set aside, but not why." * overdue,
        effects=[f"{game.league.label}, {day(game.played_on)}" for game in games],
        button="Reinstate",
        back=back,
    )


def answer_corrections(request: SignedInRequest, grant: bool) -> HttpResponse:
    asked, _ = find_chosen(request, CORRECTIONS.order_by("game__season"), "request", Power.GOVERN)
    back = next_page(request, asked[0].game.get_absolute_url())
    verb, done = ("Approve", "approved") if grant else ("Refuse", "refused")
    form = AnswerForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            with transaction.atomic():
                lock_seasons(each.game.season_id for each in asked)
                for each in asked:
                    corrections.answer_correction(
                        each, actor=request.user, grant=grant, **form.cleaned_data
                    )
            count = sum(each.state == RequestState.WAITING for each in asked)
            messages.success(request, f"{counted(count, 'correction')} {done}.")
            return redirect(back)
    return form_page(
        request,
        form,
        title=f"{verb} {counted(len(asked), 'correction')}?",
        effects=[
            f"{each.league.label}, {day(each.game.played_on)}: {'; '.join(changes)}"
            for each, changes in requested_changes(asked)
        ],
        button=verb,
        back=back,
    )
