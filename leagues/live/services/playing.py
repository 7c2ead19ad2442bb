"""Everything that is done while a game is in play."""

from datetime import datetime
from random import SystemRandom

import msgspec
from django.db import transaction
from django.utils import timezone

from leagues.live.hosts.base import Occasion
from leagues.live.models import Tournament
from leagues.live.rules.actions import Action, Arrival
from leagues.live.rules.applying import apply
from leagues.live.rules.turn import Turn
from leagues.live.services.closing import drop_draft
from leagues.live.services.locking import lock_tournament, refuse_if_published
from pubpoker.accounts.models import User


@transaction.atomic
def act(
    tournament: Tournament,
    action: Action,
    *,
    actor: User,
    action_id: str = "",
    at: datetime | None = None,
) -> Tournament:
    """`at` is when it was done, for an action that had to wait for a signal."""
    tournament, host = lock_tournament(tournament)
    if action_id and tournament.steps.filter(action_id=action_id).exists():
        return tournament
    refuse_if_published(tournament)
    now, before = timezone.now(), tournament.play
    at = min(max(at or now, tournament.started_at), now)
    play = apply(before, action, Turn(at, SystemRandom(), host.names()))
    if isinstance(action, Arrival):
        occasion = Occasion(tournament.played_on, tournament.number)
        host.admit(occasion, action.players, seated=before.entrants)
    drop_draft(tournament)
    tournament.state, tournament.revision = Tournament.state_of(play), tournament.revision + 1
    tournament.save()
    content = msgspec.to_builtins(action)
    tournament.steps.create(action_id=action_id, content=content, actor=actor, at=at)
    return tournament
