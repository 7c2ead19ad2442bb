"""The results of regionals, nationals and the table on a trip, and their downloads."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from finals.access import require_manager
from finals.api.base import EffectsField, FinalScopedViewSet, GuardedViewSet, previewable
from finals.models import Final
from finals.queries import exports
from finals.rules.qualifying import AwardKind
from finals.rules.trip import Stack
from finals.services.locking import FINALS
from finals.services.regional_results import enter_order
from finals.services.results import MAX_CHIPS, ResultOutcome, enter_stacks, enter_title_result
from finals.services.withdrawals import withdraw_result
from pubpoker.api.decorators import accepts
from pubpoker.api.downloads import FileTypeSerializer, IgnoreAcceptHeader, table_download
from pubpoker.api.fields import MAX_IDS, ReasonField, WarningsField
from pubpoker.api.overrides import OverridingSerializer

MAX_ORDER = 10 * MAX_IDS


class CorrectingSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        default=None, allow_null=True, help_text="For a correction: the version that you read."
    )
    reason = ReasonField(default="", allow_blank=True, help_text="For a correction. Never public.")


class OrderSerializer(CorrectingSerializer):
    order = serializers.ListField(
        child=serializers.CharField(max_length=50),
        max_length=MAX_ORDER,
        help_text="Players, winner first.",
    )


class RegionalOrderSerializer(OrderSerializer, OverridingSerializer):
    complete = serializers.BooleanField(
        default=False, help_text="It lists everyone who played, and does not stop with the prizes."
    )


class StackSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="player_id", max_length=50)
    name = serializers.CharField(source="player.name", read_only=True)
    chips = serializers.IntegerField(
        min_value=0, max_value=MAX_CHIPS, help_text="0 wins the trip, with no seat."
    )


class NationalEntrySerializer(OrderSerializer):
    order = serializers.ListField(
        child=serializers.CharField(max_length=50),
        max_length=MAX_ORDER,
        required=False,
        help_text="Without a trip: players, winner first.",
    )
    stacks = serializers.ListField(
        child=StackSerializer(), max_length=MAX_IDS, required=False, help_text="With a trip."
    )
    chips_in_play = serializers.IntegerField(
        min_value=1,
        max_value=MAX_CHIPS,
        default=None,
        allow_null=True,
        help_text="To check the stacks against.",
    )

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if "order" in sent and "stacks" in sent:
            raise serializers.ValidationError("Give one of order and stacks.")
        return sent


class TakingBackSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="The version that you read.")
    reason = ReasonField(help_text="Never public.")


class FinalResultSerializer(serializers.Serializer[Final]):
    version = serializers.IntegerField(help_text="0 while there is no result.")
    warnings = WarningsField()
    effects = EffectsField()


class OrderResultSerializer(FinalResultSerializer):
    order = serializers.SerializerMethodField()

    def get_order(self, final: Final) -> list[str]:
        return [each.player_id for each in final.finishers.all()]


class TitleResultSerializer(OrderResultSerializer):
    champion = serializers.SerializerMethodField()

    def get_champion(self, final: Final) -> str | None:
        """The winner's name, at a final that leads to no other."""
        winner = final.finishers.first() if final.names_champion else None
        return winner.player.name if winner else None


class AwardSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="player_id")
    name = serializers.CharField(source="player.name")
    place = serializers.IntegerField()
    kind = serializers.ChoiceField([each.value for each in AwardKind])
    label = serializers.CharField()  # type: ignore[assignment]


class RegionalResultSerializer(OrderResultSerializer):
    complete = serializers.BooleanField(source="order_complete")
    needs_review = serializers.BooleanField(help_text="A correction would move seats.")
    awards = serializers.SerializerMethodField()

    @extend_schema_field(AwardSerializer(many=True))
    def get_awards(self, regional: Final) -> Any:
        return AwardSerializer(regional.awards.select_related("player"), many=True).data


class NationalResultSerializer(TitleResultSerializer):
    stacks = serializers.SerializerMethodField()
    chips_in_play = serializers.IntegerField(allow_null=True)

    @extend_schema_field(StackSerializer(many=True))
    def get_stacks(self, national: Final) -> Any:
        left = national.finishers.exclude(chips=None).select_related("player")
        return StackSerializer(left, many=True).data


class ResultViewSet(FinalScopedViewSet):
    def retrieve(self, request: Request, pk: str) -> Response:
        """The result as it stands."""
        return self.respond(self.get_object())

    @accepts(TakingBackSerializer)
    @previewable
    def withdraw(self, request: Request, pk: str) -> Response:
        """Take the result back. `warnings` says what follows beyond the seats."""
        final = self.governed()
        sent = self.validated()
        return self.respond_with(withdraw_result(final, actor=self.actor, **sent))

    def respond_with(self, outcome: ResultOutcome) -> Response:
        return self.respond(outcome.final, warnings=outcome.warnings, events=outcome.events)


class RegionalResultViewSet(ResultViewSet):
    serializer_class = RegionalResultSerializer

    @accepts(RegionalOrderSerializer)
    @previewable
    def update(self, request: Request, pk: str) -> Response:
        """Enter or correct the finishing order. The seats and prizes follow from it.

        A correction that would move a seat moves none until it is reviewed, under `changes/`.
        """
        regional = self.managed_final()
        sent = self.validated()
        return self.respond_with(enter_order(regional, actor=self.actor, **sent))


class NationalResultViewSet(ResultViewSet):
    kind = Final.Kind.NATIONAL
    serializer_class = NationalResultSerializer

    @accepts(NationalEntrySerializer)
    @previewable
    def update(self, request: Request, pk: str) -> Response:
        """Enter or correct the stacks of those who won the trip or, without one, the order."""
        national = self.managed_final()
        sent = self.validated()
        if "order" in sent or not ("stacks" in sent or national.feeds_trip):
            del sent["chips_in_play"]
            order = sent.pop("order", [])
            return self.respond_with(enter_title_result(national, order, actor=self.actor, **sent))
        stacks = [Stack(each["player_id"], each["chips"]) for each in sent.pop("stacks", [])]
        return self.respond_with(enter_stacks(national, stacks, actor=self.actor, **sent))


class TripResultViewSet(ResultViewSet):
    serializer_class = TitleResultSerializer

    def get_object(self) -> Final:
        final = get_object_or_404(FINALS, kind=Final.Kind.TRIP, championship=self.kwargs["pk"])
        self.check_object_permissions(self.request, final)
        return final

    @accepts(OrderSerializer)
    @previewable
    def update(self, request: Request, pk: str) -> Response:
        """Enter or correct the finishing order on the trip, which closes the championship."""
        final = self.managed_final()
        sent = self.validated()
        return self.respond_with(enter_title_result(final, actor=self.actor, **sent))


class FinalTableSerializer(serializers.Serializer[Any]):
    table = serializers.ChoiceField(list(exports.TABLES), default="field")


class FinalExportViewSet(GuardedViewSet[Final]):
    queryset = Final.objects.select_related("championship")
    content_negotiation_class = IgnoreAcceptHeader

    @extend_schema(parameters=[FinalTableSerializer])
    @table_download
    def retrieve(self, request: Request, pk: str) -> HttpResponse:
        """Any final's field or result or, for its managers, its door list."""
        final, table = self.get_object(), self.validated(FinalTableSerializer)["table"]
        if table == exports.DOOR:
            if not request.user.is_authenticated:
                raise NotAuthenticated
            require_manager(final, request.user)
        filetype = self.validated(FileTypeSerializer)["type"]
        return exports.final_file(final, table, request.user, filetype)
