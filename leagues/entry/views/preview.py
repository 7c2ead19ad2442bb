"""The pages of a season's draft, which every way of entering a result leads to."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.decorators import method_decorator

from leagues import access
from leagues.access import Power
from leagues.entry.forms.preview import PublishForm, SameAsForm
from leagues.entry.forms.reading import OPTIONS
from leagues.entry.queries import choices
from leagues.entry.rules import details_label
from leagues.entry.services import drafts
from leagues.entry.services.base import answer_questions
from leagues.entry.services.details import has_details
from leagues.entry.services.previews import preview_of
from leagues.entry.services.uploads import reader_for
from leagues.entry.views.base import (
    DraftDiscardView,
    DraftPreviewView,
    DraftView,
)
from leagues.entry.views.reading import Links, ReadingPage
from leagues.models import ClosedDraft, CorrectionRequest, Draft
from leagues.rules.games import BOOK_LIMITS, HISTORY, PUBLIC_WORDS, GameStatus
from pubpoker.pages.views import SignedInRequest, next_page
from pubpoker.shared.phrases import counted, listed
from pubpoker.shared.problems import Override

EXCUSED_BY_HISTORY = {"no_collector", "unranked"}


class SeasonDraftView(DraftView[Draft]):
    def get_object(self) -> Draft | None:
        pk = self.kwargs["pk"]
        draft = self.actor.drafts.select_related("season__league").filter(pk=pk).first()
        self.league = (draft or self._closed()).league
        self.power = access.require(Power.RUN_NIGHT, self.league, self.actor)
        return draft

    def gone(self) -> HttpResponse:
        closed = self._closed()
        fate = closed.get_fate_display()
        return self.gone_notice(fate, closed.result_path, league=self.league, closed=closed)

    def entry_url(self, **query: Any) -> str:
        draft = self.object
        name = "correct" if draft.corrects_id else "enter"
        pk = draft.corrects_id or draft.season_id
        return reverse(name, args=[pk], query={"draft": draft.pk, **query})

    @property
    def links(self) -> Links:
        how = reverse("draft-reading", args=[self.object.pk])
        return Links(how, self.object.get_absolute_url(), self.entry_url())

    def reading_page(self) -> HttpResponse:
        book = self.object.season.book
        reader = reader_for(self.league, book.features, book.currency)
        return ReadingPage(
            self.request, self.object, reader, drafts.reread_draft, self.links, self.league
        ).respond()

    def _closed(self) -> ClosedDraft:
        return get_object_or_404(self.actor.closed_drafts, pk=self.kwargs["pk"])


class Preview(SeasonDraftView, DraftPreviewView[Draft, drafts.Review]):
    template_name = "entry/preview.html"
    override_words = PUBLIC_WORDS

    def load_draft(self) -> HttpResponse | None:
        if self.object.result_path:
            return redirect(self.object.result_path)
        if self.object.asking:
            return self.reading_page()
        if self.power.governs:
            self.may_set_aside = frozenset({HISTORY, *BOOK_LIMITS})
        self.roster = choices(self.league)
        return super().load_draft()

    def get_review(self) -> drafts.Review:
        return drafts.review_draft(self.object, Override(self.setting_aside, ""))

    def must_look_again(self, *, answered: bool) -> bool:
        """A suggested player is in plain sight, but a name typed in is shown before publishing."""
        self.same_as = self._same_as(self.data)
        typed = self.same_as.is_bound and self.same_as.has_changed()
        if typed and self.same_as.is_valid():
            answer_questions(self.object, self.same_as.answers)
            self.review = self.get_review()
            self.same_as = self._same_as(None)
        return typed

    def get_publish_form(self, data: QueryDict | None) -> PublishForm:
        return PublishForm(
            data,
            review=self.review,
            min_age=self.object.season.book.parameters.min_age,
            may_override=self.power.governs,
            setting_aside=self.setting_aside,
            hints={each.id: each.hint for each in self.roster},
        )

    def save(self, form: PublishForm) -> str:
        publication = drafts.publish_draft(
            self.object,
            actor=self.actor,
            adult=form.cleaned_data["adult"],
            reason=form.cleaned_data.get("reason", ""),
            override=form.override,
            seen=self.request.POST.get("seen", ""),
        )
        _announce(self.request, publication)
        return next_page(self.request, publication.path)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        draft, review, chosen = self.object, self.review, self.setting_aside
        return super().get_context_data(
            league=self.league,
            power=self.power,
            features=draft.season.book.features,
            preview=preview_of(draft.season, review),
            offers=_offers(draft, review, self.may_set_aside - chosen, chosen),
            same_as=self.same_as,
            reading=self.links.reading if draft.packed_files else "",
            options=OPTIONS,
            all_late=all(plan.status != GameStatus.PUBLISHED for plan in review.plans),
            details_url=has_details(draft, review) and reverse("draft-details", args=[draft.pk]),
            details_label=details_label(draft.season.book),
            is_one_game=len(review.plans) == 1,
            discard_url=reverse("discard-draft", args=[draft.pk]),
            **kwargs,
        )

    def _same_as(self, data: QueryDict | None) -> SameAsForm:
        return SameAsForm(data, matching=self.review.matching, roster=self.roster)


@method_decorator(transaction.non_atomic_requests, name="dispatch")
class HowToRead(SeasonDraftView):
    def load_draft(self) -> HttpResponse:
        return self.reading_page()


class Discard(SeasonDraftView, DraftDiscardView[Draft]):
    intro = "What you entered for {league} will be lost. The standings do not change."

    def load_draft(self) -> HttpResponse | None:
        if not self.object.result_path:
            return None
        messages.info(self.request, "That draft has been published. Correct or withdraw it here.")
        return redirect(self.object.result_path)

    def save(self, form: Form) -> str:
        drafts.discard_draft(self.object)
        return "home"


def _offers(
    draft: Draft, review: drafts.Review, available: frozenset[str], chosen: frozenset[str]
) -> dict[str, str]:
    """Links that try the preview again under an override that would make a difference."""
    found = {problem.code for problem in (*review.errors, *review.warnings)}
    wanted = {
        "Set this limit aside": found & BOOK_LIMITS.keys(),
        "Load as history, from before this site": {HISTORY}
        if found & EXCUSED_BY_HISTORY
        else set(),
    }
    return {
        label: reverse("preview", args=[draft.pk], query={"aside": sorted(chosen | codes)})
        for label, codes in wanted.items()
        if codes & available
    }


def _announce(request: SignedInRequest, publication: drafts.Publication) -> None:
    if isinstance(publication.corrected, CorrectionRequest):
        messages.info(request, "This has gone to head office, as it is too late to change here.")
    elif publication.corrected and publication.corrected.status != GameStatus.PUBLISHED:
        messages.info(request, "Corrected. It stays unscored until head office decides.")
    elif publication.corrected:
        messages.success(request, "Corrected. The standings are up to date.")
    if known := [f"“{alias}” as {alias.entry.player}" for alias in publication.aliases]:
        messages.info(request, f"Remembered {listed(known)}. The roster can undo that.")
    news = Counter(receipt.game.status for receipt in publication.receipts if receipt.is_news)
    if count := news[GameStatus.PUBLISHED]:
        messages.success(
            request, f"{counted(count, 'game')} published." if count > 1 else "Published."
        )
    if count := news[GameStatus.HELD]:
        messages.info(request, f"{counted(count, 'result')} held until your extension is decided.")
    if count := news[GameStatus.LATE]:
        messages.warning(
            request, f"{counted(count, 'late result')} kept unscored, for head office."
        )
    if count := len(publication.receipts) - news.total():
        messages.info(request, f"{counted(count, 'game')} already here, and left as before.")
