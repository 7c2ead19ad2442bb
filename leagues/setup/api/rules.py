"""The calculator, and rescoring a season."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet, require
from leagues.api.results import PartSerializer
from leagues.api.seasons import SeasonSerializer
from leagues.models import Company, League, Season
from leagues.models.leagues import rule_book_choices
from leagues.queries.terms import joins_rounds
from leagues.services import league_admin
from leagues.services.movements import Movement
from leagues.setup import services
from leagues.setup.api.leagues import PUB_LIMITS, ParametersField
from leagues.setup.queries import (
    USUAL_PLAYERS,
    Calculation,
    Earning,
    calculate,
    pub_limits,
)
from leagues.sheets.limits import MAX_PLAYERS
from pubpoker.api.decorators import accepts
from pubpoker.api.fields import NumberField
from pubpoker.api.overrides import OverridingSerializer
from pubpoker.api.permissions import HeadOfficeOverrides
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ApiViewSet
from scoring import custom
from scoring.books import Book, open_book
from scoring.money import Money


class CalculatorQuerySerializer(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(rule_book_choices(), required=False)
    league = serializers.CharField(required=False, help_text="For its next season's numbers.")
    season = serializers.CharField(required=False)
    players = serializers.IntegerField(min_value=2, max_value=MAX_PLAYERS, default=USUAL_PLAYERS)

    def validate(self, query: dict[str, Any]) -> dict[str, Any]:
        if len(query.keys() & {"rules", "league", "season"}) != 1:
            raise serializers.ValidationError("Give one of rules, league and season.")
        return query


class TrialSerializer(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(
        rule_book_choices(), required=False, help_text="By default the league's, or `custom`."
    )
    league = serializers.CharField(required=False, help_text="One that the caller organises.")
    parameters = serializers.DictField(help_text="As a league's.")
    players = serializers.IntegerField(min_value=2, max_value=MAX_PLAYERS, default=USUAL_PLAYERS)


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
    notes = serializers.ListField(
        child=serializers.CharField(), source="book.notes", help_text="What may be a mistake."
    )
    pub_limits = serializers.SerializerMethodField(help_text=PUB_LIMITS)

    def get_pub_limits(self, calculation: Calculation) -> list[str]:
        return list(self.context.get("pub_limits", ()))


class CalculatorViewSet(ApiViewSet[Any]):
    """What each place earns under a rule book, or a league's or season's own numbers."""

    serializer_class = CalculationSerializer
    permission_classes = [IsAuthenticatedOrReadOnly, HeadOfficeOverrides]

    @extend_schema(parameters=[CalculatorQuerySerializer])
    def retrieve(self, request: Request) -> Response:
        query = self.validated(CalculatorQuerySerializer)
        league = None
        if "season" in query:
            season = get_object_or_404(Season, pk=query["season"])
            league, book = season.league, season.book
        elif "league" in query:
            league = get_object_or_404(League, pk=query["league"])
            book = league.book
        else:
            book = open_book(query["rules"])
        if league is None:
            return self._answer(book, query["players"], with_money=True)
        power = require(Power.READ, league, request)
        passed = pub_limits(league, book, query["players"]) if power.organises else []
        with_money = access.may_see_money(league, request.user)
        return self._answer(book, query["players"], with_money=with_money, pub_limits=passed)

    @accepts(TrialSerializer, responses={200: CalculationSerializer})
    @transaction.non_atomic_requests
    def create(self, request: Request) -> Response:
        """Try some `parameters`. They are refused as a league's would be, and nothing is saved."""
        trial = self.validated()
        league = League(rules=custom.SCHEME.key)
        if "league" in trial:
            league = get_object_or_404(League, pk=trial["league"])
            require(Power.ORGANISE, league, request)
        league.rules = trial.get("rules", league.rules)
        league.feeds_finals = joins_rounds(league, Company.current())
        book = league_admin.checked_book(league, trial["parameters"])
        passed = pub_limits(league, book, trial["players"])
        return self._answer(book, trial["players"], with_money=True, pub_limits=passed)

    def _answer(self, book: Book, players: int, *, with_money: bool, **context: Any) -> Response:
        calculation = calculate(book, players, with_money=with_money)
        has_money = with_money and book.money != Money()
        return self.respond(calculation, with_money=has_money, **context)


class RescoredTotalSerializer(serializers.Serializer[Movement]):
    player = serializers.CharField()
    name = serializers.CharField()
    rank_before = serializers.IntegerField(source="before.rank", allow_null=True)
    points_before = NumberField(source="before.points", allow_null=True)
    rank = serializers.IntegerField(source="after.rank", allow_null=True)
    points = NumberField(source="after.points", allow_null=True)


class RescoringSerializer(serializers.Serializer[services.Rescoring]):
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
        return self.respond(services.preview_rescoring(self.find(Power.GOVERN)))

    @accepts(RescoreSerializer, responses={200: SeasonSerializer})
    def create(self, request: Request, pk: str) -> Response:
        """Give it those numbers. With games, that needs the override `rules_fixed`."""
        season = self.find(Power.GOVERN)
        season = services.rescore_season(season, actor=self.actor, **self.validated())
        return self.respond(season, SeasonSerializer)
