from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.live.rules.actions import Arrival, Count, Moved, Removal, Undo
from leagues.live.rules.replay import LogEntry, extend, replay
from leagues.live.rules.seating import SeatMove, TableSeat
from tests.leagues.live.evenings import evening, first_taps
from tests.leagues.live.rules.games import EIGHT, Logged, do, game, minute, out, sizes
from tests.leagues.live.rules.test_seating import assert_sound


def gone(play):
    return [each.player for each in reversed(play.gone)]


def at_table(play, table):
    return sorted(each for each, seat in play.seats.items() if seat.table == table)


@settings(max_examples=200, deadline=None)
@given(st.sampled_from(["pub", "casa", "house", "dollars"]), st.integers(4, 20), st.data())
def test_two_phones_make_one_game_whatever_the_outages_and_the_order_of_arrival(
    rules, entrants, data
):
    start = game(rules, entrants).start
    played, as_sent = evening(data, start, EIGHT, ["late1", "late2"])
    expected = replay(start, played, {}).play
    for arrivals in (as_sent, data.draw(st.permutations(played))):
        play = start
        for count, tap in enumerate(arrivals):
            play = extend(start, arrivals[:count], play, tap, {}).play
            assert_sound(play)
        assert play == expected


@settings(max_examples=100, deadline=None)
@given(st.sampled_from(["pub", "casa"]), st.integers(4, 20), st.data())
def test_each_player_goes_out_at_the_first_tap_that_was_not_undone(rules, entrants, data):
    start = game(rules, entrants).start
    played, as_sent = (
        [tap for tap in taps if not isinstance(tap.action, Removal)]
        for taps in evening(data, start, EIGHT, [])
    )
    assert gone(replay(start, as_sent, {}).play) == first_taps(played)


def test_a_refused_tap_leaves_the_moves_of_the_undo_before_it():
    start = game("pub", 9).start
    taps = [out("p1"), Undo(cancels=("tap0",)), Removal("nobody")]
    log = [LogEntry(f"tap{at}", minute(at + 1), tap) for at, tap in enumerate(taps)]
    undone, refused = (replay(start, log[:end], {}).play for end in (2, 3))
    assert (bool(undone.moves), list(refused.refused)) == (True, ["tap2"])
    assert refused.moves == undone.moves


def test_the_earlier_of_two_taps_stands_though_it_arrives_later():
    play = do(game("pub", 6), out("p3"), at=4, action_id="second")
    for at, player in enumerate(["p3", "p5", "p6"], 1):
        play = do(play, out(player), at=at)
    assert (gone(play), play.refused) == (["p3", "p5", "p6"], {"second": "already_out"})


def test_an_undo_cancels_its_own_tap_and_not_the_real_knockout_from_the_other_phone():
    for real_at in (2, 4):
        play = do(game("pub", 6), out("p2"), at=real_at, action_id="real")
        play = do(play, out("p2"), at=1, action_id="slip")
        play = do(play, Undo(cancels=("slip",)), at=3)
        assert [each.ids for each in play.exits] == [("real",)]


def test_a_plain_undo_takes_the_last_played_with_any_second_tap_of_it():
    play = do(do(game("pub", 6), out("p1"), at=5), out("p2"), at=3)
    play = do(play, out("p1"), at=6, queued=True)
    assert gone(do(play, Undo(), at=7)) == ["p2"]
    assert gone(do(play, Undo(), at=4)) == ["p1"]


def test_a_count_goes_with_the_knockout_that_is_undone_and_raises_no_refusal():
    play = do(game("house", 4), out("p4"), Count({"p1": 1, "p2": 2, "p3": 3}), Undo(), out("p4"))
    assert (play.stacks, play.refused) == ({}, {})


def test_moves_wait_through_later_knockouts_until_they_are_marked_done():
    merged = do(game("pub", 9), out("p9"))
    mover, *others = (move.player for move in merged.waiting_moves)
    later = do(merged, out(mover))
    assert others
    assert [move.player for move in later.waiting_moves] == others
    assert do(later, Moved()).waiting_moves == ()


def test_an_undo_asks_back_only_those_who_had_moved():
    drawn = game("pub", 9)
    merged = do(drawn, out("p9"))
    assert do(merged, Undo()).waiting_moves == ()
    undone = do(merged, Moved(), Undo())
    assert undone.seats == drawn.seats
    back = {SeatMove(move.player, move.to, move.was) for move in merged.waiting_moves}
    assert set(undone.waiting_moves) == back


def test_a_final_table_that_has_sat_down_is_not_drawn_again_by_a_late_knockout():
    drawn = game("pub", 10)
    first, second, early = at_table(drawn, 2)[:3]
    seated = do(drawn, out(first), out(second), Moved(), at=10)
    late = do(seated, out(early), at=5)
    assert (sizes(late), late.waiting_moves) == ([7], ())
    assert late.seats.items() <= seated.seats.items()


def test_a_move_to_a_chair_that_is_not_there_seats_nobody_in_it():
    play = do(game("pub", 6), Arrival(("late",)))
    for chair in (
        TableSeat(0, 1),
        TableSeat(1, -1),
        TableSeat(1, 99),
        TableSeat(9, 1),
        play.seats["p1"],
    ):
        assert_sound(do(play, Moved((SeatMove("late", None, chair),))))


def test_knockouts_that_a_game_starts_with_can_be_undone_and_take_late_ones_between_them():
    drawn = game("pub", 10)
    one = do(drawn, out("p1"), at=1)
    two = do(one, out("p2"), at=3)
    start = replace(two.play, exits=tuple(replace(each, action_ids=()) for each in two.exits))
    stored = Logged(start, (), start)
    assert gone(do(stored, out("p3"), at=2)) == ["p1", "p3", "p2"]
    assert do(stored, Undo(), at=4).seats == one.seats
    assert do(stored, Undo(), Undo(), at=4).seats == drawn.seats
