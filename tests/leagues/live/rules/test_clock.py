from dataclasses import replace
from datetime import timedelta

from leagues.live.rules.actions import Restructure, Timing, Undo
from leagues.live.rules.clock import Press
from scoring.formats import Level
from tests.leagues.live.rules.games import do, game, minute, out, refusal

START, PAUSE, NEXT, PREVIOUS, ADD_MINUTE = map(Timing, Press)


def shows(play, at):
    clock = play.clock_at(minute(at))
    return clock.index, clock.left / timedelta(minutes=1), clock.running


def with_levels(play, *levels):
    return Restructure(replace(play.structure, levels=levels))


def test_it_waits_to_be_started_and_then_runs_through_the_levels_by_itself():
    assert shows(game("house", 6), 90) == (0, 7, False)
    play = do(game("house", 6), START, at=10)
    assert [shows(play, at)[:2] for at in (16, 17, 38, 60)] == [(0, 1), (1, 7), (4, 15), (5, 8)]
    assert play.clock_at(minute(18)).ends_at == minute(24)


def test_it_holds_the_last_level():
    play = do(game("house", 6), START)
    assert shows(play, 600) == shows(do(play, NEXT, at=600), 600) == (5, 0, True)
    assert play.clock_at(minute(600)).ends_at is None


def test_a_pause_keeps_the_time_left_and_starting_twice_loses_none():
    paused = do(do(game("pub", 6), START), PAUSE, at=20)
    assert shows(paused, 500) == (1, 10, False)
    assert shows(do(do(paused, START, at=500), START, at=503), 504) == (1, 6, True)


def test_next_and_previous_give_a_whole_level_and_a_minute_can_be_added():
    play = do(game("pub", 6), START)
    assert shows(do(play, NEXT, at=4), 4) == (1, 15, True)
    assert shows(do(play, PREVIOUS, at=20), 20) == shows(do(play, PREVIOUS, at=4), 4)
    assert shows(do(play, ADD_MINUTE, at=14), 15) == (0, 1, True)


def test_two_phones_cannot_each_skip_a_level():
    skip = Timing(Press.NEXT, index=0)
    assert refusal(do(game("pub", 6), skip), skip) == ["level_changed"]


def test_a_pause_that_arrives_late_still_stops_the_clock_when_it_was_pressed():
    play = do(do(game("pub", 6), START), ADD_MINUTE, at=10)
    assert shows(do(play, PAUSE, at=5), 30) == (0, 11, False)
    assert shows(do(do(play, PAUSE, at=5), START, at=8), 12) == (0, 7, True)


def test_a_slip_on_previous_can_be_undone_and_loses_no_time():
    slipped = do(do(game("pub", 6), START), PREVIOUS, at=20, action_id="slip")
    assert shows(do(slipped, Undo(cancels=("slip",)), at=21), 22) == (1, 8, True)


def test_it_stops_with_the_game_and_carries_on_if_that_is_undone():
    over = do(do(game("pub", 2), START), out("p2"), at=5)
    assert shows(over, 9) == (0, 10, False)
    assert shows(do(over, Undo(), at=6), 9) == (0, 6, True)


def test_new_levels_keep_the_level_in_play_and_the_time_played():
    play = do(game("pub", 6), START)
    first, second, *_ = play.structure.levels
    longer = with_levels(play, first, Level(10), replace(second, minutes=20))
    assert shows(do(play, longer, at=20), 20) == (2, 15, True)
    assert shows(do(play, with_levels(play, first), at=50), 50) == (0, 15, True)
