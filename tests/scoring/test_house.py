from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.books import open_book
from scoring.house.pot import score_night
from tests.scoring.games import errors, faults, friday, house_game, points, scored, warnings

BOOK = open_book("house")
NIGHTLY = open_book("house", {"bonus_per": "night"})
SIX, SEVEN, EIGHT, ELEVEN = "ABCDEF", "ABCDEFG", "ABCDEFGH", "ABCDEFGHIJK"
STACKS = (8000, 4000, 3000)
QUADS, PAIR, LOW_PAIR = "9c 9d 9h 9s 2d", "Ah Ad 7c 4s 2h", "Kh Kd 7c 4s 2h"
STRAIGHT, SAME_STRAIGHT = "9h 8d 7c 6s 5h", "9s 8s 7d 6d 5c"


def night(*games, book=BOOK):
    return score_night([book.arrange(each) for each in games], book.parameters, str)


def pence(*games):
    return {row.standing.player: row.pence for row in night(*games).rows if row.pence}


@pytest.mark.parametrize(
    ("stacks", "earned"),
    [
        ((1000, 750, 500, 250), [3, 2, 1, 0]),
        ((1000, 500, 500, 250), [3, 2, 2, 0]),
        ((1000, 1000, 500, 250), [3, 3, 1, 0]),
        ((1000, 750, 500, 500), [3, 2, 1, 1]),
        ((250, 500, 750, 1000), [0, 1, 2, 3]),
    ],
)
def test_survivors_rank_by_chips_and_equal_stacks_take_the_higher_places_points(stacks, earned):
    assert points(BOOK, house_game(EIGHT, stacks)) == [*earned, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("hands", "drawn", "holder"),
    [
        ({"A": [PAIR], "F": [QUADS]}, "", "F"),
        ({"E": [STRAIGHT, LOW_PAIR], "F": [PAIR, SAME_STRAIGHT]}, "", "F"),
        ({"E": [STRAIGHT, LOW_PAIR], "F": [SAME_STRAIGHT], "D": [PAIR, PAIR]}, "", "E"),
        ({"E": [STRAIGHT], "F": [SAME_STRAIGHT]}, "F", "F"),
        ({"E": [QUADS], "F": [STRAIGHT]}, "F", "E"),
    ],
    ids=["went out", "next best", "one beats none", "draw", "no tie to draw"],
)
def test_one_player_gets_the_bonus_for_the_best_hand(hands, drawn, holder):
    earned = dict(zip(SIX, points(BOOK, house_game(SIX, STACKS, hands, drawn)), strict=True))
    assert earned == {"A": 3, "B": 2, "C": 1, "D": 0, "E": 0, "F": 0, holder: 1}


@pytest.mark.parametrize("drawn", ["", "D"])
def test_a_tie_to_the_last_hand_withholds_the_bonus_until_one_of_them_wins_the_draw(drawn):
    game = house_game(SIX, STACKS, {"E": [STRAIGHT], "F": [SAME_STRAIGHT]}, drawn)
    assert sum(points(BOOK, game)) == 6
    assert "draw" in scored(BOOK, game).games[0].flag
    assert warnings(BOOK, game) == ["draw_needed"]


def test_a_setting_gives_one_bonus_a_night():
    games = [
        house_game(SIX, STACKS, {"E": [PAIR]}, number=1),
        house_game(SIX, STACKS, {"F": [QUADS]}, number=2),
        house_game(SIX, STACKS, {"D": [LOW_PAIR]}, played_on=friday(4)),
    ]
    for book, bonuses in ((BOOK, [1, 1, 1]), (NIGHTLY, [1, 0, 1])):
        totals = {row.player: row.points for row in scored(book, *games).standings}
        assert [totals[player] for player in "DEF"] == bonuses


def test_a_nights_tied_hands_flag_the_first_game_in_whichever_order_they_come():
    one = house_game(SIX, STACKS, {"E": [STRAIGHT]}, number=1)
    two = house_game(SIX, STACKS, {"F": [SAME_STRAIGHT]}, number=2)
    assert [bool(game.flag) for game in scored(NIGHTLY, one, two).games] == [True, False]
    assert [bool(game.flag) for game in scored(NIGHTLY, two, one).games] == [False, True]


def test_a_bad_hand_in_one_game_does_not_stop_the_next_being_checked():
    spoilt = house_game(SIX, STACKS, {"A": ["As Ks"]}, number=1)
    assert faults(NIGHTLY, house_game(SIX, STACKS, number=2), [spoilt]) == []


def test_level_points_are_separated_by_the_sum_of_chips():
    games = house_game(SIX, STACKS), house_game("BACDEF", (9000, 3500, 2500))
    rows = [(r.player, r.rank, r.points, r.chips) for r in scored(BOOK, *games).standings[:2]]
    assert rows == [("B", 1, 5, 13000), ("A", 2, 5, 11500)]


