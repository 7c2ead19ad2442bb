"""An organiser's qualifiers and reserves, and answering for them."""

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from finals.access import require_may_answer
from finals.models import Offer
from finals.queries.league_seats import parties_of
from finals.queries.namesakes import label_for
from finals.queries.seats import describe
from finals.services.answers import replace_link
from finals.views.offer_answers import ANSWERS
from leagues.access import Power, power_over
from leagues.views.lookups import LEAGUES, find
from pubpoker.pages.forms import posted
from pubpoker.pages.views import SignedInRequest, form_page, next_page
from pubpoker.shared.problems import Refused

OFFERS = Offer.objects.select_related("final", "player", "league")


@never_cache
@require_safe
def qualifiers(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    context = {"league": league, "parties": parties_of(league, request.user)}
    return render(request, "finals/public/qualifiers.html", context)


def answer_for(request: SignedInRequest, pk: str, name: str) -> HttpResponse:
    offer, back = _find_offer(request, pk)
    if name not in ANSWERS:
        raise Http404
    answer, form = ANSWERS[name], Form(posted(request))
    try:
        if form.is_valid():
            effects = describe(answer.give(offer, actor=request.user), request.user)
            done = "\n".join(f"{each}." for each in effects)
            messages.success(request, done or "That answer was already recorded.")
            return redirect(back)
        effects = answer.effects(offer, request.user)
    except Refused as refused:
        messages.error(request, str(refused))
        return redirect(back)
    return form_page(
        request,
        form,
        title=f"{answer.label} for {label_for(offer.player, request.user)}?",
        intro=f"{offer.final}. {answer.warning} It is recorded that you answered for them.",
        effects=effects or ["Nothing changes, as that is already their answer"],
        button=answer.label,
        back=back,
        destructive=name == "decline",
    )


def new_link(request: SignedInRequest, pk: str) -> HttpResponse:
    offer, back = _find_offer(request, pk)
    form = Form(posted(request))
    if form.is_valid():
        replace_link(offer, actor=request.user)
        messages.success(request, f"{offer.player} has a new link. Pass it on to them.")
        return redirect(back)
    return form_page(
        request,
        form,
        title=f"Replace the link for {label_for(offer.player, request.user)}?",
        intro="Do this if it reached the wrong person. The old link stops working, even in an "
        "e-mail that they were sent. Their seat and their answer stay as they are.",
        button="Replace the link",
        back=back,
        destructive=True,
    )


def _find_offer(request: SignedInRequest, pk: str) -> tuple[Offer, str]:
    """With the page to go back to. A final's manager may have no way into the league's."""
    offer = get_object_or_404(OFFERS, pk=pk)
    require_may_answer(offer, request.user)
    if power_over(offer.league, request.user).organises:
        return offer, next_page(request, reverse("qualifiers", args=[offer.league_id]))
    return offer, next_page(request, reverse("manage-final", args=[offer.final_id]))
