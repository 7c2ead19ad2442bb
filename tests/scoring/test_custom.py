from decimal import Decimal

import pytest

from scoring.books import open_book
from scoring.results import Finish, Result
from scoring.scheme import Feature
from tests.scoring.games import errors, friday, match, points, scored, warnings

SHARED_SECOND = Result(None, tuple(map(Finish, "ABCD", [1, 2, 2, 4])))


def book(**parameters):
    return open_book("custom", {"places": [25, 18, 15], **parameters})


@pytest.mark.parametrize(
    ("parameters", "earned"),
    [
        ({}, [25, 18, 15, 0]),
        ({"per_player_beaten": 2}, [31, 22, 17, 0]),
        ({"per_knockout": "0.5"}, [26, 18, Decimal("15.5"), 0]),
        ({"attendance": 1}, [26, 19, 16, 1]),
    ],
)
def test_a_score_adds_place_players_beaten_knockouts_and_attendance(parameters, earned):
    assert points(book(**parameters), match("ABCD", {"D": "C"})) == earned


def test_a_shared_place_is_split_or_paid_in_full():
    assert points(book(per_player_beaten=1), SHARED_SECOND) == [28, 18, 18, 0]
    assert points(book(per_player_beaten=1, ties="full"), SHARED_SECOND) == [28, 20, 20, 0]


def test_a_split_counts_the_places_past_the_end_of_the_list_as_nothing():
    assert points(book(places=[25, 18]), SHARED_SECOND) == [25, 9, 9, 0]


def test_only_the_best_games_count_and_the_later_of_two_equal_ones_is_dropped():
    games = [match(order, played_on=friday(n)) for n, order in enumerate(["BA", "AB", "BAC"])]
    for given in (games, games[::-1]):
        season = scored(book(best=2), *given)
        dropped = {
            (result.played_on, finish.player)
            for result, game in zip(given, season.games, strict=True)
            for finish, score in zip(result.finishes, game.scores, strict=True)
            if score.dropped
        }
        assert dropped == {(friday(2), "A"), (friday(1), "B")}
        table = [(row.player, row.points, row.played) for row in season.standings]
        assert table == [("B", 50, 3), ("A", 43, 3), ("C", 15, 1)]


def test_level_totals_share_a_rank():
    season = scored(book(), match("ABC"), match("BAC"))
    assert [row.rank for row in season.standings] == [1, 1, 3]


def test_knockouts_are_asked_for_only_where_they_score_and_may_be_left_out():
    paying, unsaid = book(per_knockout=1), match("ABC", {"C": None})
    assert (book().features, paying.features) == ({Feature.PLACE_POINTS}, {Feature.KNOCKOUTS})
    assert (warnings(book(), unsaid), warnings(paying, unsaid)) == ([], ["no_collector"])
    assert errors(paying, match("ABC", {"B": "C"})) == ["collector_already_out"]
