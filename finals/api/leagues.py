"""A league's side of the finals: its players' prospects, and then its qualifiers."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from finals.queries.league_seats import (
    LeagueAtFinal,
    QualifierRow,
    qualifiers_by_final,
    qualifying_line,
)
from finals.queries.prospects import Prospect, prospects_of
from finals.rules.prospects import Verdict
from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.models import League, Season
from leagues.queries.tables import SeasonPage
from leagues.sheets.limits import MAX_PLAYERS
from pubpoker.api.fields import NumberField


class NextFieldSerializer(serializers.Serializer[Any]):
    players = serializers.IntegerField(
        min_value=2,
        max_value=MAX_PLAYERS,
        default=None,
        help_text="In the next game. By default, the average of the last five.",
    )


class ProspectSerializer(serializers.Serializer[Prospect]):
    player = serializers.CharField(source="row.player.pk")
    name = serializers.CharField(source="row.player.name")
    rank = serializers.IntegerField(source="row.standing.rank")
    points = NumberField(source="row.standing.points")
    verdict = serializers.ChoiceField([each.value for each in Verdict])
    finish_needed = serializers.IntegerField(
        source="advice.finish_needed",
        allow_null=True,
        help_text="The lowest in the next game that takes them into the places, or keeps them in.",
    )
    advice = serializers.CharField(help_text="The same in words.")


class AssumptionSerializer(serializers.Serializer[Any]):
    places = serializers.IntegerField(source="remaining.places")
    most_places = serializers.IntegerField(help_text="More than `places` if newcomers can add any.")
    last_reserve = serializers.IntegerField(source="remaining.last_reserve")
    games_left = serializers.IntegerField(source="remaining.games", help_text="At most.")
    largest_field = serializers.IntegerField(help_text="The verdicts hold up to this many.")
    largest_bonus = NumberField(source="extremes.bonus", help_text="They hold up to this, too.")
    largest_penalty = NumberField(source="extremes.penalty")
    largest_weight = NumberField(source="extremes.weight")
    next_field = serializers.IntegerField(source="players", help_text="What the advice assumes.")


class SeatOutlookSerializer(serializers.Serializer[Any]):
    assumes = AssumptionSerializer(
        allow_null=True, help_text="Null unless the season has seats that are yet to be awarded."
    )
    players = ProspectSerializer(many=True, help_text="In the table's order. Empty likewise.")


class ProspectViewSet(LeagueScopedViewSet[Any]):
    queryset = Season.objects.select_related("league")
    serializer_class = SeatOutlookSerializer

    @extend_schema(parameters=[NextFieldSerializer])
    def retrieve(self, request: Request, pk: str) -> Response:
        """Who is certain, qualifying, a reserve, chasing, out of reach or unavailable."""
        season = self.find(Power.READ)
        table, line = SeasonPage(season), qualifying_line(season)
        prospects = prospects_of(table, line, **self.validated(NextFieldSerializer))
        players = list(map(prospects.prospect_of, prospects.verdicts)) if prospects else []
        return self.respond({"assumes": prospects, "players": players})


class CandidateSerializer(serializers.Serializer[QualifierRow]):
    """`email` and `phone` are there only for their home league and head office."""

    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    rank = serializers.IntegerField(allow_null=True)
    offer = serializers.CharField(
        source="offer.pk", allow_null=True, help_text="A reserve has none."
    )
    standing = serializers.CharField(source="status", help_text="Such as “Yet to answer”.")
    link = serializers.CharField(allow_blank=True, help_text="To pass on, while they can answer.")
    email = serializers.CharField(source="player.email", required=False)
    phone = serializers.CharField(source="player.phone", required=False)

    def to_representation(self, instance: QualifierRow) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if not instance.reachable:
            del shown["email"], shown["phone"]
        return shown


class PartySerializer(serializers.Serializer[LeagueAtFinal]):
    final = serializers.CharField(source="final.pk")
    final_name = serializers.CharField(source="final.name")
    held_on = serializers.DateField(source="final.held_on")
    season = serializers.CharField(source="season.pk", allow_null=True)
    players = CandidateSerializer(source="candidates", many=True)


class QualifierViewSet(LeagueScopedViewSet[Any]):
    queryset = League.objects.all()
    serializer_class = PartySerializer
    permission_classes = [IsAuthenticated]

    def list(self, request: Request, pk: str) -> Response:
        """The league's players at each final: those to come, soonest first, then those played."""
        return self.paginate(qualifiers_by_final(self.find(Power.ORGANISE), request.user))
