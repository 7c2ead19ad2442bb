from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.models import Round
from leagues.office.services.rounds import change_round, delete_round, open_round
from pubpoker.api.decorators import ok_or_created
from pubpoker.api.fields import PageField
from pubpoker.api.filters import Filters, search_filter
from pubpoker.api.permissions import HeadOfficeWrites
from pubpoker.api.views import ListRetrieveViewSet, no_content


class RoundSerializer(serializers.ModelSerializer[Round]):
    starts_on = serializers.DateField(help_text="A Monday.")
    url = PageField()

    class Meta:
        model = Round
        fields = ["id", "name", "starts_on", "ends_on", "url"]
        read_only_fields = ["ends_on"]


class RoundFilters(Filters):
    search = search_filter("name")


class RoundViewSet(ListRetrieveViewSet[Round]):
    """Rounds, newest first. `seasons/?round=` lists the seasons of one."""

    queryset = Round.objects.all()
    serializer_class = RoundSerializer
    filterset_class = RoundFilters
    permission_classes = [HeadOfficeWrites]

    @extend_schema(responses=ok_or_created(RoundSerializer))
    def create(self, request: Request) -> Response:
        """Open a season for every active league that feeds finals.

        The same name and date again answers 200, and adds any missing leagues from this week on.
        """
        round_, new = open_round(actor=self.actor, **self.validated())
        return self.respond(round_, new=new)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename a round, or move it while its seasons have no games."""
        return self.respond(change_round(self.get_object(), actor=self.actor, **self.validated()))

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a round and its seasons, while they have no games."""
        delete_round(self.get_object(), actor=self.actor)
        return no_content()
