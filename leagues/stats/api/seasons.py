"""A season's form, race, knockouts and what-ifs."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.models import Season
from leagues.queries.tables import RecentResult, SeasonPage, TableRow
from leagues.sheets.limits import MAX_PLAYERS
from leagues.stats.queries.charts import (
    KnockoutRecord,
    PlayerSeries,
    PointsHistory,
    knockout_records,
    points_history,
)
from leagues.stats.queries.what_if import WhatIfRow, assumes_no, table_after
from pubpoker.api.decorators import accepts
from pubpoker.api.fields import NumberField
from pubpoker.api.serializers import DerivedSerializer


class ShowingSerializer(serializers.Serializer[RecentResult]):
    played = serializers.BooleanField()
    place = serializers.IntegerField(allow_null=True)


class RecentFormSerializer(serializers.Serializer[TableRow]):
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    rank = serializers.IntegerField(source="standing.rank")
    previous_rank = serializers.IntegerField(
        source="standing.previous_rank", allow_null=True, help_text="Before the latest date."
    )
    form = ShowingSerializer(many=True, help_text="The season's last five games, oldest first.")


class RunnerSerializer(DerivedSerializer[PlayerSeries]):
    name = serializers.CharField(source="player.name")
    points = serializers.ListField(child=NumberField(), help_text="Their total after each date.")
    bounties = serializers.ListField(
        child=NumberField(), allow_null=True, help_text="After each date, if the book has them."
    )


class RaceSerializer(serializers.Serializer[PointsHistory]):
    dates = serializers.ListField(child=serializers.DateField())
    players = RunnerSerializer(source="series", many=True)


class HunterSerializer(DerivedSerializer[KnockoutRecord]):
    knockouts = serializers.IntegerField(help_text="With those of unnamed players.")
    total = NumberField(help_text="With those that were given as counts, which can be halves.")


class GuessSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=50)
    place = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS)


class WhatIfSerializer(serializers.Serializer[Any]):
    players = serializers.IntegerField(min_value=2, max_value=MAX_PLAYERS, help_text="The field.")
    placings = serializers.ListField(
        child=GuessSerializer(),
        allow_empty=False,
        max_length=MAX_PLAYERS,
        help_text="Places that are left out go to nobody in the table.",
    )

    def validate_placings(self, placings: list[dict[str, Any]]) -> dict[str, int]:
        places = {each["player"]: each["place"] for each in placings}
        if len(places) < len(placings):
            raise serializers.ValidationError("A player is listed twice.", "listed_twice")
        return places


class ImaginedRowSerializer(serializers.Serializer[WhatIfRow]):
    rank = serializers.IntegerField(source="standing.rank")
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    points = NumberField(source="standing.points")
    ranked_on = NumberField(
        source="standing.ranked_on",
        allow_null=True,
        help_text="An average or wins, if that decides.",
    )
    tie_note = serializers.CharField(source="standing.tie_note")
    gain = NumberField(help_text="Points.")
    climb = serializers.IntegerField(allow_null=True, help_text="Null if they are new to it.")
    qualifying = serializers.BooleanField(source="is_qualifying", help_text="For a regional.")


class ImaginedTableSerializer(serializers.Serializer[Any]):
    standings = ImaginedRowSerializer(many=True)
    assumes_no = serializers.ListField(
        child=serializers.CharField(), help_text="What a real game can have, and this one lacks."
    )


class SeasonStatsViewSet(LeagueScopedViewSet[Any]):
    queryset = Season.objects.select_related("league")
    permission_classes = [AllowAny]

    @extend_schema(responses=RecentFormSerializer(many=True))
    def form(self, request: Request, pk: str) -> Response:
        """Each player's movement and latest finishes, in the table's order."""
        return self.paginate(SeasonPage(self.find(Power.READ)).rows, RecentFormSerializer)

    @extend_schema(responses=RaceSerializer)
    def points(self, request: Request, pk: str) -> Response:
        """Each player's total, and bounty, after each date with a ranked game."""
        season = self.find(Power.READ)
        history = points_history(season, with_money=access.shows_money(season, request))
        return self.respond(history, RaceSerializer)

    @extend_schema(responses=HunterSerializer(many=True))
    def knockouts(self, request: Request, pk: str) -> Response:
        """Who has knocked out whom in ranked games, the most first."""
        return self.paginate(knockout_records(self.find(Power.READ)), HunterSerializer)

    @accepts(WhatIfSerializer, responses=ImaginedTableSerializer)
    @transaction.non_atomic_requests
    def what_if(self, request: Request, pk: str) -> Response:
        """The table after one more game, from its finishing order alone. It stores nothing."""
        season, guess = self.find(Power.READ), self.validated()
        after = table_after(season, guess["placings"], guess["players"])
        imagined = {"standings": after, "assumes_no": assumes_no(season)}
        return self.respond(imagined, ImaginedTableSerializer)
