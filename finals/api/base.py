"""The viewsets and fields that the finals' routes share."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, wraps
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from finals.access import require_governor, require_manager, require_reader
from finals.models import Final, SeatEvent
from finals.queries.seats import describe_events
from finals.rules.seats import Step
from finals.services.locking import FINALS
from leagues.access import listed_for
from leagues.models import Player, Season
from pubpoker.api.fields import IdsField
from pubpoker.api.overrides import sends_override
from pubpoker.api.permissions import HeadOfficeOverrides
from pubpoker.api.views import ApiViewSet
from pubpoker.shared.dry_run import dry_run

M = TypeVar("M", bound=Model)
Handler = Callable[..., Response]


class FinalsViewSet(ApiViewSet[M]):
    permission_classes: Any = [IsAuthenticatedOrReadOnly, HeadOfficeOverrides]

    def managed_final(self: "FinalsViewSet[Final]") -> Final:
        final = self.get_object()
        require_manager(final, self.actor)
        return final


class GuardedViewSet(FinalsViewSet[M]):
    """For a final, or a row that has one. It says who may read that, and who may override."""

    permission_classes: Any = [IsAuthenticatedOrReadOnly]

    def check_object_permissions(self, request: Request, obj: Any) -> None:
        final = obj if isinstance(obj, Final) else obj.final
        if not require_reader(final, request.user).governs and sends_override(request):
            raise PermissionDenied(HeadOfficeOverrides.message)

    def governed(self) -> M:
        row: Any = self.get_object()
        require_governor(row if isinstance(row, Final) else row.final, self.actor)
        found: M = row
        return found


class FinalScopedViewSet(GuardedViewSet[Any]):
    """Routes below one final's address. That of a season's own has the season's id."""

    kind = Final.Kind.REGIONAL

    def get_object(self) -> Final:
        key = "season" if self.kind == Final.Kind.SEASON else "pk"
        final = get_object_or_404(FINALS, kind=self.kind, **{key: self.kwargs["pk"]})
        self.check_object_permissions(self.request, final)
        return final


class OptionalFields(serializers.Serializer[Any]):
    """For a request that may leave out fields that every reply has."""

    optional: Sequence[str]

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        fields = super().get_fields()
        for name in self.optional:
            fields[name].required = False
        return fields


class PreviewSerializer(serializers.Serializer[Any]):
    preview = serializers.BooleanField(
        default=False, help_text="Answer with what would follow, and change nothing."
    )


def previewable(handler: Handler) -> Handler:
    @extend_schema(parameters=[PreviewSerializer])
    @wraps(handler)
    def handle(view: ApiViewSet[Any], request: Request, **arguments: str) -> Response:
        # As a plain dict, so that an empty `?preview=` is an error and not a real write.
        query = PreviewSerializer(data=request.query_params.dict())
        query.is_valid(raise_exception=True)
        if not query.validated_data["preview"]:
            return handler(view, request, **arguments)
        response = dry_run(lambda: handler(view, request, **arguments))
        response.status_code = status.HTTP_200_OK
        return response

    return handle


def all_nationals(context: Mapping[str, Any]) -> QuerySet[Final]:
    return Final.objects.filter(kind=Final.Kind.NATIONAL)


def seasons_of_the_regional(context: Mapping[str, Any]) -> QuerySet[Season]:
    regional: Final = context["regional"]
    return regional.seasons


class PlayersInOrderField(IdsField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Player, **kwargs)

    def to_internal_value(self, data: Any) -> list[Any]:
        players = {each.pk: each for each in super().to_internal_value(data)}
        return [players[pk] for pk in self.run_child_validation(data)]


@extend_schema_field(OpenApiTypes.STR)
class NameField(serializers.ReadOnlyField):
    """A player's name, from the `players` in the context."""

    def __init__(self, source: str = "player", **kwargs: Any) -> None:
        super().__init__(source=source, **kwargs)

    def to_representation(self, value: str) -> str:
        return str(self.context["players"][value].name)


@extend_schema_field(OpenApiTypes.STR)
class ListedLeagueField(serializers.ReadOnlyField):
    """A league's id, or null if the reader may not list it: the id is as good as its link."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_null=True, **kwargs)

    def to_representation(self, value: str) -> str | None:
        return value if value in self._listed else None

    @cached_property
    def _listed(self) -> set[str]:
        return set(listed_for(self.context["request"].user).values_list("pk", flat=True))


class EffectSerializer(serializers.Serializer[Any]):
    seat = serializers.CharField(source="event.seat_id")
    step = serializers.ChoiceField([each.value for each in Step], source="event.step")
    player = serializers.CharField(source="event.player_id", allow_null=True)
    place = serializers.IntegerField(source="event.place", allow_null=True)
    detail = serializers.CharField()


@extend_schema_field(EffectSerializer(many=True))
class EffectsField(serializers.ReadOnlyField):
    """The `events` in the context: what this request did to seats."""

    def get_attribute(self, instance: object) -> Any:
        events: Sequence[SeatEvent] = self.context.get("events", ())
        told = zip(events, describe_events(events, self.context["request"].user), strict=True)
        rows = [{"event": event, "detail": detail} for event, detail in told]
        return EffectSerializer(rows, many=True).data


class MovesSerializer(serializers.Serializer[Any]):
    effects = EffectsField()
