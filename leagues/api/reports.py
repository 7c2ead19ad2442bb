"""Mistakes that players point out."""

from allauth.account.adapter import get_adapter
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import Throttled
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet, PrivateViewSet
from leagues.models import Report
from leagues.services.reports import TOO_MANY_REPORTS, report_mistake, resolve_reports
from pubpoker.api.decorators import post_action
from pubpoker.api.errors import FailureSerializer
from pubpoker.api.fields import IdField
from pubpoker.api.filters import Filters, id_filter
from pubpoker.shared.problems import Refused


class SentReportSerializer(serializers.ModelSerializer[Report]):
    """Holds nothing that its sender did not write."""

    game = IdField(lambda context: context["season"].games.all(), required=False, allow_null=True)

    class Meta:
        model = Report
        fields = ["id", "season", "game", "message", "contact"]
        read_only_fields = ["season"]


class ReportSerializer(SentReportSerializer):
    league = serializers.CharField(source="season.league_id")
    league_name = serializers.CharField(source="season.league.name")

    class Meta(SentReportSerializer.Meta):
        fields = [
            *SentReportSerializer.Meta.fields,
            "league",
            "league_name",
            "sent_at",
            "resolved_at",
        ]


class ReportFilters(Filters):
    league = id_filter("season__league")
    season = id_filter("season")
    resolved = filters.BooleanFilter(field_name="resolved_at", lookup_expr="isnull", exclude=True)


class SeasonReportViewSet(LeagueScopedViewSet[Report]):
    serializer_class = SentReportSerializer
    permission_classes = [AllowAny]

    @extend_schema(
        responses={
            201: SentReportSerializer,
            429: OpenApiResponse(FailureSerializer, "Too many reports have just been sent."),
        }
    )
    def create(self, request: Request, pk: str) -> Response:
        """Tell a season's organisers of a mistake. It needs no token."""
        season = self.find_season(Power.READ)
        address = get_adapter().get_client_ip(request)
        try:
            report = report_mistake(season, address=address, **self.validated(season=season))
        except Refused as refused:
            if TOO_MANY_REPORTS in refused.codes:
                raise Throttled(detail=str(refused), code=TOO_MANY_REPORTS) from refused
            raise
        return self.respond(report, new=True)


class ReportViewSet(PrivateViewSet[Report]):
    """Players' reports, oldest first. `seasons/{id}/reports/` sends one."""

    queryset = Report.objects.select_related("season__league")
    serializer_class = ReportSerializer
    filterset_class = ReportFilters
    league_path = "season__league"

    @post_action()
    def resolve(self, request: Request, pk: str) -> Response:
        """Mark it as dealt with."""
        resolve_reports([self.find(Power.ORGANISE)], actor=self.actor)
        return self.respond(self.get_object())
