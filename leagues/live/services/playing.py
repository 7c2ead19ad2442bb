"""Recording an action in a live game."""

from datetime import datetime

import msgspec
from django.db import transaction
from django.utils import timezone

from leagues.live.adapters.base import Competition, GameSlot
from leagues.live.adapters.lookups import competition_of
from leagues.live.models import Step, Tournament
from leagues.live.rules.actions import Action, Arrival, Removal, Undo
from leagues.live.rules.play import Play, conflict
from leagues.live.rules.replay import LogEntry, can_be_undone, extend, resolve_shorthand
from leagues.services.locking import GONE, read_again
from pubpoker.accounts.models import User
from pubpoker.ids import new_id
from pubpoker.shared.prepared import Given, Prepared
from pubpoker.shared.problems import Problem, Refused, refuse_if

NO_SUCH_ACTION = conflict("no_such_action", "Nothing that can be undone has that id.", "cancels")
_TOURNAMENTS = Tournament.objects.all()
_SENT_BEFORE = Prepared(
    Step.objects.filter(tournament=Given("tournament"), action_id=Given("id")).values_list("pk")
)


def lock_tournament(
    tournament: Tournament, *, widely: bool = False
) -> tuple[Tournament, Competition]:
    competition = competition_of(tournament).locked(widely=widely)
    current = read_again(_TOURNAMENTS, tournament.pk)
    if current.season_id != tournament.season_id:
        raise Refused(GONE)
    if current.season_id:
        current.season = competition.season  # So that it is not read again.
    return current, competition


def refuse_if_published(tournament: Tournament) -> None:
    if tournament.published_at:
        detail = "This game's result is published. To change it, correct the result."
        raise Refused(Problem("already_published", detail, conflict=True))


@transaction.atomic
def act(
    tournament: Tournament,
    action: Action,
    *,
    actor: User,
    action_id: str = "",
    at: datetime | None = None,
    queued: bool = False,
) -> Tournament:
    """`at` is when it was played, for an action that had to wait for a signal.

    One that does not fit there raises `Refused`, unless it was `queued` by a phone. It is then
    kept, since what stands in its way may be undone by an action that is yet to arrive.
    """
    tournament, competition = lock_tournament(
        tournament, widely=isinstance(action, Arrival | Removal)
    )
    if action_id and _SENT_BEFORE.all(tournament=tournament.pk, id=action_id):
        return tournament
    refuse_if_published(tournament)
    now, names = timezone.now(), competition.names()
    start, log, before = tournament.first_play, tournament.log(), tournament.play
    at = min(max(at or now, tournament.started_at), now)
    played = resolve_shorthand(start, log, LogEntry(action_id or new_id(), at, action), names)
    outcome = extend(start, log, before, played, names)
    if not queued:
        refuse_if(outcome.refusals.get(played.id, ()))
        if isinstance(action, Undo) and set(action.cancels) - can_be_undone(start, log):
            raise Refused(NO_SUCH_ACTION)
    if isinstance(action, Arrival):
        seated = [each for each in before.entrants if each not in action.players]
        competition.admit(
            GameSlot(tournament.played_on, tournament.number), action.players, seated=seated
        )
    content = msgspec.to_builtins(played.action)
    tournament.steps.create(action_id=played.id, content=content, actor=actor, at=at)
    save_play(tournament, competition, outcome.play)
    were, are = set(before.entrants), set(outcome.play.entrants)
    if were != are:
        competition.note_seated(are - were, actor)
        competition.note_unseated(tournament, were - are, actor)
    return tournament


def save_play(tournament: Tournament, competition: Competition, play: Play) -> None:
    """A preview follows the game, so that nobody publishes it as it was."""
    before = tournament.play
    if before.ready and not play.ready:
        competition.drop_previews(tournament)
    tournament.state, tournament.revision = Tournament.state_of(play), tournament.revision + 1
    tournament.save(update_fields=["state", "revision"])
    if before.ready and play.ready:
        competition.update_previews(tournament, before)
