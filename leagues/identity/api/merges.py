"""Merging two players, and undoing it."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.identity.queries.merges import Position, SeasonEffect, Shift, merges_for
from leagues.identity.services import merges
from leagues.models.identity import Merge
from leagues.queries.players import players_or_duplicates
from pubpoker.api.decorators import accepts, ok_or_created, post_action
from pubpoker.api.fields import IdField, PageField
from pubpoker.api.filters import Filters, id_filter
from pubpoker.api.permissions import HeadOfficeOverrides
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ListRetrieveViewSet


def player_field(**kwargs: Any) -> IdField[Any]:
    return IdField(lambda context: players_or_duplicates(context["request"].user), **kwargs)


class MergeSerializer(serializers.Serializer[Merge]):
    id = serializers.CharField()
    url = PageField()
    kept = serializers.CharField(source="kept_id")
    duplicate = serializers.CharField(source="duplicate_id")
    league = serializers.CharField(
        source="league_id", allow_null=True, help_text="Null for a merge across leagues."
    )
    merged_at = serializers.DateTimeField()
    undone_at = serializers.DateTimeField(allow_null=True)


class MergeRequestSerializer(serializers.Serializer[Any]):
    kept = player_field(help_text="The player whose name and id stay.")
    duplicate = player_field()


class TablePositionSerializer(DerivedSerializer[Position]):
    pass


class ShiftSerializer(DerivedSerializer[Shift]):
    before = TablePositionSerializer(allow_null=True)
    after = TablePositionSerializer(allow_null=True)


class SeasonEffectSerializer(DerivedSerializer[SeasonEffect]):
    shifts = ShiftSerializer(many=True, help_text="The rows of its table that change.")


class MergeEffectSerializer(serializers.Serializer[merges.Outcome]):
    seasons = SeasonEffectSerializer(many=True)
    notes = serializers.ListField(
        child=serializers.CharField(), help_text="Seats, and all else that is not a table."
    )


class MergeFilters(Filters):
    league = id_filter("league")
    player = id_filter("kept")
    standing = filters.BooleanFilter("undone_at", "isnull", label="Not undone.")


class MergeViewSet(ListRetrieveViewSet[Merge]):
    """Two players made one. An organiser can merge those who belong to their league alone."""

    queryset = Merge.objects.none()
    serializer_class = MergeSerializer
    filterset_class = MergeFilters
    permission_classes = [IsAuthenticated, HeadOfficeOverrides]

    def get_queryset(self) -> QuerySet[Merge]:
        return merges_for(self.request.user)

    @accepts(MergeRequestSerializer, responses=ok_or_created(MergeSerializer))
    def create(self, request: Request) -> Response:
        """Give all of the duplicate's results to the kept player. 200 if that has been done."""
        outcome = merges.merge_players(**self.validated(), actor=self.actor)
        return self.respond(outcome.merge, new=outcome.is_news)

    @post_action(MergeRequestSerializer, responses=MergeEffectSerializer, detail=False)
    def preview(self, request: Request) -> Response:
        """What that merge would do, or its refusal. Nothing changes."""
        outcome = merges.preview_merge(**self.validated(), actor=self.actor)
        return self.respond(outcome, MergeEffectSerializer)

    @post_action()
    def undo(self, request: Request, pk: str) -> Response:
        """Part the two players again. 409 once a later edit or a seat depends on the merge."""
        return self.respond(merges.undo_merge(self.get_object(), actor=self.actor).merge)

    @post_action(responses=MergeEffectSerializer, url_path="undo/preview")
    def preview_undo(self, request: Request, pk: str) -> Response:
        """What undoing it would do, or its refusal. Nothing changes."""
        outcome = merges.preview_undo(self.get_object(), actor=self.actor)
        return self.respond(outcome, MergeEffectSerializer)
