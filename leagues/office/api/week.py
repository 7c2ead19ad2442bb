"""The top of the board: last week's numbers, missing results, and likely duplicates."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.api.seasons import WeekSummarySerializer
from leagues.models import League
from leagues.office.api.board import BoardQuerySerializer, leagues_on_board
from leagues.office.api.permissions import OfficeOnly
from leagues.office.queries import duplicates, missing
from leagues.office.queries.week import WeekInBrief, week_in_brief
from leagues.office.services.chasing import ChaseCounts, chase_results
from pubpoker.api.decorators import list_action, post_action
from pubpoker.api.fields import IdField
from pubpoker.api.permissions import HeadOfficeOnly
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ApiViewSet


class WeekInBriefSerializer(DerivedSerializer[WeekInBrief]):
    pass


class ChaseCountsSerializer(DerivedSerializer[ChaseCounts]):
    pass


class ChaseableSerializer(serializers.Serializer[missing.Chaseable]):
    name = serializers.CharField(source="user.name")
    email = serializers.CharField(source="user.email")
    invited = serializers.BooleanField()
    chased_at = serializers.DateTimeField(allow_null=True)
    chased_by = serializers.CharField(allow_null=True)
    can_chase = serializers.BooleanField()


class MissingResultsSerializer(serializers.Serializer[missing.MissingResults]):
    league = serializers.CharField(source="league.pk")
    weeks = WeekSummarySerializer(many=True)
    organisers = ChaseableSerializer(many=True)


class ChaseSerializer(serializers.Serializer[Any]):
    """With neither, every league on the caller's board."""

    league = IdField(lambda context: access.overseen_by(context["request"].user), required=False)
    region = IdField(lambda context: access.regions_of(context["request"].user), required=False)


class LikelyPairSerializer(serializers.Serializer[duplicates.LikelyPair]):
    one = serializers.CharField(source="one.pk")
    other = serializers.CharField(source="other.pk")
    reason = serializers.CharField()


class BoardWeekViewSet(ApiViewSet[Any]):
    serializer_class = WeekInBriefSerializer
    permission_classes = [OfficeOnly]

    @extend_schema(parameters=[BoardQuerySerializer])
    @action(detail=False)
    def week(self, request: Request) -> Response:
        """The latest week to have ended, Monday to Sunday."""
        regions = access.regions_of(self.actor)
        if region := self.validated(BoardQuerySerializer).get("region"):
            regions = regions.filter(pk=region)
        return self.respond(week_in_brief(list(regions)))

    @list_action(MissingResultsSerializer, BoardQuerySerializer, detail=False)
    def missing(self, request: Request) -> Response:
        """Leagues with no result for a week that has ended and is not yet void."""
        owing = missing.leagues_missing_results(leagues_on_board(self))
        return self.paginate(owing, transform=missing.missing_results)

    @post_action(ChaseSerializer, ChaseCountsSerializer, detail=False)
    def chase(self, request: Request) -> Response:
        """Mail their organisers, but not one who was chased for them in the last three days."""
        sent = self.validated()
        leagues: QuerySet[League] = access.overseen_by(self.actor)
        if "league" in sent:
            leagues = leagues.filter(pk=sent["league"].pk)
        if "region" in sent:
            leagues = leagues.filter(venue__region=sent["region"])
        return self.respond(chase_results(leagues, actor=self.actor), ChaseCountsSerializer)

    @list_action(LikelyPairSerializer, detail=False, permission_classes=[HeadOfficeOnly])
    def duplicates(self, request: Request) -> Response:
        """Players who are likely to be one person. A job looks for them every quarter hour."""
        return self.paginate(duplicates.open_duplicates(), transform=duplicates.with_players)
