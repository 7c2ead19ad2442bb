"""Answering an offer: as the player by their private link, or for them as an organiser."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import AnonymousUser
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from finals.access import linked_offer, offer_link, power_over_final, require_may_answer
from finals.models import Final, Offer, SeatEvent
from finals.queries.entrants import under_way
from finals.queries.league_seats import carried_on, qualifiers_by_final
from finals.queries.players import label_at
from finals.queries.seats import describe_events
from finals.services import answers
from leagues.access import Power, power_over
from leagues.queries.names import page_labels
from leagues.views.base import LEAGUES, find
from pubpoker.pages.generic import PreviewView, ServiceFormView
from pubpoker.pages.limits import opened_by_link
from pubpoker.pages.views import SignedInRequest
from pubpoker.shared.dry_run import dry_run
from pubpoker.shared.problems import Refused

PRIVATE = {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex, nofollow"}

OFFERS = Offer.objects.select_related("final", "player", "league")


@dataclass(frozen=True)
class Answer:
    give: Callable[..., list[SeatEvent]]
    label: str
    warning: str = ""
    """For one that cannot be taken back."""

    def warning_at(self, final: Final) -> str:
        return self.warning.format(authority=final.authority)


ANSWERS = {
    "accept": Answer(answers.accept_offer, "Accept the seat"),
    "decline": Answer(
        answers.decline_offer,
        "Give up the seat",
        "It passes on at once, and only {authority} can give it back.",
    ),
    "carry": Answer(
        answers.carry_offer,
        "Carry the seat over",
        "It cannot be carried a second time, and only head office can move it back.",
    ),
}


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


@never_cache
@require_safe
def qualifiers(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    context = {
        "league": league,
        "by_final": qualifiers_by_final(league, request.user),
        "labels": page_labels(league),
    }
    return render(request, "finals/public/qualifiers.html", context)


class OfferFormView(ServiceFormView[Offer]):
    follows_next = True

    def get_object(self) -> Offer:
        offer = get_object_or_404(OFFERS, pk=self.kwargs["pk"])
        require_may_answer(offer, self.actor)
        self.name = label_at(offer.final, offer.player, self.actor)
        # A final's manager may have no way into the league's pages.
        if power_over(offer.league, self.actor).organises:
            self.back = reverse("qualifiers", args=[offer.league_id])
        else:
            self.back = reverse("manage-final", args=[offer.final_id])
        return offer


class AnswerFor(OfferFormView, PreviewView[Offer, list[str]]):
    title = "{answer.label} for {name}?"
    intro = "{object.final}. {warning} It is recorded that you answered for them."
    button = "{answer.label}"

    def load(self) -> None:
        if self.kwargs["name"] not in ANSWERS:
            raise Http404
        self.answer = ANSWERS[self.kwargs["name"]]
        self.warning = self.answer.warning_at(self.object.final)
        self.destructive = self.kwargs["name"] == "decline"

    def perform(self, form: Form) -> list[str]:
        return describe_events(self.answer.give(self.object, actor=self.actor), self.actor)

    def preview(self, form: Form, outcome: list[str]) -> HttpResponse:
        self.effects = outcome or ["Nothing changes, as that is already their answer"]
        return super().preview(form, outcome)

    def finish(self, outcome: list[str]) -> HttpResponse:
        done = "\n".join(f"{each}." for each in outcome)
        self.success_message = done or "That answer was already recorded."
        return self.succeed()

    def form_refused(self, form: Form, refused: Refused) -> HttpResponse:
        messages.error(self.request, str(refused))
        return redirect(self.get_back_url())


class NewLink(OfferFormView):
    service = answers.replace_link
    title = "Replace the link for {name}?"
    intro = (
        "Do this if it reached the wrong person. The old link stops working, even in an e-mail "
        "that they were sent. Their seat and their answer stay as they are."
    )
    button = "Replace the link"
    destructive = True
    success_message = "{object.player} has a new link. Pass it on to them."


def _ask(request: HttpRequest, offer: Offer) -> HttpResponse:
    name = request.GET.get("answer", "")
    if name not in ANSWERS or not offer.answerable:
        return _show(request, offer)
    answer = ANSWERS[name]
    effects = describe_events(dry_run(lambda: answer.give(offer, actor=None)), AnonymousUser())
    context = {
        "offer": offer,
        "name": name,
        "answer": answer,
        "warning": answer.warning_at(offer.final),
        "effects": effects,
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
        "under_way": under_way(offer),
        "error": error,
        "power": power_over_final(offer.final, request.user),
        "onward": _path_to(onward) if onward else "",
        "was_carried": offer.seat.events.filter(
            player=offer.player_id, carried_to=offer.final_id
        ).exists(),
    }
    if offer.final.carries_over:
        try:
            context["later"] = answers.carry_destination(offer)
        except Refused as refused:
            context["cannot_carry"] = str(refused)
    return render(request, "finals/public/offer.html", context, status=status)


def _path_to(offer: Offer) -> str:
    return urlsplit(offer_link(offer)).path
