from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.books import open_book
from scoring.casa import BOUNTY, JOINING, POSITION, position_points
from scoring.results import Away, Finish, Move, MoveReason, Result
from tests.scoring.games import errors, friday, match, points, scored, warnings

BOOK = open_book("casa")
SUMMER = open_book("casa", {"summer": True})
FIVE = "ABCDE"
MONDAY, THURSDAY, FRIDAY, SUNDAY = (date(2026, 3, day) for day in (2, 5, 6, 8))
DAY = timedelta(days=1)


@st.composite
def seasons(draw):
    matches = []
    for week in range(draw(st.integers(1, 4))):
        order = draw(st.permutations([f"P{n}" for n in range(30)]))[: draw(st.integers(5, 30))]
        by = {order[n]: order[draw(st.integers(0, n - 1))] for n in range(1, len(order))}
        matches.append(match(order, by, friday(week // 2), number=week % 2 + 1))
    return matches


def bounties(score):
    return {part.player: float(part.points) for part in score.parts if part.label == BOUNTY}


@pytest.mark.parametrize("n", [2, 5, 24, 25, 26, 30, 200])
def test_position_points_follow_the_books_formula(n):
    r = 2 ** ((min(n, 25) - 5) / 50 - 1)
    book = [70 * n * r**i / ((1 - r ** (n + 1)) / (1 - r) - 1) for i in range(1, n + 1)]
    assert list(map(float, position_points(n, BOOK.parameters))) == pytest.approx(book, rel=1e-11)


def test_the_winner_of_thirty_gets_714_5194_for_position():
    assert round(position_points(30, BOOK.parameters)[0], 4) == Decimal("714.5194")


def test_a_score_is_position_then_bounties_with_the_winners_own_then_joining():
    first, second, third, *_ = scored(BOOK, match(FIVE, {"E": "B"})).games[0].scores
    assert bounties(first) == dict.fromkeys("ABCD", 20)
    assert bounties(second) == {"E": 20}
    assert [(part.label, round(part.points, 4)) for part in third.parts] == [
        (POSITION, Decimal("45.1613")),
        (JOINING, 10),
    ]


def test_a_bounty_comes_from_the_matches_before_and_a_newcomers_is_100():
    season = scored(BOOK, match(FIVE), match("FABCD", played_on=friday(1)))
    before = dict(zip(FIVE, map(float, points(BOOK, match(FIVE))), strict=True))
    heads = {"F": 100} | {player: (400 + before[player]) / 5 for player in "ABCD"}
    shares = {player: 20 * 5 * head / sum(heads.values()) for player, head in heads.items()}
    assert bounties(season.games[1].scores[0]) == pytest.approx(shares, rel=1e-12)


@settings(max_examples=40, deadline=None)
@given(seasons())
def test_a_match_with_every_collector_known_gives_out_100_for_each_player(matches):
    for game in scored(BOOK, *matches).games:
        parts = [part for score in game.scores for part in score.parts]
        for label, each in ((POSITION, 70), (BOUNTY, 20), (JOINING, 10)):
            given_out = sum(part.points for part in parts if part.label == label)
            assert round(given_out, 15) == each * len(game.scores)
        assert round(sum(score.points for score in game.scores), 15) == 100 * len(game.scores)


@settings(max_examples=40, deadline=None)
@given(seasons(), st.data())
def test_the_order_in_which_matches_are_given_never_matters(matches, data):
    shuffled = data.draw(st.permutations(matches))
    one, other = scored(BOOK, *matches), scored(BOOK, *shuffled)
    assert list(other.games) == [one.games[matches.index(each)] for each in shuffled]
    assert set(one.standings) == set(other.standings)


def test_an_unranked_match_gives_no_points_and_moves_no_bounty():
    small, later = match("ABCD"), match(FIVE, played_on=friday(1))
    assert points(BOOK, small) == [0, 0, 0, 0]
    assert warnings(BOOK, small) == ["unranked"]
    assert scored(BOOK, small, later).standings == scored(BOOK, later).standings


def test_summer_ranks_a_match_of_any_size():
    assert round(sum(points(SUMMER, match("AB"))), 15) == 200


@pytest.mark.parametrize(
    ("played_on", "details", "because"),
    [
        (FRIDAY, {}, ""),
        (THURSDAY, {}, "no move recorded"),
        (THURSDAY, {"history": True}, ""),
        (THURSDAY, {"moved": Move(MoveReason.EVENT, MONDAY)}, ""),
        (MONDAY, {"moved": Move(MoveReason.HOLIDAY, MONDAY, FRIDAY)}, ""),
        (SUNDAY, {"moved": Move(MoveReason.POLL, MONDAY, FRIDAY)}, ""),
        (SUNDAY, {"moved": Move(MoveReason.POLL, MONDAY + DAY)}, "after that week's Monday"),
        (THURSDAY, {"moved": Move(MoveReason.OTHER, MONDAY)}, "something other than"),
        (SUNDAY + DAY, {"moved": Move(MoveReason.POLL, MONDAY, FRIDAY)}, "out of its week"),
        (MONDAY - DAY, {"moved": Move(MoveReason.POLL, friday(0), FRIDAY)}, "out of its week"),
        (FRIDAY, {"moved": Move(MoveReason.POLL, friday(0), FRIDAY - 7 * DAY)}, "out of its week"),
        (FRIDAY, {"away": Away(FRIDAY - 14 * DAY)}, ""),
        (FRIDAY, {"away": Away(FRIDAY - 13 * DAY)}, "13 days of notice"),
        (FRIDAY, {"away": Away(FRIDAY - 13 * DAY), "history": True}, "13 days of notice"),
    ],
)
def test_a_move_or_a_trip_needs_its_reason_and_its_notice(played_on, details, because):
    for book in (BOOK, SUMMER):
        [game] = scored(book, match(FIVE, played_on=played_on, **details)).games
        assert bool(game.unranked_because) == bool(because)
        assert because in game.unranked_because


@pytest.mark.parametrize(
    ("result", "codes"),
    [
        (match(FIVE, {"E": "D", "D": "C"}), []),
        (match(FIVE, {"C": "D"}), ["collector_already_out"]),
        (match(FIVE, {"C": "C"}), ["knocked_out_by_self"]),
        (match(FIVE, {"C": "Z"}), ["collector_absent"]),
        (match(FIVE, {"A": "B"}), ["winner_knocked_out"]),
        (match(FIVE, {"C": None}), ["no_collector"]),
        (match(FIVE, away=Away(friday(1))), ["announced_late"]),
    ],
)
def test_each_bad_input_is_named(result, codes):
    assert errors(BOOK, result) == codes


def test_a_place_is_never_shared_except_in_history_that_kept_its_own_points():
    *others, last = match(FIVE).finishes
    shared = [*others, replace(last, place=4)]
    assert errors(BOOK, Result(FRIDAY, tuple(shared))) == ["shared_place"]
    kept = tuple(replace(each, given_points=Decimal(5)) for each in shared)
    assert errors(BOOK, Result(FRIDAY, kept, history=True)) == []


def test_history_without_a_collector_leaves_that_bounty_unawarded_and_is_flagged():
    result = match(FIVE, {"C": None}, history=True)
    assert (errors(BOOK, result), warnings(BOOK, result)) == ([], ["no_collector"])
    assert round(sum(points(BOOK, result)), 15) == 480
    assert scored(BOOK, result).games[0].flag.startswith("1 bounty had no collector")


def test_negative_points_from_history_cannot_cancel_the_bounties_out():
    owed = Result(friday(0), tuple(Finish(each, None, Decimal(-400)) for each in FIVE))
    assert round(sum(points(BOOK, owed, match(FIVE, played_on=friday(1)))), 15) == 500
