from collections import Counter
from math import ceil
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from leagues.live.rules.actions import Arrival, Removal, Reseat, Undo
from leagues.live.rules.seating import TableSeat, tables_of
from tests.leagues.live.rules.games import do, game, out, refusal, sizes

BOOKS = st.sampled_from(["pub", "casa", "house", "custom"])
SEEDS = st.integers(0, 2**32)


def assert_sound(play):
    limit, tables = play.structure.table_size, sizes(play)
    assert tables[0] <= limit
    assert tables[0] - tables[-1] <= 1
    assert len(set(play.seats.values())) == len(play.seats)
    assert all(1 <= seat.seat <= limit for seat in play.seats.values())
    assert sorted([*play.seats, *(each.player for each in play.gone)]) == sorted(play.entrants)


def any_knockout(play, random):
    by, *going = random.sample(
        sorted(play.seats), min(random.choice([2, 2, 2, 3, 5]), len(play.seats))
    )
    return out(*going, by=by)


def test_every_field_from_2_to_200_is_drawn_at_the_fewest_level_tables():
    for rules, limit in {"pub": 8, "casa": 10}.items():
        for entrants in range(2, 201):
            play = game(rules, entrants)
            assert_sound(play)
            assert len(sizes(play)) == len(play.buttons) == ceil(entrants / limit)


@settings(max_examples=15, deadline=None)
@given(BOOKS, st.integers(2, 60), SEEDS)
@example("pub", 82, 0)
@example("casa", 2, 0)
def test_tables_stay_level_to_the_end_and_undo_restores_every_seat(rules, entrants, seed):
    random = Random(seed)
    play, history = game(rules, entrants, random), []
    while not play.over:
        history.append(play.seats)
        play = do(play, any_knockout(play, random))
        assert_sound(play)
        moved = {each for each, seat in play.seats.items() if seat != history[-1][each]}
        assert {move.player for move in play.moves} == moved
        if rules != "casa" or entrants > 20:
            assert len(sizes(play)) == ceil(len(play.seats) / play.structure.table_size)
    while history:
        play = do(play, Undo())
        assert play.seats == history.pop()


@settings(max_examples=60, deadline=None)
@given(BOOKS, st.integers(5, 45), SEEDS)
def test_tables_stay_level_whatever_mix_of_arrivals_knockouts_and_undoing(rules, entrants, seed):
    random = Random(seed)
    play = game(rules, entrants, random)
    for step in range(40):
        choices = [Undo()] if play.exits else []
        if not (play.over and play.exits):
            choices.append(Arrival((f"late{step}",)))
        if not play.over:
            choices += [any_knockout(play, random)] * 2
            if idle := sorted(play.seats.keys() - {each.by for each in play.gone}):
                choices += [Removal(random.choice(idle))] * (len(play.entrants) > 2)
        play = do(play, random.choice(choices))
        assert_sound(play)


@pytest.mark.parametrize(
    ("rules", "entrants", "merges_at"),
    [
        ("casa", 11, 6),
        ("casa", 12, 6),
        ("casa", 13, 7),
        ("casa", 20, 10),
        ("casa", 21, 10),
        ("pub", 11, 8),
    ],
)
def test_the_final_table_forms_when_the_book_says(rules, entrants, merges_at):
    play = game(rules, entrants)
    while len(sizes(play)) > 1:
        play = do(play, out(f"p{len(play.seats)}", by="p1"))
    assert len(play.seats) == merges_at


def test_a_random_player_moves_from_the_largest_table_to_the_seat_just_left():
    play = game("casa", 11)
    loser = next(each for each, seat in play.seats.items() if seat.table == 2)
    by = next(each for each in play.seats if each != loser)
    moves = [do(play, out(loser, by=by), action_id=f"k{seed}").moves for seed in range(60)]
    assert {(move.was.table, move.to) for (move,) in moves} == {(1, play.seats[loser])}
    assert len({move.player for (move,) in moves}) == 6


def test_a_late_arrival_sits_at_a_smallest_table_and_moves_nobody():
    play = do(game("pub", 11), Arrival(("late",)))
    assert [(move.player, move.to.table, move.to.seat) for move in play.moves] == [("late", 2, 6)]


def test_an_arrival_opens_a_table_only_when_all_are_full():
    assert sizes(do(game("pub", 8), Arrival(("late",)))) == [5, 4]
    assert sizes(do(game("casa", 10), out("p2", by="p1"), Arrival(("late",)))) == [10]


def test_any_player_can_draw_any_seat_and_the_house_draws_its_button_apart():
    draws = [game("house", 6, Random(seed)) for seed in range(300)]
    seats = Counter(play.seats["p1"].seat for play in draws)
    assert seats.keys() == {play.buttons[0] for play in draws} == set(range(1, 7))
    assert min(seats.values()) > 30
    assert game("pub", 20).buttons == (1, 1, 1)


def test_a_chosen_seat_is_taken_or_swapped_unless_the_tables_would_be_uneven():
    play = game("pub", 9)
    (large, *_), (small, *_) = tables_of(play.seats)
    assert do(play, Reseat(large, TableSeat(2, 8))).seats == play.seats | {large: TableSeat(2, 8)}
    swap = Reseat(small, play.seats[large])
    swapped = play.seats | {small: play.seats[large], large: play.seats[small]}
    assert do(play, swap).seats == do(play, swap, swap).seats == swapped
    assert list(refusal(play, Reseat(small, TableSeat(1, 8)))) == ["uneven_tables"]
    for seat in (TableSeat(3, 1), TableSeat(1, 9), TableSeat(0, 0)):
        assert list(refusal(play, Reseat(small, seat))) == ["no_such_seat"]
