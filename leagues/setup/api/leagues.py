"""Leagues and their settings."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.access import Power
from leagues.api.base import PublicViewSet, require
from leagues.models import League, Venue
from leagues.models.leagues import LeagueQuerySet
from leagues.queries.parameters import numbers_of
from leagues.services import league_admin
from leagues.setup.services import schemes as parameters
from leagues.setup.services import starting
from pubpoker.accounts.admission import require_may_start_leagues
from pubpoker.api.fields import IdField, PageField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.permissions import HeadOfficeOverrides
from pubpoker.api.views import no_content


@extend_schema_field(OpenApiTypes.OBJECT)
class ParametersField(serializers.DictField):
    """Reads every number that can be set in the row's `book`."""

    def get_attribute(self, instance: Any) -> dict[str, Any]:
        return numbers_of(instance.book)


class LeagueSerializer(serializers.ModelSerializer[League]):
    venue = IdField(lambda context: Venue.objects.all(), required=False, allow_null=True)
    region = serializers.CharField(source="venue.region_id", read_only=True, allow_null=True)
    time_zone = serializers.CharField(max_length=64, required=False)
    plays_on = serializers.IntegerField(
        min_value=0, max_value=6, required=False, allow_null=True, help_text="0 is Monday."
    )
    parameters = ParametersField(
        required=False, help_text="The rule book's numbers. Any left out go back to the book's own."
    )
    feeds_finals = serializers.BooleanField(read_only=True)
    url = PageField()
    calendar_url = PageField(source=None)

    class Meta:
        model = League
        fields = [
            "id",
            "name",
            "rules",
            "parameters",
            "venue",
            "region",
            "qualifying_places",
            "visibility",
            "status",
            "plays_on",
            "starts_at",
            "time_zone",
            "feeds_finals",
            "url",
            "calendar_url",
        ]


class LeagueFilters(Filters):
    league = id_filter("pk")
    venue = id_filter("venue")
    region = id_filter("venue__region")
    status = filters.ChoiceFilter(choices=League.Status.choices)
    mine = filters.BooleanFilter(method="by_organiser", help_text="Organised by the caller.")
    search = search_filter(*LeagueQuerySet.SEARCHED)

    def by_organiser(self, leagues: LeagueQuerySet, name: str, mine: bool) -> LeagueQuerySet:
        own = access.organised_by(self.request.user)
        return leagues.filter(pk__in=own) if mine else leagues.exclude(pk__in=own)


class LeagueViewSet(PublicViewSet[League]):
    """Leagues. An unlisted one is read by its id, and a members' one only by its members."""

    queryset = League.objects.select_related("venue")
    serializer_class = LeagueSerializer
    filterset_class = LeagueFilters
    league_path = "pk"

    def create(self, request: Request) -> Response:
        """Add a league, with no season. A caller who is not head office becomes its organiser."""
        if self.actor.is_head_office:
            return self.respond(
                league_admin.add_league(actor=self.actor, **self.validated()), new=True
            )
        require_may_start_leagues(self.actor)
        if not HeadOfficeOverrides().has_permission(request, self):
            raise PermissionDenied(HeadOfficeOverrides.message)
        if _changes_reserved(request, League()):
            raise PermissionDenied("Only head office can give a league a venue or a status.")
        return self.respond(starting.add_own_league(actor=self.actor, **self.validated()), new=True)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change the settings for its next season. Only head office sets `venue` or `status`.

        New `parameters` also reach any season that has no games and has not ended.
        """
        league = self.find(Power.GOVERN)
        if _changes_reserved(request, league):
            require(Power.HEAD_OFFICE, league, request)
        fields = self.validated()
        if "parameters" not in fields:
            return self.respond(league_admin.change_league(league, actor=self.actor, **fields))
        return self.respond(parameters.set_parameters(league, actor=self.actor, **fields))

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a league with no games. One that feeds finals must have no seasons or players."""
        starting.delete_league(self.find(Power.GOVERN), actor=self.actor)
        return no_content()


def _changes_reserved(request: Request, league: League) -> bool:
    reserved = {"venue": league.venue_id, "status": league.status}
    if league.venue_id:  # Its rule book then decides whether it feeds finals.
        reserved["rules"] = league.rules
    return any(request.data.get(name, now) != now for name, now in reserved.items())
