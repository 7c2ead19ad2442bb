"""Seats and their offers: reading them, answering them, and overrides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from finals.access import (
    finals_run_by,
    linked_offer,
    offer_link,
    require_manager,
    require_may_answer,
)
from finals.api.base import (
    EffectsField,
    FinalScopedViewSet,
    GuardedViewSet,
    ListedLeagueField,
    previewable,
)
from finals.models import Offer, Seat, SeatEvent
from finals.queries.league_seats import carried_on
from finals.queries.seats import SeatRow, seat_rows, seats_of
from finals.rules.seats import OfferState
from finals.services import answers, overrides
from finals.services.answers import set_checked_in
from leagues.access import Reader
from leagues.models import Player
from pubpoker.api.decorators import accepts, ok_or_created, post_action
from pubpoker.api.fields import IdField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.overrides import OverridingSerializer
from pubpoker.api.permissions import HeadOfficeOverrides

OFFERS = Offer.objects.select_related("final", "player").order_by(
    "offered_at", "player__name", "id"
)
STATES = [(each.value, each.value) for each in OfferState]

Answer = Callable[..., list[SeatEvent]]


class OfferSerializer(serializers.Serializer[Offer]):
    id = serializers.CharField()
    player = serializers.CharField(source="player_id")
    name = serializers.CharField(source="player.name")
    state = serializers.ChoiceField(STATES, source="current_state")
    seat = serializers.CharField(source="seat_id")
    league = ListedLeagueField(source="league_id", help_text="Its organisers can answer.")
    final = serializers.CharField(source="final_id")
    final_name = serializers.CharField(source="final.name")
    starts_at = serializers.DateTimeField(source="final.starts_at")
    place = serializers.CharField(source="final.place", allow_blank=True)
    offered_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField(allow_null=True, help_text="The first instant too late.")
    answered_at = serializers.DateTimeField(allow_null=True)
    checked_in_at = serializers.SerializerMethodField()
    effects = EffectsField()

    def get_checked_in_at(self, offer: Offer) -> datetime | None:
        """Always null, except to those who manage the final."""
        at = offer.checked_in_at
        return timezone.localtime(at) if at and offer.final_id in self._managed else None

    @cached_property
    def _managed(self) -> set[str]:
        return set(finals_run_by(self.context["request"].user).values_list("pk", flat=True))


class OfferLinkSerializer(serializers.Serializer[Offer]):
    url = serializers.SerializerMethodField()

    def get_url(self, offer: Offer) -> str:
        """The player's private page. Its last part is the token for `offer-links/`."""
        return offer_link(offer)


class LinkedOfferSerializer(serializers.Serializer[Offer]):
    offer = OfferSerializer(source="*")
    carried_to = serializers.SerializerMethodField()

    def get_carried_to(self, offer: Offer) -> str | None:
        """Once it has been carried over, the link of the new offer."""
        onward = carried_on(offer)
        return offer_link(onward) if onward else None


class OfferFilters(Filters):
    player = id_filter("player")
    search = search_filter("player__name")
    state = filters.ChoiceFilter(choices=STATES, method="by_current_state")

    def by_current_state(self, offers: QuerySet[Offer], name: str, state: str) -> QuerySet[Offer]:
        ran_out = Q(state=OfferState.OPEN, expires_at__lte=timezone.now())
        if state == OfferState.EXPIRED:
            return offers.filter(Q(state=state) | ran_out)
        return offers.filter(state=state).exclude(ran_out)


class FinalOfferViewSet(FinalScopedViewSet):
    queryset = OFFERS
    serializer_class = OfferSerializer
    filterset_class = OfferFilters

    def list(self, request: Request, pk: str) -> Response:
        """Every offer that has been made of a seat at this final, oldest first."""
        return self.paginate(self.filter_queryset(OFFERS.filter(final=self.get_object())))


class AnsweringViewSet(mixins.RetrieveModelMixin, GuardedViewSet[Offer], ABC):
    """The three answers. Repeating one is harmless."""

    @abstractmethod
    def answer(self, give: Answer) -> Response: ...

    @previewable
    @post_action()
    def accept(self, request: Request, **address: str) -> Response:
        """Take the seat."""
        return self.answer(answers.accept_offer)

    @previewable
    @post_action()
    def decline(self, request: Request, **address: str) -> Response:
        """Give up the seat, which is offered to the next person at once."""
        return self.answer(answers.decline_offer)

    @previewable
    @post_action()
    def carry(self, request: Request, **address: str) -> Response:
        """Carry a seat over to the next national. One that cannot be gets 409 `cannot_carry`."""
        return self.answer(answers.carry_offer)


