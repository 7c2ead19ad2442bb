from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from scoring.books import open_book
from scoring.results import Finish, Result

BOOK = open_book("pub")


def game(*names, places=None):
    places = places or range(1, len(names) + 1)
    return Result(None, tuple(map(Finish, names, places)))


def points(result, book=BOOK):
    return [score.points for score in book.score_season([result]).games[0].scores]


def table(*results):
    return {row.player: row for row in BOOK.score_season(results).standings}


def test_eleven_players_score_as_in_the_books_table():
    assert points(game(*"ABCDEFGHIJK")) == [1940, 1400, 1110, 820, 530, 340, 200, 160, 120, 80, 40]


def test_two_players_take_the_first_two_bonuses():
    assert points(game("A", "B")) == [1580, 1040]


def test_a_shared_place_splits_the_places_that_it_covers():
    shared = game(*"ABCDEFGHIJK", places=[1, 2, 3, 3, 5, 6, 6, 8, 9, 10, 11])
    assert points(shared)[2:7] == [965, 965, 530, 270, 270]


def test_a_score_shows_its_sum():
    winner = BOOK.score_season([game(*"ABC")]).games[0].scores[0]
    assert [(part.label, part.points) for part in winner.parts] == [
        ("40 × 3 players", 120),
        ("bonus for 1st", 1500),
    ]


def test_an_unnamed_player_counts_towards_the_field_and_scores_for_no_one():
    assert points(game("A", None, "C")) == [1620, 0, 790]
    assert list(table(game("A", None, "C"))) == ["A", "C"]


def test_history_that_kept_only_points_keeps_them():
    kept = Result(None, (Finish("A", None, Decimal("12.5")), Finish("B", None, Decimal(3))))
    assert points(kept) == [Decimal("12.5"), 3]


def test_the_books_numbers_are_parameters():
    book = open_book("pub", {"points_per_player": 1, "bonuses": [10]})
    assert points(game(*"ABC"), book) == [13, 2, 1]
    assert open_book("pub", book.stored_parameters()) == book


def test_stored_parameters_spell_out_every_default():
    stored = BOOK.stored_parameters()
    assert stored["bonuses"] == [1500, 1000, 750, 500, 250, 100]
    weekly = {"weeks": 12, "games_a_week": 1, "min_games": 10, "weeks_to_upload": 4}
    assert stored["weekly"] == weekly


def test_countback_runs_through_every_place_and_explains_itself():
    rows = table(game(*"ABCDEFGHI"), game(*"ABCDEFIHG"))
    assert [(rows[name].points, rows[name].rank) for name in "GIH"] == [
        (160, 7),
        (160, 7),
        (160, 9),
    ]
    assert rows["H"].tie_note == "Level on points. Behind on 7th places, 0 to 1."
    assert "Shares the rank" in rows["G"].tie_note
    assert rows["A"].tie_note == ""


def test_three_thirds_are_level_with_a_whole():
    thirds = game("A", "B", "C", places=[1, 1, 1])
    wholes = [game("X", "Y", "Z"), game("Y", "Z", "X"), game("Z", "X", "Y")]
    rows = table(thirds, thirds, thirds, *wholes)
    assert rows["A"].points == rows["X"].points == 3490
    assert (rows["A"].rank, rows["X"].rank) == (1, 4)


@given(st.lists(st.integers(1, 5), min_size=1, max_size=12))
def test_sharing_places_never_changes_what_a_game_gives_out(group_sizes):
    places = [sum(group_sizes[:i]) + 1 for i, size in enumerate(group_sizes) for _ in range(size)]
    names = [f"P{number}" for number in range(len(places))]
    assert round(sum(points(game(*names, places=places))), 9) == sum(points(game(*names)))


@given(st.lists(st.permutations("ABCDEFGH"), min_size=1, max_size=5), st.randoms())
def test_the_order_of_games_never_decides_a_rank(orders, random):
    games = [game(*order) for order in orders]
    assert table(*games) == table(*random.sample(games, len(games)))
