"""One action applied to a game. It gives the game that follows, or raises `Refused`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from leagues.live.rules import actions, clock, deals, knockouts, purchases, seating
from leagues.live.rules.clock import Press
from leagues.live.rules.play import (
    DEAL_STANDS,
    ActionContext,
    Jump,
    Play,
    conflict,
    deal,
    game_over,
)
from leagues.live.rules.seating import TableSeat
from leagues.sheets.limits import MAX_PLAYERS
from pubpoker.shared.phrases import counted, listed
from pubpoker.shared.problems import Problem, Refused, refuse_if
from scoring.formats import Format, Structure, check_structure
from scoring.hands import BadHand, read_hand
from scoring.house.checks import MAX_HANDS
from scoring.scheme import Feature

TOO_FEW = Problem("too_few_players", "A game needs at least two players.", "players")


def apply(play: Play, action: actions.Action, context: ActionContext) -> Play:
    match action:
        case actions.Timing():
            return _time(play, action, context)
        case actions.Knockout():
            return knockouts.knock_out(play, action, context)
        case actions.Undo():
            return play  # A replay leaves out what it cancels.
        case actions.Arrival():
            return _arrive(play, action, context)
        case actions.Removal():
            return _remove(play, action, context)
        case actions.Hand():
            return _note_hand(play, action, context)
        case actions.Count():
            return _count_chips(play, action, context)
        case actions.Restructure():
            return _restructure(play, action.structure, context)
        case actions.Moved():
            return _keep_seats_taken(play, action, context)
        case actions.Tiebreak():
            return _record_draw(play, action, context)
        case actions.Reseat():
            return _reseat(play, action, context)
        case actions.Buy():
            return purchases.buy(play, action, context)
        case actions.Pay():
            return purchases.pay(play, action, context)
        case actions.Deal():
            return deals.agree(play, action, context)


def with_structure(game: Format, structure: Structure) -> Format:
    refuse_if(check_structure(structure))
    if game.fixed_stack and structure.starting_chips != game.structure.starting_chips:
        detail = f"The league's rules set the stack at {game.structure.starting_chips:,}."
        raise Refused(Problem("stack_fixed", detail, "starting_chips"))
    return replace(game, structure=structure)


def check_field(players: Sequence[str], context: ActionContext) -> Iterator[Problem]:
    for player, times in Counter(players).items():
        if times > 1:
            yield Problem("listed_twice", f"{context.name(player)} is listed twice.", "players")
    if len(players) < 2:
        yield TOO_FEW
    elif len(players) > MAX_PLAYERS:
        detail = f"A game can have at most {MAX_PLAYERS:,} players."
        yield Problem("too_many_players", detail, "players")


def still_playing(play: Play) -> Problem:
    left = counted(len(play.seats), "player")
    return conflict(
        "still_playing", f"{left} are still in, and this game stops at {play.stops_at}."
    )


def _time(play: Play, timing: actions.Timing, context: ActionContext) -> Play:
    if play.ended_at:
        raise Refused(game_over(play))
    changes_level = timing.press in (Press.NEXT, Press.PREVIOUS)
    if changes_level and timing.index not in (None, play.clock_at(context.at).index):
        raise Refused(conflict("level_changed", "The level had already changed."))
    levels, jump = play.structure.levels, play.jump
    if changes_level:
        jump = Jump(context.action_id, context.at, play.clock)
    elif jump:
        jump = replace(jump, without=clock.press(jump.without, levels, timing.press, context.at))
    return replace(play, clock=clock.press(play.clock, levels, timing.press, context.at), jump=jump)


def _restructure(play: Play, structure: Structure, context: ActionContext) -> Play:
    """A new size of table means a new draw."""
    game = with_structure(play.format, structure)
    refitted = clock.refit(play.clock, play.structure.levels, structure.levels, context.at)
    if structure.table_size != play.structure.table_size:
        if play.exits:
            detail = "Someone is already out, so the tables can no longer be drawn again."
            raise Refused(conflict("under_way", detail, "table_size"))
        drawn = deal(play.entrants, game, play.features, now=context.at, random=context.random)
        play = replace(play.with_seats(drawn.seats, play.sitting), buttons=drawn.buttons)
    return replace(play, format=game, clock=refitted, jump=None)


def _arrive(play: Play, arrival: actions.Arrival, context: ActionContext) -> Play:
    """Each takes a seat at a smallest table. Another opens only when all are full."""
    if play.ended_at:
        raise Refused(game_over(play))
    if play.agreement:
        raise Refused(DEAL_STANDS)
    way_back = "needs a rebuy" if Feature.REBUYS in play.features else "cannot re-enter"
    refuse_if(
        conflict("already_playing", f"{context.name(each)} already has a seat.", "players")
        if each in play.seats
        else conflict("already_out", f"{context.name(each)} is out, and {way_back}.", "players")
        for each in arrival.players
        if each in play.entrants
    )
    entrants = (*play.entrants, *arrival.players)
    refuse_if(check_field(entrants, context))
    return replace(play, entrants=entrants).reseated(play.seats, [*arrival.players], context.random)


def _remove(play: Play, removal: actions.Removal, context: ActionContext) -> Play:
    player, name = removal.player, context.name(removal.player)
    if player not in play.entrants:
        raise Refused(context.absent(player))
    on_record = {each for placed in play.gone for each in (placed.player, placed.by)}
    on_record |= {each for bought in play.purchases for each in (bought.player, bought.collector)}
    if player in on_record or player in dict(play.hands):
        raise Refused(conflict("has_played", f"{name} has played, so must take a place.", "player"))
    if play.ended_at:
        raise Refused(game_over(play))
    if play.agreement:
        raise Refused(DEAL_STANDS)
    if len(play.entrants) == 2:
        raise Refused(TOO_FEW)
    seats = {each: seat for each, seat in play.seats.items() if each != player}
    entrants = tuple(each for each in play.entrants if each != player)
    return replace(play, entrants=entrants).reseated(seats, [], context.random)


def _reseat(play: Play, reseat: actions.Reseat, context: ActionContext) -> Play:
    player, to, name = reseat.player, reseat.to, context.name(reseat.player)
    if player not in play.entrants:
        raise Refused(context.absent(player))
    if player not in play.seats:
        raise Refused(conflict("already_out", f"{name} is already out.", "player"))
    tables, size = seating.tables_of(play.seats), play.structure.table_size
    if not (1 <= to.table <= len(tables) and 1 <= to.seat <= size):
        detail = f"There is no such seat. The game has {counted(len(tables), 'table')} of {size}."
        raise Refused(conflict("no_such_seat", detail, "seat"))
    was = play.seats[player]
    swapped = {each: was for each, seat in play.seats.items() if seat == to}
    evens_up = was.table == to.table or len(tables[was.table - 1]) > len(tables[to.table - 1])
    if not (swapped or evens_up):
        detail = f"That would leave the tables uneven. Swap {name} with someone at that table."
        raise Refused(conflict("uneven_tables", detail, "table"))
    return play.with_seats(play.seats | swapped | {player: to}, play.sitting)


def _keep_seats_taken(play: Play, moved: actions.Moved, context: ActionContext) -> Play:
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
    return play.with_seats(seating.settle(seated, standing, tables, context.random), sitting)


def note_moves(play: Play, moved: actions.Moved) -> Play:
    """Record where they now sit. Any who belong elsewhere are asked to move again."""
    sitting = play.sitting | _made(play, moved)
    return replace(play.with_seats(play.seats, sitting), moves=play.moves)


def _made(play: Play, moved: actions.Moved) -> dict[str, TableSeat]:
    """Without those who have since gone out, or whom another phone has already seen move."""
    sitting = play.sitting
    return {
        move.player: move.to
        for move in moved.moves
        if move.player in sitting
        and sitting[move.player] == move.was
        and min(move.to.table, move.to.seat) >= 1
    }


def _note_hand(play: Play, hand: actions.Hand, context: ActionContext) -> Play:
    if Feature.NIGHTS not in play.features:
        raise Refused(Problem("invalid", "These rules give nothing for a hand.", "cards"))
    if hand.player not in play.entrants:
        raise Refused(context.absent(hand.player))
    try:
        noted = (hand.player, " ".join(read_hand(hand.cards)))
    except BadHand as fault:
        raise Refused(Problem(fault.code, f"That hand {fault}.", "cards")) from fault
    hands, name = list(play.hands), context.name(hand.player)
    if hand.struck_out:
        if noted not in hands:
            raise Refused(conflict("no_such_hand", f"That hand is not noted for {name}.", "cards"))
        hands.remove(noted)
    elif sum(player == hand.player for player, _ in hands) == MAX_HANDS:
        raise Refused(conflict("too_many_hands", f"{name} already has {MAX_HANDS} hands.", "cards"))
    else:
        hands.append(noted)
    return replace(play, hands=tuple(hands))


def _record_draw(play: Play, tiebreak: actions.Tiebreak, context: ActionContext) -> Play:
    if tiebreak.player not in dict(play.hands):
        detail = f"No hand is noted for {context.name(tiebreak.player)}."
        raise Refused(conflict("no_such_hand", detail, "player"))
    return replace(play, won_draw=tiebreak.player)


def _count_chips(play: Play, count: actions.Count, context: ActionContext) -> Play:
    if not play.format.counts_chips:
        raise Refused(Problem("invalid", "This game is played to a winner, with no count."))
    if not play.over:
        raise Refused(still_playing(play))
    refuse_if(_check_stacks(play, count, context))
    return replace(play, stacks=dict(count.stacks), dead_chips_counted=count.dead_chips)


def _check_stacks(play: Play, count: actions.Count, context: ActionContext) -> Iterator[Problem]:
    for player in sorted(count.stacks.keys() - play.seats.keys()):
        yield conflict("not_a_survivor", f"{context.name(player)} is not still in.", "stacks")
    if missing := [context.name(each) for each in play.seats if not count.stacks.get(each)]:
        yield Problem("no_chips", f"Give the chips of {listed(missing)}.", "stacks")
    if count.dead_chips and Feature.NIGHTS not in play.features:
        yield Problem("invalid", "These rules have no dead chips.", "dead_chips")
