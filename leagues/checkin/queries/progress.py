"""How one player's night is going, for their own phone."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from django.db.models import Count, Q
from django.utils import timezone

from leagues.checkin.models import Arrival
from leagues.checkin.queries.nights import games_of
from leagues.live.models import Tournament
from leagues.live.rules.play import Play
from leagues.live.rules.seating import TableSeat
from leagues.models import Placing
from leagues.rules.games import GameStatus
from scoring.formats import Level


class Stage(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    SEATED = "seated"
    FINISHED = "finished"
    MISSED = "missed"


@dataclass(frozen=True)
class ClockFace:
    number: int | None
    """None in a break."""
    level: Level
    next_level: Level | None
    ends_at: datetime | None
    """None while it is paused, or holding the last level."""
    seconds_held: int | None
    """What is left of the level, while that is not counting down."""
    running: bool

    @property
    def seconds_left(self) -> int:
        if self.ends_at is None:
            return self.seconds_held or 0
        return max(0, round((self.ends_at - timezone.now()).total_seconds()))


@dataclass(frozen=True)
class Progress:
    """It stays equal to itself while only the clock is ticking."""

    stage: Stage
    seat: TableSeat | None = None
    moved_from: TableSeat | None = None
    """Until the host marks the move as done."""
    clock: ClockFace | None = None
    players: int | None = None
    players_left: int | None = None
    place: int | None = None
    game: str | None = None
    """Its id, once the result is published."""


def progress_of(arrival: Arrival) -> Progress:
    """A host may tick someone by hand, so being in a game counts as being accepted."""
    games, player = games_of(arrival.check_in), arrival.player_id or ""
    own = next((each for each in games if player in each.play.entrants), None)
    if own and not own.published_at:
        return _in_game(own.play, player)
    if placing := _published_placing(arrival, own):
        return placing
    # Only a night of numbered games has another to come.
    is_over = any(each.number is None and each.play.ended_at for each in games[:1])
    if is_over or arrival.check_in.has_ended:
        return Progress(Stage.MISSED)
    return Progress(Stage.ACCEPTED if arrival.accepted else Stage.WAITING)


def _in_game(play: Play, player: str) -> Progress:
    progress = Progress(Stage.FINISHED, players=len(play.entrants), players_left=len(play.seats))
    if player in play.seats and not play.ended_at:
        return replace(
            progress,
            stage=Stage.SEATED,
            seat=play.seats[player],
            moved_from=play.unmoved.get(player),
            clock=_face(play),
        )
    placed = play.order if play.ready else play.gone
    return replace(progress, place=next((e.place for e in placed if e.player == player), None))


def _face(play: Play) -> ClockFace:
    clock, structure = play.clock_at(timezone.now()), play.structure
    level, *later = structure.levels[clock.index :]
    return ClockFace(
        number=structure.numbers[clock.index],
        level=level,
        next_level=later[0] if later else None,
        ends_at=clock.ends_at,
        seconds_held=None if clock.ends_at else round(clock.left.total_seconds()),
        running=clock.running,
    )


def _published_placing(arrival: Arrival, played: Tournament | None) -> Progress | None:
    """As it stands after any correction, whether or not the game was run live."""
    if arrival.player_id is None:
        return None
    that_night = Q(game__played_on=arrival.check_in.night)
    placings = Placing.objects.filter(
        Q(game=played.game_id) if played and played.game_id else that_night,
        entry__league=arrival.league,
        entry__player=arrival.player_id,
        game__status=GameStatus.PUBLISHED,
    )
    placing = placings.annotate(players=Count("game__placings")).order_by("game__number").last()
    if placing is None:
        return Progress(Stage.FINISHED) if played else None
    return Progress(
        Stage.FINISHED, players=placing.players, place=placing.place, game=placing.game_id
    )
