"""The other names by which a league knows its players."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.identity.services.aliases import add_alias, remove_alias
from leagues.models import League
from leagues.models.identity import Alias
from leagues.queries.players import current_id
from leagues.sheets.limits import MAX_NAME_LENGTH
from pubpoker.api.decorators import ok_or_created
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.views import no_content
from pubpoker.shared.problems import Problem, Refused


class AliasSerializer(serializers.Serializer[Alias]):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    player = serializers.CharField(source="entry.player_id", max_length=50)


class AliasFilters(Filters):
    player = id_filter("entry__player")
    search = search_filter("name")


class AliasViewSet(LeagueScopedViewSet[Alias]):
    """Names that a league's results may use for a player. For its organisers."""

    queryset = Alias.objects.none()
    serializer_class = AliasSerializer
    filterset_class = AliasFilters
    permission_classes = [IsAuthenticated]
    lookup_url_kwarg = "alias"

    def list(self, request: Request, pk: str) -> Response:
        return self.paginate(self.filter_queryset(self._league().aliases.select_related("entry")))

    def retrieve(self, request: Request, pk: str, alias: str) -> Response:
        return self.respond(get_object_or_404(self._league().aliases, pk=alias))

    @extend_schema(responses=ok_or_created(AliasSerializer))
    def create(self, request: Request, pk: str) -> Response:
        """200 if the name already means that player, and 409 if it means another."""
        league, sent = self._league(), self.validated()
        entry = league.roster.filter(player=current_id(sent["entry"]["player_id"])).first()
        if entry is None:
            raise Refused(Problem("not_on_roster", "This player is not on the roster.", "player"))
        alias, new = add_alias(entry, sent["name"], actor=self.actor)
        return self.respond(alias, new=new)

    def destroy(self, request: Request, pk: str, alias: str) -> Response:
        """Results already entered under it stay where they are."""
        remove_alias(get_object_or_404(self._league().aliases, pk=alias), actor=self.actor)
        return no_content()

    def _league(self) -> League:
        return self.find_league(Power.ORGANISE)
