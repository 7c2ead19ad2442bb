"""Players, and their own games."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.access import Power
from leagues.api.base import listable_leagues, require
from leagues.api.results import PartSerializer
from leagues.models import Placing, Player, RosterEntry
from leagues.models.players import PRIVATE_DETAILS
from leagues.queries.players import SeasonRecord, current_id, record
from leagues.services.roster import change_player, name_clashes
from pubpoker.api.decorators import list_action
from pubpoker.api.fields import NumberField, PageField, WarningsField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.views import ListRetrieveViewSet


class PlayerSerializer(serializers.ModelSerializer[Player]):
    """`born_on`, `email` and `phone` are there only for them, their home league and head office."""

    url = PageField()

    class Meta:
        model = Player
        fields = ["id", "name", "url", *PRIVATE_DETAILS]

    def to_representation(self, instance: Player) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if self._owns_details(instance):
            return shown
        return {name: value for name, value in shown.items() if name not in PRIVATE_DETAILS}

    @cached_property
    def _owns_details(self) -> Callable[[Player], bool]:
        return access.details_check(self.context["request"].user)


class ChangedPlayerSerializer(PlayerSerializer):
    warnings = WarningsField()

    class Meta(PlayerSerializer.Meta):
        fields = [*PlayerSerializer.Meta.fields, "warnings"]


class OwnGameSerializer(serializers.Serializer[Placing]):
    game = serializers.CharField(source="game_id")
    played_on = serializers.DateField(source="game.played_on")
    place = serializers.IntegerField(allow_null=True)
    players = serializers.IntegerField(help_text="The size of the field.")
    ranked = serializers.BooleanField(source="game.ranked")
    points = NumberField()
    parts = PartSerializer(many=True)
    dropped = serializers.BooleanField(help_text="Not among the player's best games.")


class SeasonRecordSerializer(serializers.Serializer[SeasonRecord]):
    season = serializers.CharField(source="standing.season_id")
    league = serializers.CharField(source="standing.season.league_id")
    rank = serializers.IntegerField(source="standing.rank")
    points = NumberField(source="standing.points")
    played = serializers.IntegerField(source="standing.played")
    games = OwnGameSerializer(source="placings", many=True)


class PlayerFilters(Filters):
    league = id_filter("roster_entries__league")
    search = search_filter("name")


class PlayerViewSet(ListRetrieveViewSet[Player]):
    """People who play. They are added through a league's roster.

    The id of a player who was merged into another stands for that other.
    """

    queryset = Player.objects.all()
    serializer_class = PlayerSerializer
    filterset_class = PlayerFilters

    def get_queryset(self) -> QuerySet[Player]:
        entries = RosterEntry.objects.filter(league__in=listable_leagues(self.request))
        entries = entries.filter(access.found_by_search(self.request.user))
        return Player.objects.filter(pk__in=entries.values("player"))

    def get_object(self) -> Player:
        players = access.players_open_to(self.request.user)
        return get_object_or_404(players, pk=current_id(self.kwargs["pk"]))

    @extend_schema(responses=ChangedPlayerSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """They, their home league or head office change a player's name or private details."""
        player = self.get_object()
        if not access.owns_details(player, request.user):
            raise PermissionDenied("Only this player's home league can change their details.")
        if not access.is_player(player, request.user):
            require(Power.ORGANISE, player.home_league, request)
        sent = self.validated()
        clashes = name_clashes(player, sent.get("name", player.name), self.actor)
        # As when adding a player, a namesake is allowed. A player may not make themselves one.
        organises = access.power_over(player.home_league, request.user).organises
        player = change_player(player, actor=self.actor, someone_else=organises, **sent)
        return self.respond(player, ChangedPlayerSerializer, warnings=clashes)

    @list_action(SeasonRecordSerializer, OpenApiParameter("league", description="An id."))
    def seasons(self, request: Request, pk: str) -> Response:
        """The player's seasons, newest first, each with their games."""
        seasons = record(self.get_object(), listable_leagues(request))
        return self.paginate(seasons)
