from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from leagues.live.hosts.base import Host
from leagues.live.hosts.finding import TOURNAMENTS, host_of
from leagues.live.models import Tournament


def find_to_run(request: HttpRequest, pk: str) -> tuple[Tournament, Host]:
    tournament = get_object_or_404(TOURNAMENTS, pk=pk)
    host = host_of(tournament)
    host.require_runner(request.user)
    return tournament, host
