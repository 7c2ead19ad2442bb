from dataclasses import replace

import pytest

from leagues.live.rules.actions import (
    Arrival,
    Count,
    Hand,
    Knockout,
    Out,
    Removal,
    Restructure,
    Special,
    Undo,
)
from tests.leagues.live.rules.games import do, game, out, refusal, sizes

ROYAL = "As Ks Qs Js Ts"


def places(play):
    return [(each.player, each.place) for each in play.order]


def test_the_last_one_in_wins_and_one_hand_lists_its_best_placed_first():
    play = do(game("pub", 4), out("p1"), out("p3", "p2"))
    assert play.ready
    assert places(play) == [("p4", 1), ("p3", 2), ("p2", 3), ("p1", 4)]


@pytest.mark.parametrize(("rules", "third"), [("pub", 2), ("casa", 3)])
def test_equal_stacks_share_a_place_only_where_the_book_lets_them(rules, third):
    play = do(game(rules, 3), out("p2", "p3", special=Special.EQUAL_STACKS))
    assert places(play) == [("p1", 1), ("p2", 2), ("p3", third)]


def test_the_winner_collects_the_last_bounty_without_being_named():
    assert do(game("casa", 2), out("p2")).gone[0].by == "p1"


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (out("p5", by="p1"), "already_out"),
        (out("p4", by="p5"), "collector_already_out"),
        (Knockout((Out("p3", "p4"), Out("p4", "p1"))), "collector_already_out"),
        (out("p4", by="p4"), "knocked_out_by_self"),
        (out("p4"), "no_collector"),
        (out("p9", by="p1"), "not_playing"),
        (out("p4", by="p9"), "not_playing"),
        (out("p4", "p4", by="p1"), "listed_twice"),
        (out("p1", "p2", "p3", "p4"), "nobody_left"),
        (out("p4", by="p1", dead_chips=50), "invalid"),
        (out("p4", by="p1", special=Special.EQUAL_STACKS), "invalid"),
        (Undo("p4"), "not_the_last"),
        (Arrival(("p5",)), "already_out"),
        (Arrival(("p4",)), "already_playing"),
        (Arrival(("late", "late")), "listed_twice"),
        (Removal("p1"), "has_played"),
        (Hand("p1", ROYAL), "invalid"),
        (Count({"p1": 1}), "invalid"),
    ],
)
def test_what_does_not_fit_is_refused_with_its_cause(action, code):
    assert refusal(do(game("casa", 5), out("p5", by="p1")), action) == [code]


def test_nothing_follows_the_end_but_undo():
    play = do(game("pub", 3), out("p3"), out("p2"))
    assert refusal(play, out("p1")) == refusal(play, Arrival(("late",))) == ["game_over"]
    assert refusal(do(play, Undo(), Undo()), Undo()) == ["nothing_to_undo"]


def test_a_knockout_that_waited_for_a_signal_takes_the_place_that_it_had_at_the_table():
    play = do(game("casa", 5), out("p4", by="p1"), at=30)
    late = do(play, out("p5", by="p4"), at=20)
    assert [(each.player, each.place) for each in late.gone] == [("p4", 4), ("p5", 5)]
    assert do(play, out("p1", by="p2"), at=20).refused == {"a0": "collector_already_out"}


@pytest.mark.parametrize(("starters", "survivors"), [(7, 3), (8, 4)])
def test_a_house_game_stops_early_and_is_ready_once_its_chips_are_counted(starters, survivors):
    play = game("house", starters)
    assert refusal(play, Count({})) == ["still_playing"]
    while not play.over:
        play = do(play, out(f"p{len(play.seats)}", dead_chips=50))
    assert (len(play.seats), play.dead_chips, play.ready) == (survivors, 200, False)
    assert refusal(play, Count({"p1": 9, "p7": 9})) == ["not_a_survivor", "no_chips"]
    counted = do(play, Count({each: 100 * int(each[1]) for each in play.seats}))
    assert counted.ready
    assert places(counted)[0] == (f"p{survivors}", 1)
    reopened = do(counted, Undo())
    assert (reopened.stacks, reopened.dead_chips) == ({}, 150)


def test_a_hand_is_noted_as_typed_and_can_be_struck_out():
    play = do(game("house", 6), Hand("p1", "10♠ a♠ k♠ q♠ j♠"))
    assert play.hands == (("p1", ROYAL),)
    assert do(play, Hand("p1", ROYAL, struck_out=True)).hands == ()
    assert refusal(play, Hand("p2", ROYAL, struck_out=True)) == ["no_such_hand"]
    assert refusal(play, Hand("p2", "As As Qs Js Ts")) == ["card_twice"]


def test_a_name_ticked_by_mistake_leaves_the_field_and_takes_no_place():
    play = do(game("pub", 9), out("p9"), Removal("p8"))
    assert (len(play.entrants), play.gone[0].place) == (8, 8)


def test_tables_change_size_by_a_new_draw_and_only_before_anyone_is_out():
    play = game("pub", 10)
    larger = Restructure(replace(play.structure, table_size=10))
    assert sizes(do(play, larger)) == [10]
    assert refusal(do(play, out("p1")), larger) == ["under_way"]
