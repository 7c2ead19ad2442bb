from dataclasses import asdict
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from finals.models import Championship
from finals.services import planning
from pubpoker.api.fields import PageField
from pubpoker.api.filters import Filters, search_filter
from pubpoker.api.permissions import HeadOfficeWrites
from pubpoker.api.views import ListRetrieveViewSet, no_content


class NumbersField(serializers.DictField):
    def get_attribute(self, instance: Championship) -> dict[str, Any]:
        return asdict(instance.rules)


class ChampionshipSerializer(serializers.ModelSerializer[Championship]):
    parameters = NumbersField(
        required=False, help_text="The book's numbers. Any left out go back to the book's own."
    )
    url = PageField()

    class Meta:
        model = Championship
        fields = ["id", "name", "trip_starts_on", "trip_ends_on", "parameters", "url"]


class ChampionshipFilters(Filters):
    search = search_filter("name")


class ChampionshipViewSet(ListRetrieveViewSet[Championship]):
    """Championships, latest first. Each is two nationals and one trip to Las Vegas."""

    queryset = Championship.objects.all()
    serializer_class = ChampionshipSerializer
    filterset_class = ChampionshipFilters
    permission_classes = [HeadOfficeWrites]

    def create(self, request: Request) -> Response:
        return self.respond(
            planning.plan_championship(actor=self.actor, **self.validated()), new=True
        )

    def partial_update(self, request: Request, pk: str) -> Response:
        """Its `parameters` are fixed once a seat has been awarded."""
        championship = self.get_object()
        return self.respond(
            planning.change_championship(championship, actor=self.actor, **self.validated())
        )

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a championship and its finals, while they have no seats."""
        planning.delete_unused(self.get_object(), actor=self.actor)
        return no_content()
