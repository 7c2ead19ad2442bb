"""Leagues and their settings."""

import calendar
from functools import cached_property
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
from leagues.models import Company, League, Venue
from leagues.models.leagues import LeagueQuerySet, rule_book_choices
from leagues.queries.parameters import numbers_of
from leagues.queries.terms import qualifying_under
from leagues.rules.qualifying import MAX_PLACES
from leagues.services import league_admin
from leagues.setup import services
from leagues.setup.queries import (
    pub_limits,
)
from pubpoker.accounts.admission import require_may_start_leagues
from pubpoker.api.decorators import accepts
from pubpoker.api.fields import IdField, PageField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.permissions import HeadOfficeOverrides
from scoring.money import Money

PUB_LIMITS = "For organisers: how its money passes the limits on a game in a pub in Great Britain."


@extend_schema_field(OpenApiTypes.OBJECT)
class ParametersField(serializers.DictField):
    """Reads every number that can be set in the row's `book`. Money is for members."""

    def get_attribute(self, instance: Any) -> dict[str, Any]:
        if "with_money" in self.context:
            return numbers_of(instance.book, with_money=self.context["with_money"])
        league = instance if isinstance(instance, League) else getattr(instance, "league", None)
        with_money = (
            isinstance(league, League)
            and instance.book.money != Money()
            and access.may_see_money(league, self.context["request"].user)
        )
        return numbers_of(instance.book, with_money=with_money)


class PlacesField(serializers.IntegerField):
    """Reads the company's number for a league that has none of its own."""

    @cached_property
    def company(self) -> Company:
        return Company.current()

    def get_attribute(self, instance: League) -> int | None:
        return qualifying_under(self.company, instance).places


class LeagueSerializer(serializers.ModelSerializer[League]):
    qualifying_places = PlacesField(
        min_value=1,
        max_value=MAX_PLACES,
        required=False,
        allow_null=True,
        help_text="Null follows the company, and reads as null if that has a percentage.",
    )
    departures = serializers.ListField(
        child=serializers.CharField(),
        read_only=True,
        help_text="Where `parameters` are not the company's: `scoring`, or a key of `weekly`.",
    )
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
    pub_limits = serializers.SerializerMethodField(help_text=PUB_LIMITS)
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
            "money_visibility",
            "status",
            "plays_on",
            "starts_at",
            "time_zone",
            "feeds_finals",
            "departures",
            "pub_limits",
            "url",
            "calendar_url",
        ]

    def get_pub_limits(self, league: League) -> list[str]:
        passed = pub_limits(league, league.book)
        if passed and access.power_over(league, self.context["request"].user).organises:
            return passed
        return []


class NewLeagueSerializer(LeagueSerializer):
    rules = serializers.ChoiceField(
        rule_book_choices(), required=False, help_text="By default the company's."
    )


class LeagueFilters(Filters):
    league = id_filter("pk")
    venue = id_filter("venue")
    region = id_filter("venue__region")
    status = filters.ChoiceFilter(choices=League.Status.choices)
    plays_on = filters.ChoiceFilter(
        choices=list(enumerate(calendar.day_name)), help_text="Its usual night. 0 is Monday."
    )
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

    @accepts(NewLeagueSerializer, responses={201: LeagueSerializer})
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
        return self.respond(services.add_own_league(actor=self.actor, **self.validated()), new=True)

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
        return self.respond(services.set_parameters(league, actor=self.actor, **fields))

    def destroy(self, request: Request, pk: str) -> None:
        """Delete a league with no games. One that feeds finals must have no seasons or players."""
        services.delete_league(self.find(Power.GOVERN), actor=self.actor)


def _changes_reserved(request: Request, league: League) -> bool:
    reserved = {"venue": league.venue_id, "status": league.status}
    if league.venue_id:  # Its rule book then decides whether it feeds finals.
        reserved["rules"] = league.rules
    return any(request.data.get(name, now) != now for name, now in reserved.items())
