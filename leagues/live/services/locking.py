from leagues.live.hosts.base import Host
from leagues.live.hosts.finding import TOURNAMENTS, host_of
from leagues.live.models import Tournament
from leagues.services.locking import read_again
from pubpoker.shared.problems import Problem, Refused


def lock_tournament(tournament: Tournament, *, widely: bool = False) -> tuple[Tournament, Host]:
    host = host_of(tournament).locked(widely=widely)
    return read_again(TOURNAMENTS, tournament.pk), host


def refuse_if_published(tournament: Tournament) -> None:
    if tournament.published_at:
        detail = "This game's result is published. To change it, correct the result."
        raise Refused(Problem("already_published", detail, conflict=True))
