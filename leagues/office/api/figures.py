"""Head office's figures for a round."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.models import Round
from leagues.office.api.permissions import OfficeOnly
from leagues.office.queries.figures import FIGURE_TABLES, RoundFigures, figure_table
from pubpoker.api.decorators import list_action
from pubpoker.api.downloads import FileTypeSerializer, IgnoreAcceptHeader, table_download
from pubpoker.api.fields import IdField
from pubpoker.api.views import ApiViewSet
from pubpoker.shared.exports import download


class NarrowingSerializer(serializers.Serializer[Any]):
    region = IdField(lambda context: access.regions_of(context["request"].user), required=False)
    week = serializers.IntegerField(min_value=1, max_value=53, required=False)


class SearchSerializer(serializers.Serializer[Any]):
    search = serializers.CharField(max_length=100, default="", allow_blank=True)


class TurnoutFiguresSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    attendance = serializers.IntegerField(help_text="The games' fields, added up.")
    new_players = serializers.IntegerField(help_text="Whose first game on the site is among them.")
    days_to_upload = serializers.IntegerField(allow_null=True, help_text="The median.")


class WeekFiguresSerializer(TurnoutFiguresSerializer):
    number = serializers.IntegerField()
    starts_on = serializers.DateField()


class RegionFiguresSerializer(TurnoutFiguresSerializer):
    region = serializers.CharField(source="region.pk")


class PubFiguresSerializer(TurnoutFiguresSerializer):
    league = serializers.CharField(source="season.league_id")
    season = serializers.CharField(source="season.pk")
    voided = serializers.IntegerField()
    trend = serializers.IntegerField(
        allow_null=True,
        help_text="From `size_before` to `size_now`, in per cent.",
    )
    size_before = serializers.IntegerField(allow_null=True, help_text="Its earlier games' field.")
    size_now = serializers.IntegerField(allow_null=True, help_text="Its last two or three's.")
    weeks_idle = serializers.IntegerField(help_text="Whole weeks since its last game.")


@extend_schema(parameters=[NarrowingSerializer])
class BaseFiguresViewSet(ApiViewSet[Any]):
    permission_classes = [OfficeOnly]
    content_negotiation_class = IgnoreAcceptHeader

    @property
    def figures(self) -> RoundFigures:
        return RoundFigures(
            get_object_or_404(Round, pk=self.kwargs["pk"]),
            **self.validated(NarrowingSerializer),
            among=access.regions_of(self.actor),
        )


class FiguresViewSet(BaseFiguresViewSet):
    serializer_class = TurnoutFiguresSerializer

    @list_action(WeekFiguresSerializer, detail=False)
    def weeks(self, request: Request, pk: str) -> Response:
        return self.paginate(self.figures.weeks)

    @list_action(RegionFiguresSerializer, detail=False)
    def regions(self, request: Request, pk: str) -> Response:
        return self.paginate(self.figures.regions)

    @list_action(PubFiguresSerializer, detail=False)
    def pubs(self, request: Request, pk: str) -> Response:
        """The best attended first."""
        return self.paginate(self.figures.pubs)

    @list_action(PubFiguresSerializer, detail=False)
    def falling(self, request: Request, pk: str) -> Response:
        """Pubs that have stopped, and then those that are a fifth down or more."""
        return self.paginate(self.figures.falling)

    @extend_schema(parameters=[SearchSerializer])
    @table_download
    @action(detail=False, url_path="<str:table>/export")
    def export(self, request: Request, pk: str, table: str) -> HttpResponse:
        """`table` is `weeks`, `regions`, `pubs`, `falling`, `uploads` or `seats`."""
        if table not in FIGURE_TABLES:
            raise Http404
        made = figure_table(table, self.figures, **self.validated(SearchSerializer))
        return download(made.title, self.validated(FileTypeSerializer)["type"], made)
