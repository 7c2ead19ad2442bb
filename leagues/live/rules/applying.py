"""One action applied to a game. It gives the game that follows, or raises `Refused`."""

from dataclasses import replace

from leagues.live.rules import actions, chips, clock, field, knockouts, seat_moves
from leagues.live.rules.clock import Press
from leagues.live.rules.play import Jump, Play, deal
from leagues.live.rules.turn import GAME_OVER, Turn, conflict
from pubpoker.shared.problems import Problem, Refused, refuse_if
from scoring.formats import Format, Structure, check_structure


def apply(play: Play, action: actions.Action, turn: Turn) -> Play:
    match action:
        case actions.Timing():
            return _time(play, action, turn)
        case actions.Knockout():
            return knockouts.knock_out(play, action, turn)
        case actions.Undo():
            return play  # A replay leaves out what it cancels.
        case actions.Arrival():
            return field.arrive(play, action, turn)
        case actions.Removal():
            return field.remove(play, action, turn)
        case actions.Hand():
            return chips.note_hand(play, action, turn)
        case actions.Count():
            return chips.count_chips(play, action, turn)
        case actions.Restructure():
            return _restructure(play, action.structure, turn)
        case actions.Moved():
            return seat_moves.keep_seats_taken(play, action, turn)
        case actions.Tiebreak():
            return chips.record_draw(play, action, turn)


def with_structure(game: Format, structure: Structure) -> Format:
    refuse_if(check_structure(structure))
    if game.fixed_stack and structure.starting_chips != game.structure.starting_chips:
        detail = f"The league's rules set the stack at {game.structure.starting_chips:,}."
        raise Refused(Problem("stack_fixed", detail, "starting_chips"))
    return replace(game, structure=structure)


def _time(play: Play, timing: actions.Timing, turn: Turn) -> Play:
    if play.over and play.exits:
        raise Refused(GAME_OVER)
    changes_level = timing.press in (Press.NEXT, Press.PREVIOUS)
    if changes_level and timing.index not in (None, play.clock_at(turn.at).index):
        raise Refused(conflict("level_changed", "The level had already changed."))
    levels, jump = play.structure.levels, play.jump
    if changes_level:
        jump = Jump(turn.action_id, turn.at, play.clock)
    elif jump:
        jump = replace(jump, without=clock.press(jump.without, levels, timing.press, turn.at))
    return replace(play, clock=clock.press(play.clock, levels, timing.press, turn.at), jump=jump)


def _restructure(play: Play, structure: Structure, turn: Turn) -> Play:
    """A new size of table means a new draw."""
    game = with_structure(play.format, structure)
    refitted = clock.refit(play.clock, play.structure.levels, structure.levels, turn.at)
    if structure.table_size != play.structure.table_size:
        if play.exits:
            detail = "Someone is already out, so the tables can no longer be drawn again."
            raise Refused(conflict("under_way", detail, "table_size"))
        drawn = deal(play.entrants, game, play.features, now=turn.at, random=turn.random)
        play = replace(play.with_seats(drawn.seats, play.sitting), buttons=drawn.buttons)
    return replace(play, format=game, clock=refitted, jump=None)
