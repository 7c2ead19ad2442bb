"""Winning hands, and the survivors' stacks, for games that stop early."""

from collections.abc import Iterator
from dataclasses import replace

from leagues.live.rules.actions import Count, Hand, Tiebreak
from leagues.live.rules.play import Play
from leagues.live.rules.turn import Turn, conflict
from pubpoker.shared.phrases import counted, listed
from pubpoker.shared.problems import Problem, Refused, refuse_if
from scoring.hands import BadHand, read_hand
from scoring.house.checks import MAX_HANDS
from scoring.scheme import Feature


def note_hand(play: Play, hand: Hand, turn: Turn) -> Play:
    if Feature.NIGHTS not in play.features:
        raise Refused(Problem("invalid", "These rules give nothing for a hand.", "cards"))
    if hand.player not in play.entrants:
        raise Refused(turn.absent(hand.player))
    try:
        noted = (hand.player, " ".join(read_hand(hand.cards)))
    except BadHand as fault:
        raise Refused(Problem(fault.code, f"That hand {fault}.", "cards")) from fault
    hands, name = list(play.hands), turn.name(hand.player)
    if hand.struck_out:
        if noted not in hands:
            raise Refused(conflict("no_such_hand", f"That hand is not noted for {name}.", "cards"))
        hands.remove(noted)
    elif sum(player == hand.player for player, _ in hands) == MAX_HANDS:
        raise Refused(conflict("too_many_hands", f"{name} already has {MAX_HANDS} hands.", "cards"))
    else:
        hands.append(noted)
    return replace(play, hands=tuple(hands))


def record_draw(play: Play, tiebreak: Tiebreak, turn: Turn) -> Play:
    if tiebreak.player not in dict(play.hands):
        detail = f"No hand is noted for {turn.name(tiebreak.player)}."
        raise Refused(conflict("no_such_hand", detail, "player"))
    return replace(play, won_draw=tiebreak.player)


def count_chips(play: Play, count: Count, turn: Turn) -> Play:
    if not play.format.counts_chips:
        raise Refused(Problem("invalid", "This game is played to a winner, with no count."))
    if not play.over:
        raise Refused(still_playing(play))
    refuse_if(_check_stacks(play, count, turn))
    return replace(play, stacks=dict(count.stacks), dead_chips_counted=count.dead_chips)


def still_playing(play: Play) -> Problem:
    left = counted(len(play.seats), "player")
    return conflict(
        "still_playing", f"{left} are still in, and this game stops at {play.stops_at}."
    )


def _check_stacks(play: Play, count: Count, turn: Turn) -> Iterator[Problem]:
    for player in sorted(count.stacks.keys() - play.seats.keys()):
        yield conflict("not_a_survivor", f"{turn.name(player)} is not still in.", "stacks")
    if missing := [turn.name(each) for each in play.seats if not count.stacks.get(each)]:
        yield Problem("no_chips", f"Give the chips of {listed(missing)}.", "stacks")
    if count.dead_chips and Feature.NIGHTS not in play.features:
        yield Problem("invalid", "These rules have no dead chips.", "dead_chips")
