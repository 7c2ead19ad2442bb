from collections import defaultdict
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finals.rules.book import FinalsParameters
from finals.rules.trip import National, Stack, balanced, is_under_age, plan_trip


def trip(november, may, home="", starts_on=date(2029, 3, 1), **born_on):
    stacks = {
        National(name, name): [Stack(*each) for each in chips.items()]
        for name, chips in {"November": november, "May": may}.items()
    }
    births = defaultdict(lambda: date(1980, 1, 1), born_on)
    rules = FinalsParameters()
    under_age = {name: is_under_age(births[name], starts_on, rules) for name in november | may}
    return plan_trip(stacks, under_age, set(home), (), rules)


def table(planned):
    return {each.player: each.starting_chips for each in planned.table}


@pytest.mark.parametrize(
    ("chips", "total", "target", "start"),
    [(100, 800, 900, 125), (100, 801, 900, 100), (100, 800, 1100, 150), (1000, 3000, 10**4, 3325)],
)
def test_a_stack_is_rounded_half_up_to_the_smallest_chip(chips, total, target, start):
    assert balanced(chips, total, target, 25) == start


@given(*[st.integers(1, 10**6)] * 4)
def test_equal_shares_always_start_level(own, others, november, may):
    planned = trip(
        {"A": own * november, "B": others * november}, {"C": own * may, "D": others * may}
    )
    assert table(planned)["A"] == table(planned)["C"]


def test_a_repeat_winners_may_stack_stays_in_mays_total():
    planned = trip({"A": 1000, "B": 3000}, {"A": 6000, "C": 2000})
    assert (planned.balanced_to, table(planned)) == (8000, {"B": 6000, "A": 2000, "C": 2000})


def test_the_last_one_out_has_a_holiday_and_no_seat():
    planned = trip({"A": 1000, "B": 0}, {})
    assert ([each.travels for each in planned.holidays], table(planned)) == (
        [True] * 2,
        {"A": 1000},
    )


def test_those_who_stay_at_home_change_nobody_elses_stack():
    planned = trip({"A": 1000, "B": 1000, "C": 2000}, {"D": 8000}, home="B", A=date(2010, 1, 1))
    assert table(planned) == {"D": 8000, "C": 4000}
    assert [(each.player, each.reason) for each in planned.cash] == [("A", "under_age")]


@pytest.mark.parametrize(
    ("born_on", "starts_on", "travels"),
    [
        (date(2008, 3, 1), date(2029, 3, 1), True),
        (date(2008, 3, 2), date(2029, 3, 1), False),
        (date(2008, 2, 29), date(2029, 2, 28), False),
        (date(2008, 2, 29), date(2029, 3, 1), True),
    ],
)
def test_age_is_taken_on_the_trips_first_day(born_on, starts_on, travels):
    planned = trip({"A": 1000}, {}, starts_on=starts_on, A=born_on)
    assert (bool(planned.table), bool(planned.cash)) == (travels, not travels)


def test_a_young_double_winner_is_paid_for_each_holiday():
    planned = trip({"A": 1000}, {"A": 1000}, A=date(2010, 1, 1))
    assert [each.reason for each in planned.cash] == ["under_age", "second_holiday"]


def test_a_missing_birth_date_is_a_question():
    assert trip({"A": 1000, "B": 1000}, {}, A=None).birth_date_needed == ("A",)
