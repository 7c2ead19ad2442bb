"""Names typed at the door join the roster and the game together, or do neither."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from leagues.live.adapters.base import Competition
from leagues.live.models import Tournament
from leagues.live.rules.actions import Arrival
from leagues.live.services.drawing import Drawn, start_tournament
from leagues.live.services.playing import act
from leagues.services.roster import find_or_add_player
from pubpoker.accounts.models import User
from pubpoker.shared.problems import Problem, Refused

Newcomers = Mapping[str, bool]
"""Each name, and whether they come as a guest."""


@transaction.atomic
def start_with_newcomers(
    competition: Competition,
    players: Sequence[str],
    newcomers: Newcomers,
    *,
    actor: User,
    action_id: str,
) -> Drawn:
    field = _everyone(competition, players, newcomers, actor)
    return start_tournament(competition, field, actor=actor, action_id=action_id)


@transaction.atomic
def seat_latecomers(
    tournament: Tournament,
    competition: Competition,
    players: Sequence[str],
    newcomers: Newcomers,
    *,
    actor: User,
    action_id: str,
) -> Tournament:
    if field := _everyone(competition, players, newcomers, actor):
        return act(tournament, Arrival(field), actor=actor, action_id=action_id)
    raise Refused(Problem("required", "Tick who has arrived.", "players"))


def _everyone(
    competition: Competition, players: Sequence[str], newcomers: Newcomers, actor: User
) -> tuple[str, ...]:
    league = competition.league
    added = [
        find_or_add_player(league, name, actor=actor, guest=guest).pk
        for name, guest in newcomers.items()
        if league
    ]
    return (*players, *added)
