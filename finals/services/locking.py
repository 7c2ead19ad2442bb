"""The finals' locks, and the checks that several services make under them."""

from collections.abc import Iterable

from finals.access import require_governor
from finals.models import Championship, Final, Offer
from finals.queries.entrants import in_live_game
from leagues.models import Season
from leagues.services.locking import lock, lock_one, lock_seasons, read_again
from pubpoker.accounts.models import User
from pubpoker.shared.problems import Override, Problem, Refused

FINALS = Final.objects.select_related("championship", "national__championship", "season__league")


def lock_championship(championship_id: str, rounds: Iterable[str | None] = ()) -> Championship:
    """Name the `rounds` whose seasons will be read or changed, as they must be locked first."""
    if ids := [each for each in rounds if each]:
        lock(Season.objects.filter(round__in=ids).only("pk"))
    return lock_one(Championship.objects.all(), championship_id)


def lock_with_seasons(championship_id: str) -> Championship:
    finals = Final.objects.filter(championship=championship_id)
    return lock_championship(championship_id, set(finals.values_list("round", flat=True)))


def lock_final(final: Final, *, with_round: bool = True) -> Final:
    """One seat at a regional can change the table of any league in its round."""
    if final.championship_id:
        lock_championship(final.championship_id, [final.round_id] if with_round else [])
    elif final.season_id:
        lock_seasons([final.season_id])
    return read_again(FINALS, final.pk)


def authorise(override: Override, final: Final, actor: User) -> None:
    if override.codes:
        require_governor(final, actor)
    if override.codes and not override.reason.strip():
        raise Refused(Problem("required", "Say why the rule is set aside.", "reason"))


def refuse_if_closed(championship: Championship, attr: str | None = None) -> None:
    if last := championship.finals.filter(kind=Final.Kind.TRIP, version__gt=0).first():
        detail = f"The result of {last.called} has closed this championship."
        raise Refused(Problem("championship_closed", detail, attr, conflict=True))


def refuse_if_played(final: Final) -> None:
    if final.played:
        detail = f"{final} has been played, so its seats can no longer change."
        raise Refused(Problem("final_played", detail, conflict=True))


def refuse_if_at_a_table(offer: Offer) -> None:
    if offer.player_id in in_live_game(offer.final):
        detail = f"{offer.player} is in the live game. If they never sat down, take them out of it."
        raise Refused(Problem("at_a_table", detail, conflict=True))