class OfferViewSet(AnsweringViewSet):
    """An offer. Its league's organisers and its final's managers can answer for the player."""

    queryset = OFFERS
    serializer_class = OfferSerializer

    def answer(self, give: Answer) -> Response:
        events = give(self._answerable(), actor=self.actor)
        return self.respond(self.get_object(), events=events)

    @extend_schema(request=None, responses={200: OfferLinkSerializer})
    @action(detail=True, methods=["get", "post"])
    def link(self, request: Request, pk: str) -> Response:
        """GET the player's link. POST replaces it, and the old one stops working."""
        offer = self._answerable()
        if request.method == "POST":
            answers.replace_link(offer, actor=self.actor)
        return self.respond(self.get_object(), OfferLinkSerializer)

    @extend_schema(request=None, responses={200: OfferSerializer})
    @action(detail=True, methods=["post", "delete"], url_path="check-in")
    def check_in(self, request: Request, pk: str) -> Response:
        """POST marks the player as arrived, which accepts the seat. DELETE unmarks them."""
        offer = self.get_object()
        require_manager(offer.final, self.actor)
        set_checked_in(offer, request.method == "POST", actor=self.actor)
        return self.respond(self.get_object())

    @previewable
    @post_action(OverridingSerializer)
    def restore(self, request: Request, pk: str) -> Response:
        """Take back a decline, carry-over or expiry, by the override `offer_closed`.

        The reply is the fresh offer. Anyone who has since been offered the seat keeps one too,
        unless the override also names `seat_held`.
        """
        offer = self.governed()
        events = overrides.restore_offer(offer, actor=self.actor, **self.validated())
        fresh = OFFERS.holding().get(final=offer.final_id, player=offer.player_id)
        return self.respond(fresh, events=events)

    @previewable
    @post_action(OverridingSerializer)
    def withdraw(self, request: Request, pk: str) -> Response:
        """Take the seat from its holder and pass it down, by the override `seat_held`."""
        offer = self.governed()
        events = overrides.withdraw_offer(offer, actor=self.actor, **self.validated())
        return self.respond(self.get_object(), events=events)

    def _answerable(self) -> Offer:
        offer = self.get_object()
        require_may_answer(offer, self.actor)
        return offer


class LinkedOfferViewSet(AnsweringViewSet):
    """The offer that a player's link is for. Its token is all the proof that is needed."""

    queryset = OFFERS
    serializer_class = LinkedOfferSerializer
    permission_classes = [HeadOfficeOverrides]
    lookup_url_kwarg = "token"

    def get_object(self) -> Offer:
        if offer := linked_offer(self.kwargs["token"]):
            return offer
        raise Http404

    def answer(self, give: Answer) -> Response:
        events = give(self.get_object(), actor=None)
        return self.respond(self.get_object(), events=events)


class SeatSerializer(serializers.Serializer[SeatRow]):
    id = serializers.CharField(source="seat.pk")
    final = serializers.CharField(source="seat.final_id", help_text="It changes when carried over.")
    state = serializers.ChoiceField(Seat.State.choices, source="seat.state")
    player = serializers.CharField(source="holder.pk", allow_null=True)
    name = serializers.CharField(source="holder.name", allow_null=True)
    offer = serializers.CharField(source="offer.pk", allow_null=True)
    league = serializers.CharField(source="league.pk", allow_null=True, help_text="Won there.")
    won_at = serializers.CharField(
        source="seat.won_at_id", allow_null=True, help_text="A regional."
    )
    story = serializers.CharField()
    effects = EffectsField()


class SeatSearchSerializer(serializers.Serializer[Any]):
    search = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="A player, or where it was won."
    )


class SeatForSerializer(OverridingSerializer):
    player = IdField(lambda context: Player.objects.all())


class FinalSeatViewSet(FinalScopedViewSet):
    serializer_class = SeatSerializer

    @extend_schema(parameters=[SeatSearchSerializer])
    def list(self, request: Request, pk: str) -> Response:
        """The final's seats, and those carried out of it, in their holders' name order."""
        seats = seats_of(self.get_object(), request.user, **self.validated(SeatSearchSerializer))
        return self.paginate(seats, transform=lambda page: seat_rows(page, request.user))

    @accepts(SeatForSerializer, responses=ok_or_created(SeatSerializer))
    @previewable
    def create(self, request: Request, pk: str) -> Response:
        """Give a player a seat on top of the rest, by the override `no_seat`."""
        final = self.governed()
        events = overrides.add_seat(final, actor=self.actor, **self.validated())
        return self.respond(_row(events[0].seat, request.user), new=True, events=events)


class SeatViewSet(GuardedViewSet[Any]):
    queryset = Seat.objects.select_related("final")
    serializer_class = SeatSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """One seat, with its story."""
        return self.respond(_row(self.get_object(), request.user))

    @previewable
    @post_action(SeatForSerializer)
    def give(self, request: Request, pk: str) -> Response:
        """Offer an empty seat to someone beyond its reach, by the override `out_of_reach`."""
        seat = self.governed()
        events = overrides.give_empty_seat(seat, actor=self.actor, **self.validated())
        return self.respond(_row(seat, request.user), events=events)


def _row(seat: Seat, reader: Reader) -> SeatRow:
    return seat_rows(seats_of(seat.final, reader).filter(pk=seat.pk), reader)[0]
