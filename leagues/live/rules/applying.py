"""One action applied to a game. It gives the game that follows, or raises `Refused`."""

from dataclasses import replace

from leagues.live.rules import actions, chips, clock, field, knockouts
from leagues.live.rules.clock import Press
from leagues.live.rules.play import Play, deal
from leagues.live.rules.turn import GAME_OVER, Turn, clash
from pubpoker.problems import Problem, Refused, refuse_if
from scoring.formats import Format, Structure, check_structure


def apply(play: Play, action: actions.Action, turn: Turn) -> Play:
    match action:
        case actions.Timing():
            return _time(play, action, turn)
        case actions.Knockout():
            return knockouts.knock_out(play, action, turn)
        case actions.Undo():
            return knockouts.undo(play, action, turn)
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
        raise Refused(clash("level_changed", "The level had already changed."))
    pressed = clock.press(play.clock, play.structure.levels, timing.press, turn.at)
    return replace(play, clock=pressed)


def _restructure(play: Play, structure: Structure, turn: Turn) -> Play:
    """A new size of table means a new draw."""
    game = with_structure(play.format, structure)
    refitted = clock.refit(play.clock, play.structure.levels, structure.levels, turn.at)
    if structure.table_size != play.structure.table_size:
        if play.exits:
            detail = "Someone is already out, so the tables can no longer be drawn again."
            raise Refused(clash("under_way", detail, "table_size"))
        drawn = deal(play.entrants, game, play.features, now=turn.at, random=turn.random)
        play = replace(drawn, hands=play.hands)
    return replace(play, format=game, clock=refitted)
