"""Asking before a player is put on the roster of a league that feeds no finals."""

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.identity.queries.roster_requests import open_to
from leagues.identity.services.roster_requests import (
    State,
    answer_request,
    ask_for_player,
    withdraw_request,
)
from leagues.models import Player, RosterRequest
from leagues.queries.players import players_or_duplicates
from pubpoker.api.decorators import post_action
from pubpoker.api.fields import IdField
from pubpoker.api.filters import Filters, id_filter
from pubpoker.api.permissions import HeadOfficeOverrides
from pubpoker.api.views import ListRetrieveViewSet


class RosterRequestSerializer(serializers.Serializer[RosterRequest]):
    id = serializers.CharField(read_only=True)
    league = serializers.CharField(source="league_id", read_only=True, help_text="Which asks.")
    league_name = serializers.CharField(source="league.name", read_only=True)
    player = IdField(lambda context: players_or_duplicates(context["request"].user))
    name = serializers.CharField(source="player.name", read_only=True)
    state = serializers.CharField(read_only=True, help_text=f"One of {', '.join(State.values)}.")
    asked_at = serializers.DateTimeField(read_only=True)

    def validate_player(self, player: Player) -> Player:
        return player.merged_into or player


class RosterRequestFilters(Filters):
    league = id_filter("league")
    player = id_filter("player")
    state = filters.ChoiceFilter(choices=State.choices)


class LeagueRosterRequestViewSet(LeagueScopedViewSet[RosterRequest]):
    serializer_class = RosterRequestSerializer

    @extend_schema(responses={200: RosterRequestSerializer, 202: RosterRequestSerializer})
    def create(self, request: Request, pk: str) -> Response:
        """Ask for a player. 202 while it waits, and 200 if they are on the roster."""
        league = self.find_league(Power.ORGANISE)
        asked = ask_for_player(league, self.validated()["player"], actor=self.actor)
        return self.respond(asked, waiting=asked.state == State.WAITING)


class RosterRequestViewSet(ListRetrieveViewSet[RosterRequest]):
    """Requests that the caller's leagues have made, and those that the caller can answer."""

    queryset = RosterRequest.objects.none()
    serializer_class = RosterRequestSerializer
    filterset_class = RosterRequestFilters
    permission_classes = [IsAuthenticated, HeadOfficeOverrides]

    def get_queryset(self) -> QuerySet[RosterRequest]:
        return open_to(self.actor) if self.request.user.is_authenticated else self.queryset

    @post_action()
    def agree(self, request: Request, pk: str) -> Response:
        """The player or their home league puts them on that roster."""
        return self.respond(answer_request(self.get_object(), agree=True, actor=self.actor))

    @post_action()
    def refuse(self, request: Request, pk: str) -> Response:
        """That league cannot then ask for the player again."""
        return self.respond(answer_request(self.get_object(), agree=False, actor=self.actor))

    @post_action()
    def withdraw(self, request: Request, pk: str) -> Response:
        """The league that asked takes it back."""
        return self.respond(withdraw_request(self.get_object(), actor=self.actor))
