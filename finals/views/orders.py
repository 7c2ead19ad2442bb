"""Entering or correcting a final's result: a finishing order, and then its preview."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from finals.forms.orders import PublishOrderForm, for_a_final
from finals.models import Final, FinalDraft
from finals.queries.entrants import entrants_of
from finals.queries.namesakes import labels_for
from finals.queries.orders import stored_result
from finals.rules.overrides import EARLIER_REGIONAL, PUBLIC_WORDS
from finals.services import drafts
from finals.views.door import managed_final
from finals.views.stacks import announce, stacks_page
from leagues.entry.forms.entry import FORMS, UploadForm, as_taps
from leagues.entry.forms.preview import answers_in
from leagues.entry.queries import Choice
from leagues.entry.services.uploads import Reading
from leagues.models import Draft
from leagues.models.uploads import File
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.reading import read_files
from leagues.sheets.writing import as_text
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page


def enter(request: SignedInRequest, pk: str) -> HttpResponse:
    final = managed_final(request, pk)
    if final.kind == Final.Kind.NATIONAL:
        return stacks_page(request, final)

    draft = final.drafts.filter(author=request.user).first()
    start = draft.proposal.games[0] if draft and draft.proposal.games else stored_result(final)
    # A draft stays tied to the version it began from, until its author has seen the rival's.
    has_seen = request.GET.get("version") == str(final.version)
    version = draft.corrects_version if draft and not has_seen else final.version
    entrants = entrants_of(final, request.user)

    form_class = FORMS.get(request.GET.get("way", ""), FORMS[draft.way if draft else Draft.Way.TAP])
    initial = {"version": version or None, "text": (draft and draft.text) or as_text(start, ())}
    form = for_a_final(form_class(posted(request), request.FILES or None, initial=initial))

    def read_order(files: Sequence[File], options: ReadOptions) -> Reading:
        options = replace(options, known_names=tuple(each.name for each in entrants))
        return Reading(files, options, read_files(files, options, today=final.held_on))

    # A page puts the draft that it made in its own address, for the Back button to return to.
    made_here = draft is not None and request.GET.get("draft") == draft.pk
    if form.is_valid():
        with refusals_on(form):
            proposal = form.read(read_order).proposal
            start = next(iter(proposal.games), start)  # So that a refusal loses no taps.
            saved = drafts.save_draft(
                final,
                proposal,
                actor=request.user,
                way=form.way,
                version=form.cleaned_data["version"] or 0,
                text=form.cleaned_data.get("text", ""),
                replaces=None if made_here else request.POST.get("replaces", ""),
            )
            return redirect("preview-final", final.pk, saved.pk)

    arrived = any(each.checked_in for each in entrants)
    tapping = {
        "storageKey": f"entry:{request.user.pk}:{(draft or final).pk}:{version}",
        "roster": [
            asdict(Choice(each.id, each.name, each.checked_in, True, each.league))
            for each in entrants
        ],
        "groups": ["Checked in", "Not checked in" if arrived else "Players"],
        "order": as_taps(start.lines),
        "strict": True,
    }
    context = {
        "final": final,
        "draft": draft,
        "replaces": drafts.fingerprint(draft) if draft else "",
        "clashes": form.has_error(NON_FIELD_ERRORS, drafts.OTHER_DRAFT),
        "form": form,
        "features": (),
        "ways": Draft.Way.choices,
        "way_template": f"entry/{form.way}.html",
        "tapping": tapping,
    }
    return render(request, "finals/day/enter.html", context)


def preview(request: SignedInRequest, pk: str, draft_pk: str) -> HttpResponse:
    final = managed_final(request, pk)
    draft = final.drafts.filter(pk=draft_pk, author=request.user).first()
    if draft is None:
        return _after_the_draft(request, final, draft_pk)
    terms = _terms(request, final)
    # A new answer changes who wins what, so it is shown before anything is published.
    answers = answers_in(request.POST)
    answering = "recheck" in request.POST or not answers.items() <= draft.answers.items()
    if answering:
        drafts.answer_questions(draft, answers)
    review = drafts.review_draft(draft, terms)
    form = PublishOrderForm(
        None if answering else posted(request),
        review=review,
        reason_label=_reason_label(draft, review, terms),
        initial={"reason": request.POST.get("reason", "")},
    )
    if not review.errors and form.is_valid():
        with refusals_on(form):
            terms = replace(terms, reason=form.cleaned_data.get("reason", ""))
            outcome = drafts.publish_draft(draft, terms, seen=request.POST.get("seen", ""))
            return announce(request, final, outcome)

    names = labels_for(review.order.players, request.user)
    codes = {error.code for error in review.errors}
    context = {
        "final": final,
        "draft": draft,
        "seen": drafts.fingerprint(draft),
        "review": review,
        "effects": review.effects,
        "lines": [
            (
                each,
                names[each.player.id] if each.player else each.name,
                review.effects.awards.get(each.player.id) if review.effects and each.player else "",
            )
            for each in review.order.placed
        ],
        "terms": terms,
        "form": form,
        "options": UploadForm.base_fields.keys() - {"played_on"},
        "aside": [PUBLIC_WORDS[code] for code in terms.setting_aside],
        "may_set_aside": request.user.is_head_office and EARLIER_REGIONAL in codes,
    }
    return render(request, "finals/day/preview.html", context)


def discard(request: SignedInRequest, pk: str, draft_pk: str) -> HttpResponse:
    final = managed_final(request, pk)
    draft = final.drafts.filter(pk=draft_pk, author=request.user).first()
    if draft is None:
        return _after_the_draft(request, final, draft_pk)
    form = Form(posted(request))
    if form.is_valid():
        drafts.discard_draft(draft)
        messages.success(request, "The draft is gone. Nothing was published.")
        return redirect("enter-final", final.pk)
    return form_page(
        request,
        form,
        title="Throw this draft away?",
        intro=f"What you entered for {final} will be lost. No seat or prize changes.",
        button="Throw it away",
        back=reverse("preview-final", args=[final.pk, draft.pk]),
        destructive=True,
    )


def _after_the_draft(request: SignedInRequest, final: Final, draft_pk: str) -> HttpResponse:
    """Where a second tap or the Back button lands, once a draft is published or thrown away."""
    if final.drafts.filter(pk=draft_pk).exists():
        messages.info(request, "That draft is someone else's, and has not been published.")
    else:
        messages.info(request, drafts.fate_of(final, draft_pk))
    return redirect(final) if final.played else redirect("enter-final", final.pk)


def _terms(request: SignedInRequest, final: Final) -> drafts.Terms:
    """These change what the preview shows, so they are chosen by a link and tried out."""
    may_set_aside = {EARLIER_REGIONAL} if request.user.is_head_office else set()
    said = request.GET.get("complete")
    return drafts.Terms(
        complete=final.order_complete if said is None else said == "yes",
        setting_aside=frozenset(request.GET.getlist("aside")) & may_set_aside,
    )


def _reason_label(draft: FinalDraft, review: drafts.Review, terms: drafts.Terms) -> str:
    if review.effects and not review.effects.is_news:
        return ""
    if draft.final.played:
        return "Why is the result changing?"
    return "Reason for the override" if terms.setting_aside else ""
