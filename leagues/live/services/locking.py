from leagues.live.adapters.base import Competition
from leagues.live.adapters.lookups import TOURNAMENTS, competition_of
from leagues.live.models import Tournament
from leagues.services.locking import read_again
from pubpoker.shared.problems import Problem, Refused


def lock_tournament(
    tournament: Tournament, *, widely: bool = False
) -> tuple[Tournament, Competition]:
    competition = competition_of(tournament).locked(widely=widely)
    return read_again(TOURNAMENTS, tournament.pk), competition


def refuse_if_published(tournament: Tournament) -> None:
    if tournament.published_at:
        detail = "This game's result is published. To change it, correct the result."
        raise Refused(Problem("already_published", detail, conflict=True))
