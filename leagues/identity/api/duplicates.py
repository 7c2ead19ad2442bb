"""Players who may be one person, and those who are known not to be."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.identity.access import distinct_pairs_for, require_may_keep_apart
from leagues.identity.api.merges import player_field
from leagues.identity.queries.duplicates import Profile, Suggestion, suggested_across, suggested_in
from leagues.identity.services.distinct import mark_distinct, unmark_distinct
from leagues.models.identity import DistinctPair
from pubpoker.api.decorators import ok_or_created
from pubpoker.api.permissions import HeadOfficeOnly, HeadOfficeOverrides
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ApiViewSet, ListRetrieveViewSet, no_content


class SuggestedPlayerSerializer(serializers.Serializer[Profile]):
    id = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    leagues = serializers.ListField(child=serializers.CharField(), help_text="Their names.")
    games = serializers.IntegerField()
    last_played = serializers.DateField(allow_null=True)


class LikelyDuplicateSerializer(DerivedSerializer[Suggestion]):
    kept = SuggestedPlayerSerializer(help_text="Whichever has played more.")
    duplicate = SuggestedPlayerSerializer()
    in_one_league = serializers.BooleanField(help_text="Its organisers can merge them.")


class NameSearchSerializer(serializers.Serializer[Any]):
    search = serializers.CharField(max_length=100, default="", help_text="Part of both names.")


class LeagueDuplicateViewSet(LeagueScopedViewSet[Any]):
    serializer_class = LikelyDuplicateSerializer
    permission_classes = [IsAuthenticated]

    def list(self, request: Request, pk: str) -> Response:
        """The 200 likeliest duplicates on a league's roster, for its organisers."""
        return self.paginate(suggested_in(self.find_league(Power.ORGANISE)))


class DuplicateViewSet(ApiViewSet[Any]):
    serializer_class = LikelyDuplicateSerializer
    permission_classes = [HeadOfficeOnly]

    @extend_schema(parameters=[NameSearchSerializer])
    def list(self, request: Request) -> Response:
        """The 200 likeliest duplicates across leagues, for head office."""
        return self.paginate(suggested_across(**self.validated(NameSearchSerializer)))


class DistinctPairSerializer(serializers.Serializer[DistinctPair]):
    id = serializers.CharField(read_only=True)
    one = player_field()
    other = player_field()


class DistinctPairViewSet(ListRetrieveViewSet[DistinctPair]):
    """Two players who are different people, and so are not suggested as duplicates."""

    queryset = DistinctPair.objects.none()
    serializer_class = DistinctPairSerializer
    permission_classes = [IsAuthenticated, HeadOfficeOverrides]

    def get_queryset(self) -> QuerySet[DistinctPair]:
        return distinct_pairs_for(self.request.user)

    @extend_schema(responses=ok_or_created(DistinctPairSerializer))
    def create(self, request: Request) -> Response:
        """200 if that was known already."""
        players = self.validated()
        require_may_keep_apart(request.user, **players)
        pair, new = mark_distinct(**players, actor=self.actor)
        return self.respond(pair, new=new)

    def destroy(self, request: Request, pk: str) -> Response:
        """Let them be suggested again."""
        unmark_distinct(self.get_object(), actor=self.actor)
        return no_content()