def test_third_takes_ten_pounds_second_twenty_and_first_the_rest():
    assert pence(house_game(SIX, STACKS)) == {"A": 3000, "B": 2000, "C": 1000}


def test_two_level_winners_of_ninety_pounds_take_forty_each_and_third_ten():
    assert pence(house_game(ELEVEN[:9], (100, 100, 50))) == {"A": 4000, "B": 4000, "C": 1000}


def test_seventy_pounds_three_ways_gives_the_spare_penny_in_name_order():
    assert pence(house_game("CBADEFG", (500, 500, 500))) == {"A": 2334, "B": 2333, "C": 2333}


def test_two_level_in_third_share_its_prize():
    game = house_game(EIGHT, (900, 800, 100, 100))
    assert pence(game) == {"A": 5000, "B": 2000, "C": 500, "D": 500}


@given(
    st.lists(
        st.tuples(
            st.lists(st.sampled_from(ELEVEN), min_size=2, unique=True),
            st.lists(st.sampled_from([50, 100, 2500]), min_size=1, max_size=4),
        ),
        min_size=1,
        max_size=5,
    ),
    st.integers(0, 100_000),
    st.lists(st.integers(0, 100_000), max_size=5),
)
def test_a_nights_payouts_add_up_to_its_pot_in_any_order(played, buy_in, prizes):
    book = open_book("house", {"buy_in_pence": buy_in, "prizes_pence": prizes})
    games = [house_game(*each, number=number) for number, each in enumerate(played, 1)]
    table = night(*games, book=book)
    assert table.pot_pence == buy_in * len({name for starters, _ in played for name in starters})
    assert sum(row.pence for row in table.rows) == table.pot_pence
    assert min(row.pence for row in table.rows) >= 0
    assert night(*reversed(games), book=book) == table


@pytest.mark.parametrize(
    ("starters", "stacks", "found"),
    [
        (SEVEN, (9000, 5000, 3500), []),
        (SEVEN, (9000, 5000, 3000, 500), [("too_many_survivors", False)]),
        (EIGHT, (9000, 6000, 3000, 2000), []),
        (EIGHT, (9000, 6000, 3000, 1000, 1000), [("too_many_survivors", False)]),
        (EIGHT, (9000, 6000, 5000, 0), [("few_survivors", True)]),
        (EIGHT, (), [("no_survivors", False)]),
    ],
)
def test_a_game_stops_at_three_survivors_or_at_four_from_eight_starters(starters, stacks, found):
    game = house_game(starters, stacks)
    assert [(each.code, each.is_warning) for each in faults(BOOK, game)] == found


def test_chips_that_do_not_add_up_with_the_dead_ones_only_warn():
    game = house_game(SIX, (8000, 4000, 2850))
    assert faults(BOOK, replace(game, dead_chips=150)) == []
    for dead, gap in ((100, "50 short"), (200, "50 too many")):
        [fault] = faults(BOOK, replace(game, dead_chips=dead))
        assert (fault.code, fault.is_warning) == ("chip_mismatch", True)
        assert gap in fault.detail


@pytest.mark.parametrize(("size", "refused"), [(5, True), (6, False), (10, False), (11, True)])
def test_a_night_has_six_to_ten_players(size, refused):
    assert errors(BOOK, house_game(ELEVEN[:size], STACKS)) == ["night_size"] * refused


def test_a_nights_size_counts_everyone_in_any_of_its_games():
    ten = house_game(ELEVEN[:10], STACKS, number=1)
    assert errors(BOOK, house_game("ABCD", STACKS, number=2), [ten]) == []
    assert errors(BOOK, house_game("ABCDEK", STACKS, number=2), [ten]) == ["night_size"]


@pytest.mark.parametrize(
    ("game", "codes"),
    [
        (house_game(SIX, STACKS, number=5), []),
        (house_game(SIX, STACKS, number=6), ["too_many_games"]),
        (house_game(SIX, STACKS, {"A": ["As As 2d 3d 4d"]}), ["card_twice"]),
        (house_game(SIX, STACKS, {"A": [PAIR, "As Ks"]}), ["hand_not_five"]),
        (house_game(SIX, STACKS, {"A": [PAIR] * 51}), ["too_many_hands"]),
        (house_game(SIX, STACKS, drawn="AB"), ["several_won_draw"]),
        (house_game(SIX, (8000, 4000, -1)), ["impossible_chips"]),
        (house_game(SIX, STACKS, dead_chips=10**9 + 1), ["impossible_chips"]),
        (house_game([*"ABCDE", None], STACKS), ["unnamed"]),
    ],
)
def test_each_bad_input_is_named(game, codes):
    assert errors(BOOK, game) == codes
