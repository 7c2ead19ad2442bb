"""The tournaments under a season or a final, and a league's blinds."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.live.adapters.base import Competition
from leagues.live.adapters.season import SeasonAdapter
from leagues.live.api.requests import NewTournamentSerializer
from leagues.live.api.responses import (
    StructureSerializer,
    TournamentSerializer,
    TournamentSummarySerializer,
    as_structure,
)
from leagues.live.models import Tournament
from leagues.live.queries.structures import structure_of
from leagues.live.services.drawing import start_tournament
from leagues.live.services.structures import reset_structure, set_structure
from leagues.models import League, Season
from pubpoker.api.decorators import accepts
from pubpoker.api.overrides import sends_override
from pubpoker.api.views import ApiViewSet, no_content


def require_runner(competition: Competition, request: Request) -> None:
    """Twice, so that 404 and 403 come ahead of any fault in the body."""
    competition.require_runner(request.user)
    if sends_override(request):
        competition.require_runner(request.user, overriding=True)


class HostedViewSet(ApiViewSet[Tournament]):
    queryset = Tournament.objects.all()
    serializer_class = TournamentSummarySerializer

    def competition(self) -> Competition:
        raise NotImplementedError

    def list(self, request: Request, pk: str) -> Response:
        """Its tournaments, newest first."""
        competition = self.competition()
        competition.require_reader(request.user)
        return self.paginate(competition.tournaments.defer("state"))

    @accepts(
        NewTournamentSerializer,
        responses={
            200: OpenApiResponse(TournamentSerializer, "That `action_id` was sent before."),
            201: TournamentSerializer,
        },
    )
    def create(self, request: Request, pk: str) -> Response:
        """Draw the seats for today's game."""
        competition = self.competition()
        require_runner(competition, request)
        drawn = start_tournament(competition, actor=self.actor, **self.validated())
        return self.respond(
            drawn.tournament, TournamentSerializer, new=drawn.is_news, warnings=drawn.warnings
        )


class SeasonTournamentViewSet(HostedViewSet):
    def competition(self) -> Competition:
        seasons = Season.objects.select_related("league")
        return SeasonAdapter(get_object_or_404(seasons, pk=self.kwargs["pk"]))


class StructureViewSet(LeagueScopedViewSet[Any]):
    queryset = League.objects.all()
    serializer_class = StructureSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """The blinds, stack and size of table that the league's next game will have."""
        return self.respond(structure_of(self.find(Power.READ)))

    def update(self, request: Request, pk: str) -> Response:
        """Give the league its own."""
        league = self.find(Power.ORGANISE)
        set_structure(league, as_structure(self.validated()), actor=self.actor)
        return self.respond(structure_of(league))

    def destroy(self, request: Request, pk: str) -> Response:
        """Go back to the rule book's."""
        reset_structure(self.find(Power.ORGANISE), actor=self.actor)
        return no_content()
