"""Regions and venues."""

from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.models import Region, Venue
from leagues.services import setup
from pubpoker.api.fields import IdField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.permissions import HeadOfficeWrites
from pubpoker.api.views import ApiViewSet, no_content


class RegionSerializer(serializers.ModelSerializer[Region]):
    class Meta:
        model = Region
        fields = ["id", "name"]


class VenueSerializer(serializers.ModelSerializer[Venue]):
    region = IdField(lambda context: Region.objects.all())

    class Meta:
        model = Venue
        fields = ["id", "name", "town", "address", "region"]


class RegionFilters(Filters):
    search = search_filter("name")


class VenueFilters(Filters):
    region = id_filter("region")
    search = search_filter("name", "town")


class RegionViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ApiViewSet[Region]):
    """Regions. Only head office changes them, and deletes only those that nothing uses."""

    queryset = Region.objects.all()
    serializer_class = RegionSerializer
    filterset_class = RegionFilters
    permission_classes = [HeadOfficeWrites]

    def create(self, request: Request) -> Response:
        return self.reply(setup.add_region(actor=self.actor, **self.read()), new=True)

    def partial_update(self, request: Request, pk: str) -> Response:
        return self.reply(setup.change_region(self.get_object(), actor=self.actor, **self.read()))

    def destroy(self, request: Request, pk: str) -> Response:
        setup.delete_unused(self.get_object(), actor=self.actor)
        return no_content()


class VenueViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ApiViewSet[Venue]):
    """Pubs. Only head office changes them, and deletes only those that nothing uses."""

    queryset = Venue.objects.all()
    serializer_class = VenueSerializer
    filterset_class = VenueFilters
    permission_classes = [HeadOfficeWrites]

    def create(self, request: Request) -> Response:
        return self.reply(setup.add_venue(actor=self.actor, **self.read()), new=True)

    def partial_update(self, request: Request, pk: str) -> Response:
        return self.reply(setup.change_venue(self.get_object(), actor=self.actor, **self.read()))

    def destroy(self, request: Request, pk: str) -> Response:
        setup.delete_unused(self.get_object(), actor=self.actor)
        return no_content()
