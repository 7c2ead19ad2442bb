from datetime import date
from decimal import Decimal

import pytest

from leagues.rules.changes import describe_changes
from leagues.rules.games import Entry, SeasonFacts, check_entry, same_result
from leagues.rules.people import Person, age_on
from pubpoker.shared.problems import NO_OVERRIDE
from scoring.books import open_book
from scoring.results import Finish, Result
from tests.build import MONDAY, TUESDAY
from tests.leagues.steps import HISTORY

NAMES = {"a": "Ada", "b": "Bram", "c": "Cleo"}
ROSTER = {key: Person(key, name) for key, name in NAMES.items()}
ROSTER["leap"] = Person("leap", "Lea", date(2008, 2, 29))
SEASON = SeasonFacts(date(2026, 1, 5), date(2027, 3, 28), TUESDAY, open_book("pub"), ROSTER)


def result(players, places=None, played_on=TUESDAY, points=()):
    given = [each and Decimal(each) for each in points] or [None] * len(players)
    places = places or range(1, len(players) + 1)
    return Result(played_on, tuple(map(Finish, players, places, given)))


def codes(game, override=NO_OVERRIDE):
    return [problem.code for problem in check_entry(Entry(game), SEASON, override).errors]


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (result("ab"), []),
        (result("abc", [1, 1, 3]), []),
        (result(["a", None, None]), []),
        (result(""), ["too_few_players"]),
        (result("a"), ["too_few_players"]),
        (result([None, None]), ["nobody_named"]),
        (result("aba"), ["listed_twice"]),
        (result("abc", [1, 2, 4]), ["gap_in_places"]),
        (result("ab", [2, 3]), ["gap_in_places"]),
        (result("abc", [1, 1, 2]), ["place_taken"]),
        (result("ab", [1, None]), ["no_place"]),
        (result("ab", [0, 1]), ["no_such_place"]),
        (result("az"), ["not_on_roster"]),
        (result(["a", *[None] * 999]), []),
        (result(["a", *[None] * 1000]), ["too_many_players"]),
        (result("ab", played_on=None), ["no_date"]),
        (result("ab", played_on=date(2026, 1, 5)), []),
        (result("ab", played_on=date(2026, 1, 4)), ["outside_season"]),
        (result("ab", played_on=date(2027, 1, 6)), ["future_date"]),
        (result("ab", played_on=date.max), ["outside_season"]),
        (result("ab", points=["9", "5"]), ["points_need_history"]),
    ],
)
def test_a_result_is_checked_in_itself(game, expected):
    assert codes(game) == expected


@pytest.mark.parametrize(
    ("places", "points", "expected"),
    [
        ([None, None], ["9", "5"], []),
        ([1, 7], ["9", "5"], []),
        ([1, 2], ["9", None], ["points_missing"]),
        ([0, 40_000], ["9", "5"], ["no_such_place"] * 2),
        ([1, 2], ["1e9", "NaN"], ["points_out_of_range"] * 2),
    ],
)
def test_history_may_bring_points_in_place_of_places(places, points, expected):
    assert codes(result("ab", places, points=points), HISTORY) == expected


def test_every_fault_is_told_at_once_with_its_row():
    sent = Entry(result("aba", [1, 2, 5], date(2027, 1, 6)), ("Row 4", "Row 5", "Row 6"))
    future, twice, gap = (each.detail for each in check_entry(sent, SEASON, NO_OVERRIDE).errors)
    assert future.startswith("Row 4: Wed 6 Jan 2027 has not come yet.")
    assert twice.startswith("Row 6: Ada is listed twice (see also row 4).")
    assert gap.startswith("Row 6: Ada is 5th, but nobody is 3rd to 4th.")


def test_a_leap_day_birthday_falls_on_the_first_of_march_in_other_years():
    assert codes(result(["a", "leap"], played_on=date(2026, 2, 28))) == ["under_age"]
    assert codes(result(["a", "leap"], played_on=date(2026, 3, 1))) == []


def test_a_leap_day_birthday_falls_on_the_day_in_a_leap_year():
    assert [age_on(date(2008, 2, 29), date(2028, 2, day)) for day in (28, 29)] == [19, 20]


def test_the_order_within_a_shared_place_makes_no_new_result():
    assert same_result(result("abc", [1, 2, 2]), result("acb", [1, 2, 2]))
    assert not same_result(result("abc"), result("acb"))
    assert not same_result(result("abc"), result("abc", played_on=MONDAY))


def test_a_correction_is_told_in_words():
    assert describe_changes(result("ab"), result(["b", "c", None], played_on=MONDAY), NAMES) == [
        "Date changed from Tue 5 Jan 2027 to Mon 4 Jan 2027",
        "Players changed from 2 to 3",
        "Bram: 2nd to 1st",
        "Cleo added: 2nd",
        "Ada removed: was 1st",
    ]
