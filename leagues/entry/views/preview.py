"""The one preview that every way of entering a result leads to."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from leagues import access
from leagues.access import Power
from leagues.entry.forms.preview import PublishForm, SameAsForm, answers_in
from leagues.entry.forms.reading import OPTIONS
from leagues.entry.queries import choices
from leagues.entry.services import drafts
from leagues.entry.services.previews import preview_of, previewed_changes
from leagues.entry.views import reading
from leagues.models import CorrectionRequest, Draft
from leagues.rules.games import GameStatus
from leagues.rules.overrides import BOOK_LIMITS, HISTORY, PUBLIC_WORDS
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page, next_page
from pubpoker.shared.phrases import counted, listed
from pubpoker.shared.problems import Override

EXCUSED_BY_HISTORY = {"no_collector", "unranked"}
KEPT = ("adult", "overriding", "reason")
"""What stays filled in when the preview is only checked again."""

View = Callable[..., HttpResponse]


def _of_own_draft(view: Callable[[SignedInRequest, Draft, Power], HttpResponse]) -> View:
    @wraps(view)
    def found(request: SignedInRequest, pk: str) -> HttpResponse:
        if draft := request.user.drafts.select_related("season__league").filter(pk=pk).first():
            return view(request, draft, access.require(Power.ORGANISE, draft.league, request.user))
        closed = get_object_or_404(request.user.closed_drafts, pk=pk)
        access.require(Power.ORGANISE, closed.league, request.user)
        context = {"league": closed.league, "closed": closed}
        return render(request, "entry/closed.html", context, status=HTTPStatus.GONE)

    return found


@_of_own_draft
def preview(request: SignedInRequest, draft: Draft, power: Power) -> HttpResponse:
    if draft.result_path:
        return redirect(draft.result_path)
    if draft.asking:
        return reading.ask(request, draft, _crumbs(draft), drafts.reread_draft)
    if answers := answers_in(request.POST):
        drafts.answer_questions(draft, answers)
    # These overrides change what the preview shows, so they are chosen by a link and tried out.
    may_set_aside = {HISTORY, *BOOK_LIMITS} if power.governs else set()
    setting_aside = frozenset(request.GET.getlist("aside")) & may_set_aside
    review = drafts.review_draft(draft, Override(setting_aside, ""))
    roster = choices(draft.league)
    same_as = SameAsForm(posted(request), matching=review.matching, roster=roster)
    # Whatever changes who is in the result is shown before it can be published.
    checking = "check" in request.POST or (same_as.is_bound and same_as.has_changed())
    if checking and same_as.is_valid():
        drafts.answer_questions(draft, same_as.answers)
        review = drafts.review_draft(draft, Override(setting_aside, ""))
        same_as = SameAsForm(None, matching=review.matching, roster=roster)
    form = PublishForm(
        None if checking else posted(request),
        review=review,
        min_age=draft.season.book.parameters.min_age,
        may_override=power.governs,
        setting_aside=setting_aside,
        hints={each.id: each.hint for each in roster},
    )
    if checking:
        form.initial.update((name, request.POST[name]) for name in KEPT if name in request.POST)
    if not review.errors and form.is_valid():
        with refusals_on(form):
            publication = drafts.publish_draft(
                draft,
                actor=request.user,
                adult=form.cleaned_data["adult"],
                reason=form.cleaned_data.get("reason", ""),
                override=form.override,
                seen=request.POST.get("seen", ""),
            )
            _announce(request, publication)
            return redirect(next_page(request, publication.path))

    context = {
        "league": draft.league,
        "draft": draft,
        "review": review,
        "features": draft.season.book.features,
        "preview": preview_of(draft.season, review),
        "aside": [PUBLIC_WORDS[code] for code in sorted(setting_aside)],
        "offers": _offers(draft, review, may_set_aside - setting_aside, setting_aside),
        "changes": previewed_changes(review),
        "form": form,
        "same_as": same_as,
        "reading": _crumbs(draft).reading if draft.packed_files else "",
        "options": OPTIONS,
        "power": power,
        "all_late": all(plan.status != GameStatus.PUBLISHED for plan in review.plans),
        "change_url": _entry_page(draft),
    }
    return render(request, "entry/preview.html", context)


@_of_own_draft
def how_to_read(request: SignedInRequest, draft: Draft, _: Power) -> HttpResponse:
    if not draft.packed_files:
        return redirect(draft)
    features = draft.season.book.features
    return reading.set_by_hand(request, draft, _crumbs(draft), features, drafts.reread_draft)


@_of_own_draft
def discard(request: SignedInRequest, draft: Draft, _: Power) -> HttpResponse:
    if draft.result_path:
        messages.info(request, "That draft has been published. Correct or withdraw it here.")
        return redirect(draft.result_path)
    form = Form(posted(request))
    if form.is_valid():
        drafts.discard_draft(draft)
        messages.success(request, "The draft is gone. Nothing was published.")
        return redirect("home")
    return form_page(
        request,
        form,
        title="Throw this draft away?",
        intro=f"What you entered for {draft.league} will be lost. The table does not change.",
        button="Throw it away",
        back=draft.get_absolute_url(),
        destructive=True,
    )


def _crumbs(draft: Draft) -> reading.Crumbs:
    how = reverse("draft-reading", args=[draft.pk])
    return reading.Crumbs(draft.league, draft.get_absolute_url(), how, _entry_page(draft))


def _entry_page(draft: Draft) -> str:
    name, pk = ("correct", draft.corrects_id) if draft.corrects_id else ("enter", draft.season_id)
    return reverse(name, args=[pk], query={"draft": draft.pk})


def _offers(
    draft: Draft, review: drafts.Review, available: set[str], chosen: frozenset[str]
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
        messages.success(request, "Corrected. The table is up to date.")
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
