"""The calculator, and rescoring a season under its league's new numbers."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet, require
from leagues.api.results import PartSerializer
from leagues.api.seasons import SeasonSerializer
from leagues.models import League, Season
from leagues.models.leagues import rule_book_choices
from leagues.services.movements import Movement
from leagues.setup.api.leagues import ParametersField
from leagues.setup.queries.calculator import USUAL_PLAYERS, Calculation, Earning, calculate
from leagues.setup.services import schemes as parameters
from leagues.sheets.limits import MAX_PLAYERS
from pubpoker.api.decorators import accepts
from pubpoker.api.fields import NumberField
from pubpoker.api.overrides import OverridingSerializer
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ApiViewSet
from scoring.books import open_book


class CalculatorQuerySerializer(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(rule_book_choices(), required=False)
    league = serializers.CharField(required=False, help_text="For its next season's numbers.")
    season = serializers.CharField(required=False)
    players = serializers.IntegerField(min_value=2, max_value=MAX_PLAYERS, default=USUAL_PLAYERS)

    def validate(self, query: dict[str, Any]) -> dict[str, Any]:
        if len(query.keys() & {"rules", "league", "season"}) != 1:
            raise serializers.ValidationError("Give one of rules, league and season.")
        return query


class EarningSerializer(serializers.Serializer[Earning]):
    place = serializers.IntegerField()
    points = NumberField(source="score.points")
    parts = PartSerializer(source="score.parts", many=True)


class CalculationSerializer(DerivedSerializer[Calculation]):
    exclude = ["book"]
    rules = serializers.CharField(source="book.scheme.key")
    description = serializers.ListField(child=serializers.CharField(), source="book.describe")
    parameters = ParametersField()
    places = EarningSerializer(many=True)
    bounty = NumberField(allow_null=True, help_text="What one is worth while all are equal.")


class CalculatorViewSet(ApiViewSet[Any]):
    """What each place earns under a rule book, or a league's or season's own numbers."""

    serializer_class = CalculationSerializer

    @extend_schema(parameters=[CalculatorQuerySerializer])
    def retrieve(self, request: Request) -> Response:
        query = self.validated(CalculatorQuerySerializer)
        if "season" in query:
            season = get_object_or_404(Season, pk=query["season"])
            require(Power.READ, season.league, request)
            book = season.book
        elif "league" in query:
            league = get_object_or_404(League, pk=query["league"])
            require(Power.READ, league, request)
            book = league.book
        else:
            book = open_book(query["rules"])
        return self.respond(calculate(book, query["players"]))


class RescoredTotalSerializer(serializers.Serializer[Movement]):
    player = serializers.CharField()
    name = serializers.CharField()
    rank_before = serializers.IntegerField(source="before.rank", allow_null=True)
    points_before = NumberField(source="before.points", allow_null=True)
    rank = serializers.IntegerField(source="after.rank", allow_null=True)
    points = NumberField(source="after.points", allow_null=True)


class RescoringSerializer(serializers.Serializer[parameters.Rescoring]):
    parameters = ParametersField(help_text="The numbers that the season would have.")
    movements = RescoredTotalSerializer(many=True)
    needs_override = serializers.BooleanField()
    revision = serializers.IntegerField(source="season.revision")


class RescoreSerializer(OverridingSerializer):
    revision = serializers.IntegerField(
        required=False, help_text="The preview's, to be refused if anything has changed since."
    )


class RescoreViewSet(LeagueScopedViewSet[Any]):
    queryset = Season.objects.select_related("league")
    serializer_class = RescoringSerializer
    permission_classes = [IsAuthenticated]

    def retrieve(self, request: Request, pk: str) -> Response:
        """Whose totals would move if the season took its league's numbers."""
        return self.respond(parameters.preview_rescoring(self.find(Power.GOVERN)))

    @accepts(RescoreSerializer, responses={200: SeasonSerializer})
    def create(self, request: Request, pk: str) -> Response:
        """Give it those numbers. With games, that needs the override `rules_fixed`."""
        season = self.find(Power.GOVERN)
        season = parameters.rescore_season(season, actor=self.actor, **self.validated())
        return self.respond(season, SeasonSerializer)
