"""Who is in the game: the draw, late arrivals, and names that were ticked by mistake."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from leagues.live.rules.actions import Arrival, Removal
from leagues.live.rules.play import Play
from leagues.live.rules.turn import GAME_OVER, Turn, conflict
from leagues.sheets.limits import MAX_PLAYERS
from pubpoker.shared.problems import Problem, Refused, refuse_if

TOO_FEW = Problem("too_few_players", "A game needs at least two players.", "players")


def check_field(players: Sequence[str], turn: Turn) -> Iterator[Problem]:
    for player, times in Counter(players).items():
        if times > 1:
            yield Problem("listed_twice", f"{turn.name(player)} is listed twice.", "players")
    if len(players) < 2:
        yield TOO_FEW
    elif len(players) > MAX_PLAYERS:
        detail = f"A game can have at most {MAX_PLAYERS:,} players."
        yield Problem("too_many_players", detail, "players")


def arrive(play: Play, arrival: Arrival, turn: Turn) -> Play:
    """Each takes a seat at a smallest table. Another opens only when all are full."""
    if play.over and play.exits:
        raise Refused(GAME_OVER)
    refuse_if(
        conflict("already_playing", f"{turn.name(each)} already has a seat.", "players")
        if each in play.seats
        else conflict("already_out", f"{turn.name(each)} is out, and cannot re-enter.", "players")
        for each in arrival.players
        if each in play.entrants
    )
    entrants = (*play.entrants, *arrival.players)
    refuse_if(check_field(entrants, turn))
    return replace(play, entrants=entrants).reseated(play.seats, [*arrival.players], turn.random)


def remove(play: Play, removal: Removal, turn: Turn) -> Play:
    player, name = removal.player, turn.name(removal.player)
    if player not in play.entrants:
        raise Refused(turn.absent(player))
    on_record = {each for placed in play.gone for each in (placed.player, placed.by)}
    if player in on_record or player in dict(play.hands):
        raise Refused(conflict("has_played", f"{name} has played, so must take a place.", "player"))
    if play.over and play.exits:
        raise Refused(GAME_OVER)
    if len(play.entrants) == 2:
        raise Refused(TOO_FEW)
    seats = {each: seat for each, seat in play.seats.items() if each != player}
    entrants = tuple(each for each in play.entrants if each != player)
    return replace(play, entrants=entrants).reseated(seats, [], turn.random)
