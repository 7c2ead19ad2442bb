from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from leagues.live.adapters.base import Competition
from leagues.live.adapters.lookups import TOURNAMENTS, competition_of
from leagues.live.models import Tournament
from pubpoker.pages.generic import ServiceFormView


def find_to_run(request: HttpRequest, pk: str) -> tuple[Tournament, Competition]:
    tournament = get_object_or_404(TOURNAMENTS, pk=pk)
    competition = competition_of(tournament)
    competition.require_runner(request.user)
    return tournament, competition


class TournamentFormView(ServiceFormView[Tournament]):
    def get_object(self) -> Tournament:
        tournament, self.competition = find_to_run(self.request, self.kwargs["pk"])
        return tournament
