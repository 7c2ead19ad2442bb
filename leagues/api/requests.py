"""Requests for extensions and late corrections, and their answers."""

from functools import cached_property
from typing import Any

from django_filters import rest_framework as filters
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import PrivateViewSet
from leagues.api.results import ResultSerializer
from leagues.models import CorrectionRequest, ExtensionRequest, RequestState
from leagues.queries.games import requested_changes
from leagues.services import weeks
from leagues.services.corrections import answer_correction
from pubpoker.api.decorators import post_action
from pubpoker.api.fields import ReasonField
from pubpoker.api.filters import Filters, id_filter
from pubpoker.api.overrides import OverridingSerializer


class AskingSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(read_only=True)
    league = serializers.CharField(source="league.pk", read_only=True)
    league_name = serializers.CharField(source="league.name", read_only=True)
    reason = ReasonField()
    asked_by = serializers.CharField(read_only=True)
    asked_at = serializers.DateTimeField(read_only=True)
    state = serializers.ChoiceField(RequestState.choices, read_only=True)
    answer = serializers.CharField(read_only=True)
    answered_at = serializers.DateTimeField(read_only=True, allow_null=True)


class ExtensionSerializer(AskingSerializer):
    week = serializers.CharField(source="week_id", read_only=True)
    due_on = serializers.DateField(source="week.due_on", read_only=True)


class CorrectionSerializer(AskingSerializer):
    game = serializers.CharField(source="game_id")
    result = ResultSerializer(allow_null=True, help_text="Null asks to withdraw the game.")
    changes = serializers.SerializerMethodField()

    def get_changes(self, request: CorrectionRequest) -> list[str]:
        """What granting it would change. Empty once it has been answered."""
        return self._changes.get(request, [])

    @cached_property
    def _changes(self) -> dict[CorrectionRequest, list[str]]:
        requests: Any = self.parent.instance if self.parent else [self.instance]
        return dict(requested_changes(r for r in requests if r.state == RequestState.WAITING))


class AnswerSerializer(serializers.Serializer[Any]):
    answer = ReasonField(default="", allow_blank=True, help_text="A note for the organisers.")


class NewDeadlineSerializer(AnswerSerializer, OverridingSerializer):
    due_on = serializers.DateField(help_text="The last day on which a result is on time.")


class ExtensionFilters(Filters):
    league = id_filter("week__season__league")
    state = filters.ChoiceFilter(choices=RequestState.choices)


class CorrectionFilters(Filters):
    league = id_filter("game__season__league")
    game = id_filter("game")
    state = filters.ChoiceFilter(choices=RequestState.choices)


class ExtensionViewSet(PrivateViewSet[ExtensionRequest]):
    """Requests for more time, oldest first. `weeks/{id}/extension/` makes one."""

    queryset = ExtensionRequest.objects.select_related("week__season__league", "asked_by")
    serializer_class = ExtensionSerializer
    filterset_class = ExtensionFilters
    league_path = "week__season__league"

    @post_action(NewDeadlineSerializer)
    def grant(self, request: Request, pk: str) -> Response:
        """Set the week's new deadline, and publish any result that was held."""
        week = self.find(Power.GOVERN).week
        weeks.extend_deadline([week], actor=self.actor, **self.validated())
        return self.respond(self.get_object())

    @post_action(AnswerSerializer)
    def refuse(self, request: Request, pk: str) -> Response:
        """Turn it down. If the deadline has passed, the week is void."""
        week = self.find(Power.GOVERN).week
        weeks.refuse_extension([week], actor=self.actor, **self.validated())
        return self.respond(self.get_object())


class CorrectionViewSet(PrivateViewSet[CorrectionRequest]):
    """Corrections and withdrawals that were sent after the deadline, oldest first."""

    queryset = CorrectionRequest.objects.select_related("game__season__league", "asked_by")
    serializer_class = CorrectionSerializer
    filterset_class = CorrectionFilters
    league_path = "game__season__league"

    @post_action(AnswerSerializer)
    def grant(self, request: Request, pk: str) -> Response:
        """Make the change that was asked for."""
        return self._answer(grant=True)

    @post_action(AnswerSerializer)
    def refuse(self, request: Request, pk: str) -> Response:
        """Leave the game as it is."""
        return self._answer(grant=False)

    def _answer(self, *, grant: bool) -> Response:
        asked = self.find(Power.GOVERN)
        fields = self.validated()
        return self.respond(answer_correction(asked, actor=self.actor, grant=grant, **fields))
