"""Previewing an award and making it, at one regional or all of a round's."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import get_list_or_404, redirect, render

from finals.forms.decisions import OverrideForm
from finals.models import Final
from finals.queries.award_preview import preview_award
from finals.services.locking import FINALS
from finals.services.qualifying import AwardPlan, award_seats, plan_award, set_list_closed
from finals.views.award_rows import NOT_READY, LeagueRow, Wording
from finals.views.confirming import confirm, fingerprint
from finals.views.door import managed_final
from finals.views.managing import manage_url
from finals.views.planning import plan_url
from leagues.models import Season
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.middleware import NothingChosen
from pubpoker.pages.views import (
    PAGE_SIZE,
    SignedInRequest,
    form_page,
    next_page,
    require_head_office,
    search_terms,
)
from pubpoker.shared.folding import matches
from pubpoker.shared.phrases import counted


def managed_regional(request: SignedInRequest, pk: str) -> Final:
    regional = managed_final(request, pk)
    if regional.kind != Final.Kind.REGIONAL:
        raise Http404
    return regional


def award_regional(request: SignedInRequest, pk: str) -> HttpResponse:
    regional = managed_regional(request, pk)
    return _award(request, [regional], regional.name, manage_url(pk))


def award_round(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    first, *_ = regionals = get_list_or_404(FINALS.select_related("region"), round=pk)
    return _award(request, regionals, f"{first.round} regionals", plan_url(first.championship_id))


def award_anyway(request: SignedInRequest, pk: str) -> HttpResponse:
    """A round's ticked leagues. Any that are ready at the same regionals go with them."""
    require_head_office(request)
    of_the_round, ticked = get_list_or_404(FINALS, round=pk), request.GET.getlist("season")
    regions = set(Season.objects.filter(round=pk, pk__in=ticked).values_list("region", flat=True))
    regionals = [each for each in of_the_round if each.region_id in regions]
    if not regionals:
        raise NothingChosen("Tick at least one first.")
    form = OverrideForm(posted(request))
    override = form.override(*NOT_READY)
    back = next_page(request, plan_url(regionals[0].championship_id))
    ties = Wording.of(plan_award(regionals, override, ticked)).ties(request.get_full_path())
    if in_the_way := [tie for tie in ties if set(tie.seasons) & set(ticked)]:
        return render(request, "finals/office/ties_first.html", {"ties": in_the_way, "back": back})

    def decide() -> list[str]:
        plan = award_seats(regionals, actor=request.user, override=override, only=ticked)
        return [_total(plan), *Wording.of(plan).effects()] if plan.ready else []

    return confirm(
        request,
        form,
        decide,
        title="Award these seats anyway?",
        intro="They come from the tables as they stand, with those of any league that is ready. "
        "The public sees that a rule was set aside.",
        button="Award the seats",
        back=back,
    )


def close_list(request: SignedInRequest, pk: str, closed: bool) -> HttpResponse:
    regional, form = managed_regional(request, pk), Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            set_list_closed(regional, closed, actor=request.user)
            messages.success(request, f"The list is {'closed' if closed else 'open again'}.")
            return redirect(manage_url(pk))
    unawarded = regional.seasons.filter(qualification=None).select_related("league__venue__region")
    leagues = [each.league.label for each in unawarded.order_by("league__name")]
    fate = "gets no seats" if closed else "can be awarded its seats"
    return form_page(
        request,
        form,
        title=f"{'Close' if closed else 'Reopen'} the list of {regional}?",
        intro="While it is closed no more leagues can join. Seats still pass down.",
        effects=[f"{name} {fate}" for name in leagues] or ["Every league has had its seats"],
        button="Close the list" if closed else "Reopen the list",
        back=manage_url(pk),
    )


def _award(
    request: SignedInRequest, regionals: Sequence[Final], subject: str, back: str
) -> HttpResponse:
    if request.method == "POST":
        with transaction.atomic():
            plan = award_seats(regionals, actor=request.user)
            agreed = request.POST.get("seen") == _fingerprint(plan)
            transaction.set_rollback(not agreed)
        if not plan.ready:
            messages.info(request, "No league is left that can be awarded, so nothing has changed.")
            return redirect(back)
        if agreed:
            messages.success(request, f"{_total(plan)}.")
            return redirect(back)
        messages.warning(request, "Nothing is awarded yet, as the seats have changed. Check again.")
        return redirect(request.path)

    plan, search = plan_award(regionals), search_terms(request)
    preview = preview_award(regionals, plan.entrants, request.user)
    wording = Wording.of(plan)
    not_ready = _matching(wording.not_ready(), search)
    ready = Paginator(_matching(wording.ready(), search), PAGE_SIZE)
    context = {
        "subject": subject,
        "back": back,
        "round": regionals[0].round,
        "plan": plan,
        "preview": preview,
        "seats": sum(each.added for each in preview.sums),
        "seen": _fingerprint(plan),
        "ties": list(wording.ties(request.path)),
        "not_ready": {"count": len(not_ready), "rows": not_ready[:PAGE_SIZE]},
        "page": ready.get_page(request.GET.get("page")),
        "search": search,
    }
    return render(request, "finals/office/award.html", context)


def _matching(rows: list[LeagueRow], search: str) -> list[LeagueRow]:
    return [row for row in rows if matches(search, row.entrant.season.league.label, *row.lines)]


def _fingerprint(plan: AwardPlan) -> str:
    return fingerprint([f"{each.season.pk} {each.grants}" for each in plan.ready])


def _total(plan: AwardPlan) -> str:
    seats = sum(bool(grant.goes_to) for each in plan.ready for grant in each.grants)
    return f"{counted(seats, 'seat')} offered, from {counted(len(plan.ready), 'league')}"
