"""Leagues and their organisers."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.access import Power
from leagues.api.base import FindingViewSet, PublicViewSet, require
from leagues.models import League, Membership, Venue
from leagues.models.leagues import LeagueQuerySet
from leagues.services import setup
from pubpoker.accounts.api import InviteeSerializer
from pubpoker.accounts.models import User
from pubpoker.api.fields import IdField, PageField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.permissions import HeadOfficeOnly
from pubpoker.api.views import no_content


class LeagueSerializer(serializers.ModelSerializer[League]):
    venue = IdField(lambda context: Venue.objects.all(), required=False, allow_null=True)
    region = serializers.CharField(source="venue.region_id", read_only=True, allow_null=True)
    time_zone = serializers.CharField(max_length=64, required=False)
    plays_on = serializers.IntegerField(
        min_value=0, max_value=6, required=False, allow_null=True, help_text="0 is Monday."
    )
    feeds_finals = serializers.BooleanField(read_only=True)
    url = PageField()

    class Meta:
        model = League
        fields = [
            "id",
            "name",
            "rules",
            "venue",
            "region",
            "qualifying_places",
            "visibility",
            "status",
            "plays_on",
            "time_zone",
            "feeds_finals",
            "url",
        ]


class LeagueFilters(Filters):
    league = id_filter("pk")
    venue = id_filter("venue")
    region = id_filter("venue__region")
    status = filters.ChoiceFilter(choices=League.Status.choices)
    mine = filters.BooleanFilter(method="by_organiser", help_text="Organised by the caller.")
    search = search_filter(method="by_words")

    def by_organiser(self, leagues: LeagueQuerySet, name: str, mine: bool) -> LeagueQuerySet:
        own = access.organised_by(self.request.user)
        return leagues.filter(pk__in=own) if mine else leagues.exclude(pk__in=own)

    def by_words(self, leagues: LeagueQuerySet, name: str, words: str) -> LeagueQuerySet:
        return leagues.matching(words)


class LeagueViewSet(PublicViewSet[League]):
    """Leagues. An unlisted one is read by its id, and a members' one only by its members."""

    queryset = League.objects.select_related("venue")
    serializer_class = LeagueSerializer
    filterset_class = LeagueFilters
    league_path = "pk"

    def get_permissions(self) -> list[BasePermission]:
        return [HeadOfficeOnly()] if self.action == "create" else super().get_permissions()  # type: ignore[return-value]

    def create(self, request: Request) -> Response:
        """Head office adds a league."""
        return self.reply(setup.add_league(actor=self.actor, **self.read()), new=True)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change the settings for its next season. Only head office sets `venue` or `status`."""
        league = self.find(Power.GOVERN)
        reserved = {"venue": league.venue_id, "status": league.status}
        if any(request.data.get(name, now) != now for name, now in reserved.items()):
            require(Power.HEAD_OFFICE, league, request)
        return self.reply(setup.change_league(league, actor=self.actor, **self.read()))

    def destroy(self, request: Request, pk: str) -> Response:
        """Head office deletes a league that has no seasons or players."""
        setup.delete_unused(self.find(Power.HEAD_OFFICE), actor=self.actor)
        return no_content()


class OrganiserViewSet(FindingViewSet[User]):
    """A league's organisers, whose addresses only they and head office can read."""

    serializer_class = InviteeSerializer
    filter_backends = []
    permission_classes = [IsAuthenticated]
    lookup_url_kwarg = "user"

    def list(self, request: Request, pk: str) -> Response:
        return self.page(_organisers(self.find_in(League.objects.all(), Power.ORGANISE)))

    def retrieve(self, request: Request, pk: str, user: str) -> Response:
        league = self.find_in(League.objects.all(), Power.ORGANISE)
        return self.reply(get_object_or_404(_organisers(league), pk=user))

    @extend_schema(responses={200: InviteeSerializer, 201: InviteeSerializer})
    def create(self, request: Request, pk: str) -> Response:
        """Make an address an organiser at once, and invite it. 200 if it already was."""
        league = self.find_in(League.objects.all(), Power.GOVERN)
        user, added = setup.add_organiser(league, self.read()["email"], actor=self.actor)
        return self.reply(user, new=added)

    def destroy(self, request: Request, pk: str, user: str) -> Response:
        """Remove an organiser. They keep their account."""
        league = self.find_in(League.objects.all(), Power.GOVERN)
        leaving = get_object_or_404(_organisers(league), pk=user)
        setup.remove_organiser(league, leaving, actor=self.actor)
        return no_content()


def _organisers(league: League) -> QuerySet[User]:
    return User.objects.filter(
        memberships__league=league, memberships__role=Membership.Role.ORGANISER
    )
