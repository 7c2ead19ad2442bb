"""A season's own final: its plan, its award, its result and its live game."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from finals.access import require_reader
from finals.api.awards import QualifyViewSet
from finals.api.base import FinalScopedViewSet, OptionalFields, previewable
from finals.api.finals import FinalSerializer
from finals.api.results import OrderSerializer, ResultViewSet, TitleResultSerializer
from finals.live import FinalAdapter, adapter_for
from finals.models import Final
from finals.queries.awards import AwardPlan, plan_award
from finals.queries.season_finals import prizes_of, stacks_at
from finals.services import season_finals
from finals.services.locking import FINALS
from finals.services.qualifying import award_seats
from finals.services.results import enter_title_result
from leagues.access import Power, shows_money
from leagues.api.base import require
from leagues.api.seasons import QualifyingRuleSerializer
from leagues.live.api.views import HostedViewSet
from leagues.models import Season
from pubpoker.api.decorators import accepts
from pubpoker.api.fields import NumberField
from pubpoker.api.overrides import OverridingSerializer


class QualifyingChangeSerializer(OptionalFields, QualifyingRuleSerializer):
    optional = ("places", "percent", "at_most", "min_games")


class SeasonFinalPlanSerializer(OptionalFields, FinalSerializer):
    optional = ("name",)

    qualifying = QualifyingChangeSerializer(required=False)
    stack_formula = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=500,
        help_text="Of `points`, `rank` and `played`. Without one, the stacks are equal.",
    )
    payouts = serializers.ListField(
        child=NumberField(),
        required=False,
        max_length=season_finals.MAX_PAID_PLACES,
        help_text="Percentages of the season pot, winner first.",
    )


class EarnedStackSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    rank = serializers.IntegerField(source="record.rank")
    chips = serializers.IntegerField(
        allow_null=True, help_text="Null if the formula fails for them."
    )


class SeasonFinalSerializer(FinalSerializer):
    season = serializers.CharField(source="season_id")
    qualifying = QualifyingRuleSerializer(source="season.qualifying_rule")
    awarded = serializers.BooleanField(source="season.seats_awarded")
    waiting = serializers.SerializerMethodField()
    stack_formula = serializers.CharField(allow_blank=True)
    stacks = serializers.SerializerMethodField()
    payouts = serializers.ListField(child=serializers.FloatField())
    prizes_pence = serializers.SerializerMethodField()

    def get_waiting(self, final: Final) -> list[str]:
        """Why its seats cannot be awarded yet: `weeks_open`, `too_few_games` or `tie`."""
        plan: AwardPlan = plan_award([final])
        return [code for each in plan.waiting for code in each.waiting]

    @extend_schema_field(EarnedStackSerializer(many=True))
    def get_stacks(self, final: Final) -> Any:
        """Of its holders and reserves, until it is played."""
        return EarnedStackSerializer(stacks_at(final), many=True).data

    def get_prizes_pence(self, final: Final) -> list[int] | None:
        """Winner first. Null for a reader who may not see the league's money."""
        is_shown = final.season and shows_money(final.season, self.context["request"])
        return prizes_of(final) if is_shown else None


class SeasonFinalViewSet(FinalScopedViewSet):
    kind = Final.Kind.SEASON
    serializer_class = SeasonFinalSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """The season's own final. 404 if it has none."""
        return self.respond(self.get_object())

    @accepts(SeasonFinalPlanSerializer, responses={201: SeasonFinalSerializer})
    @previewable
    def create(self, request: Request, pk: str) -> Response:
        """Plan it. A league that feeds the regionals gets 409 `feeds_finals`."""
        season = get_object_or_404(Season, pk=pk)
        require(Power.ORGANISE, season.league, request)
        season_finals.plan_season_final(season, actor=self.actor, **self.validated())
        return self.respond(self.get_object(), new=True)

    @accepts(SeasonFinalPlanSerializer)
    @previewable
    def partial_update(self, request: Request, pk: str) -> Response:
        """The award fixes `qualifying`, and the result fixes `stack_formula` and `payouts`."""
        season_finals.change_season_final(self.governed(), actor=self.actor, **self.validated())
        return self.respond(self.get_object())

    def destroy(self, request: Request, pk: str) -> None:
        """Delete it and its seats, while it has no result and no live game."""
        season_finals.delete_final(self.governed(), actor=self.actor)


class SeasonQualifyViewSet(QualifyViewSet):
    @accepts(OverridingSerializer, responses={200: SeasonFinalSerializer})
    @previewable
    def create(self, request: Request, pk: str) -> Response:
        """Offer the seats, unless `waiting` says why not. It can be repeated."""
        award_seats([self.managed_final()], actor=self.actor, **self.validated())
        return self.respond(self.get_object(), SeasonFinalSerializer)


class SeasonResultViewSet(ResultViewSet):
    serializer_class = TitleResultSerializer

    @accepts(OrderSerializer)
    @previewable
    def update(self, request: Request, pk: str) -> Response:
        """Enter or correct the finishing order, at least as far as the prizes go."""
        final = self.managed_final()
        return self.respond_with(enter_title_result(final, actor=self.actor, **self.validated()))


class SeasonFinalTournamentViewSet(HostedViewSet):
    def competition(self) -> FinalAdapter:
        final = get_object_or_404(FINALS, season=self.kwargs["pk"])
        require_reader(final, self.request.user)
        return adapter_for(final)
