"""Regions and venues."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.models import Region, Venue
from leagues.office.queries.venues import duplicate_warnings
from leagues.office.services.places import add_region, add_venue, change_region, change_venue
from leagues.services import league_admin
from pubpoker.api.fields import IdField, WarningsField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.permissions import HeadOfficeWrites
from pubpoker.api.views import ListRetrieveViewSet, no_content


class RegionSerializer(serializers.ModelSerializer[Region]):
    class Meta:
        model = Region
        fields = ["id", "name"]


class VenueSerializer(serializers.ModelSerializer[Venue]):
    region = IdField(lambda context: Region.objects.all())

    class Meta:
        model = Venue
        fields = ["id", "name", "town", "address", "region"]


class SavedVenueSerializer(VenueSerializer):
    warnings = WarningsField()

    class Meta(VenueSerializer.Meta):
        fields = [*VenueSerializer.Meta.fields, "warnings"]


class RegionFilters(Filters):
    search = search_filter("name")


class VenueFilters(Filters):
    region = id_filter("region")
    search = search_filter("name", "town")


class RegionViewSet(ListRetrieveViewSet[Region]):
    """Regions. Only head office changes them, and deletes only those that nothing uses."""

    queryset = Region.objects.all()
    serializer_class = RegionSerializer
    filterset_class = RegionFilters
    permission_classes = [HeadOfficeWrites]

    def create(self, request: Request) -> Response:
        return self.respond(add_region(actor=self.actor, **self.validated()), new=True)

    def partial_update(self, request: Request, pk: str) -> Response:
        return self.respond(change_region(self.get_object(), actor=self.actor, **self.validated()))

    def destroy(self, request: Request, pk: str) -> Response:
        league_admin.delete_unused(self.get_object(), actor=self.actor)
        return no_content()


class VenueViewSet(ListRetrieveViewSet[Venue]):
    """Pubs. Only head office changes them, and deletes only those that nothing uses."""

    queryset = Venue.objects.all()
    serializer_class = VenueSerializer
    filterset_class = VenueFilters
    permission_classes = [HeadOfficeWrites]

    @extend_schema(responses={201: SavedVenueSerializer})
    def create(self, request: Request) -> Response:
        venue = add_venue(actor=self.actor, **self.validated())
        return self.respond(
            venue, SavedVenueSerializer, warnings=duplicate_warnings(venue), new=True
        )

    @extend_schema(responses=SavedVenueSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        venue = change_venue(self.get_object(), actor=self.actor, **self.validated())
        return self.respond(venue, SavedVenueSerializer, warnings=duplicate_warnings(venue))

    def destroy(self, request: Request, pk: str) -> Response:
        league_admin.delete_unused(self.get_object(), actor=self.actor)
        return no_content()
