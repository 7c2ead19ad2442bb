"""Moving a league in: the list of its imports, and one page that follows each through."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

from leagues import access
from leagues.access import Power
from leagues.entry.forms.reading import OPTIONS
from leagues.entry.views import reading
from leagues.models.imports import Import
from leagues.rules.conduct import CANNOT_BE_ENTERED
from leagues.rules.overrides import PUBLIC_WORDS
from leagues.transfer.forms import FilesForm, ImportForm
from leagues.transfer.services import preparing, undoing
from leagues.transfer.services.forecast import forecast
from leagues.transfer.services.publishing import AS_HISTORY, publish_import
from leagues.transfer.services.reviewing import ImportReview, review_import
from leagues.views.lookups import LEAGUES, find
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page, page_of
from pubpoker.shared.phrases import counted, listed
from pubpoker.shared.problems import Override

MAX_NAMES_LISTED = 12
UNASKED = AS_HISTORY - {CANNOT_BE_ENTERED}
"""What history sets aside without being asked. A suspension or a bar takes a choice."""


@transaction.non_atomic_requests
def imports(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    form = FilesForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(preparing.start_import(league, form.sent, actor=request.user))
    page = page_of(request, league.imports.select_related("author"))
    return render(request, "transfer/imports.html", {"league": league, "form": form, "page": page})


@transaction.non_atomic_requests
def one_import(request: SignedInRequest, pk: str) -> HttpResponse:
    import_, power = find_import(request, pk)
    if request.headers.get("HX-Request") and import_.state != Import.State.RUNNING:
        return HttpResponseClientRefresh()
    if import_.state != Import.State.DRAFT:
        parts = import_.parts.select_related("season__round").defer("waiting")
        context = {"league": import_.league, "import": import_, "parts": parts}
        return render(request, "transfer/outcome.html", context)
    if import_.asking:
        return reading.ask_question(request, import_, links(import_), preparing.reread_import)
    return _preview(request, import_, power)


def discard(request: SignedInRequest, pk: str) -> HttpResponse:
    import_, _ = find_import(request, pk)
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            preparing.discard_import(import_)
            messages.success(request, "The files are gone. Nothing was imported.")
            return redirect("imports", import_.league_id)
    return form_page(
        request,
        form,
        title="Throw this import away?",
        intro="Its files and your answers will be lost. No table changes.",
        button="Throw it away",
        back=import_.get_absolute_url(),
        destructive=True,
    )


def undo(request: SignedInRequest, pk: str) -> HttpResponse:
    import_, _ = find_import(request, pk)
    if import_.state != Import.State.DONE:
        return redirect(import_)
    undoing.require_power_to_undo(import_, request.user)
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            undoing.undo_import(import_, actor=request.user)
            return redirect(import_)
    if objections := undoing.objections(import_):
        context = {"league": import_.league, "import": import_, "objections": objections}
        return render(request, "transfer/cannot_undo.html", context)
    return form_page(
        request,
        form,
        title="Undo this import?",
        intro=import_.title,
        effects=_effects(undoing.plan_undo(import_)),
        button="Undo the import",
        back=import_.get_absolute_url(),
        destructive=True,
    )


def find_import(request: SignedInRequest, pk: str) -> tuple[Import, Power]:
    import_ = get_object_or_404(Import.objects.select_related("league__venue"), pk=pk)
    return import_, access.require(Power.ORGANISE, import_.league, request.user)


def as_history(import_: Import, codes: frozenset[str] = UNASKED) -> ImportReview:
    """Everyone sees what whoever governs the league would get."""
    return review_import(import_, Override(codes, ""))


def links(import_: Import) -> reading.Links:
    how, again = reverse("import-reading", args=[import_.pk]), import_.league_id
    return reading.Links(
        import_.league, import_.get_absolute_url(), how, reverse("imports", args=[again])
    )


def _preview(request: SignedInRequest, import_: Import, power: Power) -> HttpResponse:
    chosen = AS_HISTORY.intersection(request.GET.getlist("aside") if power.governs else ())
    codes = UNASKED | chosen
    review, league = as_history(import_, codes), import_.league
    for_head_office = review.needs_governor and not power.governs
    if for_head_office and request.method == "POST":
        return redirect(preparing.ask_head_office(import_, actor=request.user))
    form = ImportForm(
        posted(request),
        review=review,
        min_age=league.book.parameters.min_age,
        as_history=power.governs,
    )
    if form.is_valid():
        del review  # Publishing makes its own, and a long history is large.
        with refusals_on(form):
            published = publish_import(
                import_,
                actor=request.user,
                adult=form.cleaned_data.get("adult", False),
                override=replace(form.override, codes=form.override.codes & codes),
                leave_out_faulty=form.cleaned_data.get("leave_out_faulty", False),
                seen=request.POST.get("seen", ""),
            )
            return redirect(published)
        review = as_history(import_, codes)
    limits = {code for plan in review.to_add for code in plan.set_aside}
    context = {
        "league": league,
        "import": import_,
        "review": review,
        "forecast": forecast(review),
        "form": form,
        "for_head_office": for_head_office,
        "needs_dates": any(not each.first_night for each in review.undated),
        "listed_twice": any(each.code == "listed_twice" for each in review.faults),
        "may_admit": power.governs and any(e.code == CANNOT_BE_ENTERED for e in review.faults),
        "admitted": [each for each in review.warnings if each.code == CANNOT_BE_ENTERED],
        "warnings": [each for each in review.warnings if each.code != CANNOT_BE_ENTERED],
        "repeats": sum(each.repeats for each in review.seasons),
        "aside": [PUBLIC_WORDS[code] for code in sorted(limits)],
        "reading": links(import_).reading,
        "options": OPTIONS,
    }
    return render(request, "transfer/preview.html", context)


def _effects(plan: undoing.Undoing) -> list[str]:
    def named(names: list[str]) -> str:
        rest = len(names) - MAX_NAMES_LISTED
        return listed([*names[:MAX_NAMES_LISTED], *[f"{rest:,} more"] * (rest > 0)])

    groups = {
        "Seasons removed": [each.name for each in plan.seasons],
        "Players removed": [each.name for each in plan.players],
        "Tables worked out again": [each.name for each in plan.rescored],
        "Staying, as more is now on record about them": [each.name for each in plan.staying],
    }
    effects = [f"{what}: {named(names)}." for what, names in groups.items() if names]
    return [f"{counted(plan.games, 'game')} will be removed.", *effects]
