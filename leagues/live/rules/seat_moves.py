"""Seat moves that have been carried out."""

from dataclasses import replace

from leagues.live.rules import seating
from leagues.live.rules.actions import Moved
from leagues.live.rules.play import Play
from leagues.live.rules.seating import Seat
from leagues.live.rules.turn import Turn


def note_moves(play: Play, moved: Moved) -> Play:
    """Record where they now sit. Any who belong elsewhere are asked to move again."""
    sitting = play.sitting | _made(play, moved)
    return replace(play.with_seats(play.seats, sitting), moves=play.moves)


def keep_seats_taken(play: Play, moved: Moved, turn: Turn) -> Play:
    """Those who have moved stay put, even if a knockout that came in late chose others."""
    tables, made = seating.table_count(play.seats), _made(play, moved)
    if all(seat == play.seats[each] or seat.table > tables for each, seat in made.items()):
        return note_moves(play, moved)
    sitting = play.sitting | made
    chairs = {
        seat: each
        for each, seat in [*sorted(sitting.items()), *made.items()]
        if seat and seat.seat <= play.structure.table_size
    }
    seated = {each: seat for seat, each in chairs.items()}
    standing = sorted(sitting.keys() - seated.keys())
    return play.with_seats(seating.settle(seated, standing, tables, turn.random), sitting)


def _made(play: Play, moved: Moved) -> dict[str, Seat]:
    """Without those who have since gone out, or whom another phone has already seen move."""
    sitting = play.sitting
    return {
        move.player: move.to
        for move in moved.moves
        if move.player in sitting
        and sitting[move.player] == move.was
        and min(move.to.table, move.to.seat) >= 1
    }
