"""Entering or correcting a final's result: a finishing order, or a national's stacks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from django.forms import Form
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator

from finals.forms.results import PublishOrderForm, StacksForm, for_a_final, labels_of
from finals.live import StacksAdapter, competition_for, holiday_stacks
from finals.models import Final, FinalDraft
from finals.queries.entrants import entrants_of, stored_result
from finals.queries.players import labels_at
from finals.queries.trip import nationals_to_come, trip_of
from finals.rules.book import EARLIER_REGIONAL, PUBLIC_WORDS
from finals.services import drafts
from finals.services.drafts import PLACEHOLDER_REASON
from finals.services.results import ResultOutcome, enter_stacks
from finals.views.base import managed_final
from leagues.entry.forms.reading import OPTIONS
from leagues.entry.queries import RosterChoice
from leagues.entry.views.base import (
    DraftDiscardView,
    DraftPreviewView,
    DraftView,
    entry_context,
    entry_form_class,
)
from leagues.entry.views.reading import Links, ReadingPage
from leagues.live.adapters.base import Competition
from leagues.live.views.drawing import StartView
from leagues.live.views.screens import find_to_run
from leagues.models import Draft, Player
from leagues.sheets.writing import as_text
from pubpoker.accounts.models import User
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest
from pubpoker.shared.dry_run import dry_run


def stacks_page(
    request: SignedInRequest, national: Final, filled: Mapping[str, str] | None = None
) -> HttpResponse:
    """The form stays on the page beneath its preview, so nothing typed is ever out of reach.

    With `filled`, the page opens on the preview of those values.
    """
    entrants = entrants_of(national, request.user)
    form = StacksForm(posted(request) or filled, national=national, entrants=entrants)
    preview, seen = None, ""
    if form.is_valid():
        seen = form.fingerprint
        with refusals_on(form):
            preview = dry_run(lambda: _preview(national, form, request.user))
            if request.POST.get("publish") == seen:
                reason = form.cleaned_data.get("reason", "")
                return announce(request, national, _enter(national, form, request.user, reason))
    overtaken = any(error.code == "stale_version" for error in form.non_field_errors().as_data())
    context = {
        "final": national,
        "form": form,
        "preview": preview,
        "seen": seen,
        "edited": request.POST.get("publish", seen) != seen,
        "rival": stored_result(national).lines if overtaken else (),
    }
    return render(request, "finals/results/stacks.html", context)


def announce(request: SignedInRequest, before: Final, outcome: ResultOutcome) -> HttpResponse:
    if outcome.final.version == before.version:
        messages.info(request, "That result is already here, and is left as it was.")
    else:
        messages.success(request, "Corrected." if before.played else "Published.")
    if outcome.final.needs_review:
        messages.warning(request, "No seat has moved yet. Head office chooses that on the board.")
    return redirect(outcome.final)


def enter(request: SignedInRequest, pk: str) -> HttpResponse:
    final = managed_final(request, pk)
    if final.feeds_trip:
        return stacks_page(request, final)

    draft = final.drafts.filter(author=request.user).first()
    start = draft.proposal.games[0] if draft and draft.proposal.games else stored_result(final)
    seen = request.GET.get("version")
    version = draft.version_to_correct(final.version, seen=seen) if draft else final.version
    entrants = entrants_of(final, request.user)

    form_class = entry_form_class(request, draft, Draft.Way.TAP)
    initial = {"version": version or None, "text": (draft and draft.text) or as_text(start, ())}
    form = for_a_final(form_class(posted(request), request.FILES or None, initial=initial))

    # A page puts the draft that it made in its own address, for the Back button to return to.
    made_here = draft is not None and request.GET.get("draft") == draft.pk
    if form.is_valid():
        with refusals_on(form):
            reading = form.read(drafts.reader_for(final, request.user).read_first)
            proposal = reading.proposal
            start = next(iter(proposal.games), start)  # So that a refusal loses no taps.
            saved = drafts.save_draft(
                final,
                proposal,
                actor=request.user,
                way=form.way,
                version=form.cleaned_data["version"] or 0,
                text=form.cleaned_data.get("text", ""),
                replaces=None if made_here else request.POST.get("replaces", ""),
                reading=reading,
            )
            return redirect(saved)

    arrived = any(each.checked_in for each in entrants)
    context = entry_context(
        form,
        f"{request.user.pk}:{(draft or final).pk}:{version}",
        (RosterChoice(each.id, each.name, each.checked_in, True, each.league) for each in entrants),
        start.lines,
        groups=["Checked in", "Not checked in" if arrived else "Players"],
        strict=True,
    )
    context |= {
        "final": final,
        "draft": draft,
        "replaces": draft.fingerprint if draft else "",
        "clashes": form.has_error(NON_FIELD_ERRORS, drafts.OTHER_DRAFT),
        "features": (),
        "way_template": f"entry/{form.way}.html",
    }
    return render(request, "finals/results/enter.html", context)


class FinalDraftView(DraftView[FinalDraft]):
    gone_template = "finals/results/closed.html"

    def get_object(self) -> FinalDraft | None:
        self.final = managed_final(self.request, self.kwargs["pk"])
        return self.final.drafts.filter(pk=self.kwargs["draft_pk"], author=self.actor).first()

    def gone(self) -> HttpResponse:
        final, pk = self.final, self.kwargs["draft_pk"]
        result_path = final.get_absolute_url() if final.played else ""
        fate = drafts.fate_of(final, pk)
        if final.drafts.filter(pk=pk).exists():
            fate = "That draft is someone else's, and has not been published."
        elif not final.versions.filter(draft=pk, number=final.version).exists():
            return self.gone_notice(fate, result_path, final=final)
        messages.info(self.request, fate)
        return redirect(result_path or self.entry_url())

    def entry_url(self, **query: Any) -> str:
        return reverse("enter-final", args=[self.final.pk], query=query)

    @property
    def links(self) -> Links:
        how = reverse("final-draft-reading", args=[self.final.pk, self.object.pk])
        return Links(how, self.object.get_absolute_url(), self.entry_url())

    def reading_page(self) -> HttpResponse:
        reader = drafts.reader_for(self.final, self.actor)
        page = ReadingPage(self.request, self.object, reader, drafts.reread_draft, self.links)
        return page.respond()


@method_decorator(transaction.non_atomic_requests, name="dispatch")
class HowToRead(FinalDraftView):
    def load_draft(self) -> HttpResponse:
        return self.reading_page()


class PreviewOrder(FinalDraftView, DraftPreviewView[FinalDraft, drafts.OrderReview]):
    template_name = "finals/results/preview.html"
    override_words = PUBLIC_WORDS

    def load_draft(self) -> HttpResponse | None:
        if self.object.asking:
            return self.reading_page()
        if self.actor.is_head_office:
            self.may_set_aside = frozenset({EARLIER_REGIONAL})
        return super().load_draft()

    @property
    def terms(self) -> drafts.OrderOptions:
        said = self.request.GET.get("complete")
        complete = self.final.order_complete if said is None else said == "yes"
        return drafts.OrderOptions(complete, self.setting_aside)

    def get_review(self) -> drafts.OrderReview:
        return drafts.review_draft(self.object, self.terms)

    def get_publish_form(self, data: QueryDict | None) -> PublishOrderForm:
        return PublishOrderForm(data, review=self.review, reason_label=self._reason_label())

    def save(self, form: PublishOrderForm) -> HttpResponse:
        terms = replace(self.terms, reason=form.cleaned_data.get("reason", ""))
        outcome = drafts.publish_draft(self.object, terms, seen=self.request.POST.get("seen", ""))
        return announce(self.request, self.final, outcome)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        review = self.review
        names = labels_at(self.final, review.order.players, self.actor)
        awards = review.effects.awards if review.effects else {}
        lines = [
            (each, names[each.player.id], awards.get(each.player.id))
            if each.player
            else (each, each.name, "")
            for each in review.order.placed
        ]
        return super().get_context_data(
            final=self.final,
            effects=review.effects,
            lines=lines,
            terms=self.terms,
            reading=self.links.reading if self.object.packed_files else "",
            options=OPTIONS,
            may_set_aside=any(error.code in self.may_set_aside for error in review.errors),
            is_one_game=bool(lines),
            discard_url=reverse("discard-final-draft", args=[self.final.pk, self.object.pk]),
            **kwargs,
        )

    def _reason_label(self) -> str:
        if self.review.effects and not self.review.effects.is_news:
            return ""
        if self.final.played:
            return "Why is the result changing?"
        return "Reason for the override" if self.setting_aside else ""


class DiscardDraft(FinalDraftView, DraftDiscardView[FinalDraft]):
    intro = "What you entered for {final} will be lost. No seat or prize changes."

    def save(self, form: Form) -> str:
        self.object.delete()
        return self.entry_url()


class StartLive(StartView):
    def get_object(self) -> Competition:
        competition = competition_for(self.kwargs["pk"])
        if competition is None:
            raise Http404
        competition.require_runner(self.actor)
        return competition


def preview_national(request: SignedInRequest, pk: str) -> HttpResponse:
    """The national's usual form, filled in from the game."""
    tournament, competition = find_to_run(request, pk)
    if not isinstance(competition, StacksAdapter):
        raise Http404
    play = tournament.play
    if request.method != "POST" and (tournament.published_at or not play.ready):
        return redirect(tournament)
    labels = labels_of(entrants_of(competition.final, request.user))
    filled = {"version": "0", "chips_in_play": str(play.chips_in_play)}
    for number, stack in enumerate(holiday_stacks(play), 1):
        filled[f"player{number}"] = labels.get(stack.player, "")
        filled[f"chips{number}"] = str(stack.chips)
    return stacks_page(request, competition.final, filled)


def _enter(national: Final, form: StacksForm, actor: User, reason: str) -> ResultOutcome:
    return enter_stacks(
        national,
        form.stacks,
        actor=actor,
        chips_in_play=form.cleaned_data["chips_in_play"],
        version=form.cleaned_data["version"],
        reason=reason,
    )


def _preview(national: Final, form: StacksForm, actor: User) -> dict[str, Any]:
    outcome = _enter(national, form, actor, PLACEHOLDER_REASON)
    trip = trip_of(national.in_championship)
    # Those who will not travel are listed too, since leaving one out would hint at their age.
    holidays = sorted(trip.holidays, key=lambda each: -each.starting_chips)
    players = Player.objects.in_bulk([each.player for each in holidays])
    return {
        "is_news": outcome.final.version != national.version,
        "warnings": outcome.warnings,
        "trip": trip,
        "more_to_come": nationals_to_come(national.in_championship),
        "winners": [(players[each.player], each) for each in holidays],
    }
