"""Where a player's private link leads."""

from urllib.parse import urlsplit

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from finals.links import linked_offer, offer_link
from finals.models import Offer
from finals.queries.entrants import under_way
from finals.queries.player_seats import carried_on
from finals.rules.offers import HOLDING, OfferState
from finals.rules.vegas import Month
from finals.services.answers import may_national_for
from finals.views.offer_answers import ANSWERS
from pubpoker.pages.limits import opened_by_link
from pubpoker.shared.problems import Refused

PRIVATE = {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex, nofollow"}


# The link is the only credential, so a forged request has no cookie to borrow. The CSRF check
# would also refuse every answer: with no referrer, browsers post with "Origin: null".
@csrf_exempt
@login_not_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@opened_by_link
def answer_offer(request: HttpRequest, token: str) -> HttpResponse:
    if offer := linked_offer(token):
        try:
            response = _answer(request, offer) if request.method == "POST" else _ask(request, offer)
        except Refused as refused:
            offer.refresh_from_db()
            response = _show(request, offer, str(refused), status=409)
    else:
        response = render(request, "finals/public/dead_link.html", status=404)
    for header, value in PRIVATE.items():
        response[header] = value
    return response


def _ask(request: HttpRequest, offer: Offer) -> HttpResponse:
    name = request.GET.get("answer", "")
    if name not in ANSWERS or not _can_answer(offer):
        return _show(request, offer)
    answer = ANSWERS[name]
    context = {
        "offer": offer,
        "name": name,
        "answer": answer,
        "effects": answer.effects(offer, None),
    }
    return render(request, "finals/public/confirm_answer.html", context)


def _answer(request: HttpRequest, offer: Offer) -> HttpResponse:
    answer = ANSWERS.get(request.POST.get("answer", ""))
    if answer is None:
        return _show(request, offer, "Choose one of the answers below.", status=400)
    answer.give(offer, actor=None)
    offer.refresh_from_db()
    onward = carried_on(offer)
    return redirect(_path_to(onward) if onward else request.path)


def _show(request: HttpRequest, offer: Offer, error: str = "", status: int = 200) -> HttpResponse:
    onward = carried_on(offer)
    context = {
        "offer": offer,
        "final": offer.final,
        "state": offer.current_state,
        "can_answer": _can_answer(offer),
        "under_way": under_way(offer),
        "error": error,
        "onward": _path_to(onward) if onward else "",
        "was_carried": offer.final.month == Month.MAY
        and offer.seat.offers.filter(player=offer.player_id, state=OfferState.CARRIED).exists(),
    }
    if offer.final.month == Month.NOVEMBER:
        try:
            context["may"] = may_national_for(offer)
        except Refused as refused:
            context["cannot_carry"] = str(refused)
    return render(request, "finals/public/offer.html", context, status=status)


def _can_answer(offer: Offer) -> bool:
    return offer.current_state in HOLDING and not offer.final.played


def _path_to(offer: Offer) -> str:
    return urlsplit(offer_link(offer)).path
