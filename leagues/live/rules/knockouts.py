"""Putting players out, and bringing them back."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from leagues.live.rules.actions import Knockout, Out, Special, Undo
from leagues.live.rules.play import Exit, Play
from leagues.live.rules.turn import GAME_OVER, Turn, clash
from pubpoker.phrases import listed
from pubpoker.problems import Problem, Refused, refuse_if
from scoring.scheme import Feature


def knock_out(play: Play, knockout: Knockout, turn: Turn) -> Play:
    refuse_if(_check_players(play, knockout, turn))
    going = {out.player for out in knockout.outs}
    staying = {player: seat for player, seat in play.seats.items() if player not in going}
    if len(staying) == 1 and Feature.KNOCKOUTS in play.features:
        outs = tuple(Out(out.player, out.by or next(iter(staying))) for out in knockout.outs)
        knockout = structs.replace(knockout, outs=outs)
    refuse_if([*_check_collectors(play, knockout, turn), *_check_dead_chips(play, knockout)])
    after = play.reseated(staying, [], turn.random)
    vacated = {out.player: play.seats[out.player] for out in knockout.outs}
    return replace(after, exits=(*play.exits, Exit(knockout, turn.at, vacated, after.moves)))


def undo(play: Play, wanted: Undo, turn: Turn) -> Play:
    """Everyone goes back to the seat that they had. A later arrival in one of those moves."""
    if not play.exits:
        raise Refused(clash("nothing_to_undo", "Nobody is out, so there is nothing to undo."))
    last = play.exits[-1]
    if wanted.player and wanted.player not in last.vacated:
        names = listed([turn.name(each) for each in last.vacated])
        detail = f"The last knockout is now that of {names}, not {turn.name(wanted.player)}."
        raise Refused(clash("not_the_last", detail, "player"))
    moved = {move.player: move.was for move in last.moves if move.was and move.player in play.seats}
    back = {**last.vacated, **moved}
    claimed = set(back.values())
    seats = {**{each: seat for each, seat in play.seats.items() if seat not in claimed}, **back}
    standing = [each for each in play.seats if each not in seats]
    return replace(play.reseated(seats, standing, turn.random), exits=play.exits[:-1])


def _check_players(play: Play, knockout: Knockout, turn: Turn) -> Iterator[Problem]:
    seen, problems = set(), []
    for player in (out.player for out in knockout.outs):
        name = turn.name(player)
        if player not in play.entrants:
            problems.append(turn.absent(player))
        elif player not in play.seats:
            problems.append(clash("already_out", f"{name} is already out.", "player"))
        elif player in seen:
            problems.append(Problem("listed_twice", f"{name} is listed twice.", "together"))
        seen.add(player)
    if problems:
        yield from problems
    elif play.over:
        yield GAME_OVER
    elif len(seen) == len(play.seats):
        yield Problem("nobody_left", "Someone won that hand. Leave them out of it.", "together")
    elif knockout.special == Special.EQUAL_STACKS and len(seen) < 2:
        yield Problem("invalid", "Equal stacks takes two players or more.", "special")


def _check_collectors(play: Play, knockout: Knockout, turn: Turn) -> Iterator[Problem]:
    """Judged as the game stood when it happened, since another phone may have gone on since."""
    later = [out for each in play.exits if each.at > turn.at for out in each.knockout.outs]
    still_in = {*play.seats, *(out.player for out in later)}
    for out in reversed(knockout.outs):
        name = turn.name(out.player)
        still_in.remove(out.player)
        if victims := [turn.name(each.player) for each in later if each.by == out.player]:
            detail = f"{name} knocked out {listed(victims)} after that, so was still in."
            yield clash("collected_later", detail, "player")
        if out.by is None:
            if Feature.BOUNTIES in play.features:
                yield Problem("no_collector", f"Say who collects the bounty on {name}.", "by")
        elif out.by == out.player:
            yield Problem("knocked_out_by_self", f"{name} cannot knock themselves out.", "by")
        elif out.by not in play.entrants:
            yield turn.absent(out.by, "by")
        elif out.by not in still_in:
            detail = f"{turn.name(out.by)} is already out, so cannot have knocked out {name}."
            yield clash("collector_already_out", detail, "by")


def _check_dead_chips(play: Play, knockout: Knockout) -> Iterator[Problem]:
    if knockout.dead_chips and Feature.NIGHTS not in play.features:
        yield Problem("invalid", "These rules have no dead chips.", "dead_chips")
    elif knockout.dead_chips >= play.chips_in_play:
        detail = f"Only {play.chips_in_play:,} chips are in play. Count the dead ones again."
        yield Problem("impossible_chips", detail, "dead_chips")
