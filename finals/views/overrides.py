"""Head office's exceptional cases. Each shows what would follow, and needs a reason."""

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from finals.forms.decisions import OverrideForm
from finals.models import Final, Offer, Seat
from finals.queries.candidates import next_in_table, players_matching
from finals.queries.namesakes import label_for
from finals.queries.seats import describe
from finals.rules.overrides import NO_SEAT, OFFER_CLOSED, OUT_OF_REACH, SEAT_HELD
from finals.services import overrides
from finals.views.confirming import confirm
from finals.views.managing import manage_url
from leagues.models import Player
from pubpoker.pages.forms import posted
from pubpoker.pages.views import SignedInRequest, page_of, require_head_office, search_terms

IN_PUBLIC = "The public sees that a rule was set aside."


def add_seat(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    final = get_object_or_404(Final, pk=pk)
    if final.kind == Final.Kind.VEGAS:
        raise Http404
    if "player" not in request.GET:
        return _choose_player(request, final, "An extra seat", Player.objects.none())
    player, form = _chosen_player(request), OverrideForm(posted(request))
    override = form.override(NO_SEAT)
    return confirm(
        request,
        form,
        lambda: describe(
            overrides.add_seat(final, player, actor=request.user, override=override), request.user
        ),
        title=f"Give {label_for(player, request.user)} an extra seat?",
        intro=f"{final}. It counts as no qualifier, and lapses if it is given up. {IN_PUBLIC}",
        button="Give the seat",
        back=manage_url(pk),
    )


def give_seat(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    seat = get_object_or_404(Seat, pk=pk)
    if "player" not in request.GET:
        return _choose_player(request, seat.final, "Offer the empty seat", next_in_table(seat))
    player, form = _chosen_player(request), OverrideForm(posted(request))
    override = form.override(OUT_OF_REACH)
    return confirm(
        request,
        form,
        lambda: describe(
            overrides.give_empty_seat(seat, player, actor=request.user, override=override),
            request.user,
        ),
        title=f"Offer the empty seat to {label_for(player, request.user)}?",
        intro=f"{seat.final}. It would not pass down this far by itself. {IN_PUBLIC}",
        button="Offer the seat",
        back=reverse("manage-seat", args=[seat.final_id, pk]),
    )


def restore(request: SignedInRequest, pk: str, unseat: bool) -> HttpResponse:
    """With `unseat`, whoever has the seat now loses it. Otherwise both have one."""
    offer, form = _offer(request, pk), OverrideForm(posted(request))
    override = form.override(OFFER_CLOSED, *[SEAT_HELD] * unseat)
    return confirm(
        request,
        form,
        lambda: describe(
            overrides.restore_offer(offer, actor=request.user, override=override), request.user
        ),
        title=f"Give {label_for(offer.player, request.user)} their seat back?",
        intro=f"{offer.final}. They get a fresh offer, with a new link. {IN_PUBLIC}",
        button="Give the seat back",
        back=manage_url(offer.final_id),
        destructive=unseat,
    )


def withdraw(request: SignedInRequest, pk: str) -> HttpResponse:
    offer, form = _offer(request, pk), OverrideForm(posted(request))
    override = form.override(SEAT_HELD)
    return confirm(
        request,
        form,
        lambda: describe(
            overrides.withdraw_offer(offer, actor=request.user, override=override), request.user
        ),
        title=f"Take the seat from {label_for(offer.player, request.user)}?",
        intro=f"{offer.final}. If they are giving it up, record a decline instead. {IN_PUBLIC}",
        button="Take the seat",
        back=reverse("manage-seat", args=[offer.final_id, offer.seat_id]),
        destructive=True,
    )


def _offer(request: SignedInRequest, pk: str) -> Offer:
    require_head_office(request)
    return get_object_or_404(Offer.objects.select_related("final", "player"), pk=pk)


def _chosen_player(request: SignedInRequest) -> Player:
    return get_object_or_404(Player, pk=request.GET["player"], merged_into=None)


def _choose_player(
    request: SignedInRequest, final: Final, title: str, likely: QuerySet[Player]
) -> HttpResponse:
    search = search_terms(request)
    page = page_of(request, players_matching(search) if search else likely)
    context = {"final": final, "title": title, "search": search, "page": page}
    return render(request, "finals/office/choose_player.html", context)
