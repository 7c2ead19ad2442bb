from decimal import Decimal
from itertools import pairwise

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from finals.queries.entrants import entrants_of
from finals.queries.integrity import seat_inconsistencies
from finals.rules.stacks import SeasonRecord, earned_stack
from finals.services import answers
from finals.services.results import enter_title_result
from leagues.live.models import Tournament
from tests.api import faults
from tests.finals.season_finals.test_seats import route
from tests.leagues.live.tables import play_out


@pytest.mark.parametrize(
    ("formula", "chips"),
    [
        ("1000 + Points * 10", 1125),
        ("points", 13),
        ("10000 - 500 * rank + played", 9007),
        ("points - 20", None),
        ("100 / (rank - 2)", None),
    ],
)
def test_a_stack_is_a_whole_number_of_chips_above_nothing(formula, chips):
    assert earned_stack(formula, "a", SeasonRecord(Decimal("12.5"), 2, 7)).chips == chips


@pytest.mark.parametrize(
    ("sent", "fault"),
    [
        ({"stack_formula": "knockouts"}, ("bad_formula", "stack_formula")),
        ({"stack_formula": "points - 30"}, ("no_stack", "stack_formula")),
        ({"payouts": [60, 30]}, ("invalid", "payouts")),
        ({"payouts": [110, -10]}, ("invalid", "payouts")),
        ({"qualifying": {"percent": 0}}, ("seats_nobody", "qualifying.percent")),
        ({"held_on": "2025-12-31"}, ("out_of_order", "held_on")),
    ],
)
def test_a_plan_that_cannot_work_is_refused(club, as_owner, sent, fault):
    assert faults(as_owner.post(route(club), 400, **{"held_on": "2027-01-29"} | sent)) == [fault]
    as_owner.get(route(club), 404)


def test_the_stacks_reach_the_door_and_the_table_and_stay_once_dealt(club, owner, as_owner):
    club.award()
    answers.decline_offer(club.offer(2), actor=None)

    def at_the_door():
        return [each.chips for each in entrants_of(club.final, owner)]

    assert at_the_door() == [2000, 1800, 1500]
    drawn = as_owner.post(route(club, "tournaments/"), players=club.ids(0, 1, 3))
    assert drawn["chips_in_play"] == 5300
    club.play(0, 1)
    assert at_the_door() == [2000, 1800, 1500]
    refused = as_owner.patch(route(club), 409, stack_formula="5000")
    assert faults(refused) == [("final_started", "stack_formula")]
    play_out(Tournament.objects.get(), owner)
    as_owner.post(f"tournaments/{drawn['id']}/publish/")
    assert as_owner.get(route(club, "result/"))["champion"] == "Ada Quill"


def test_nobody_is_dealt_in_without_a_stack(club, as_owner):
    club.award(stack_formula="150 - points")
    club.play(0, 1)
    refused = as_owner.post(route(club, "tournaments/"), 400, players=club.ids(0, 2))
    assert faults(refused) == [("no_stack", "players")]


def test_the_result_fixes_the_pot_until_it_is_taken_back(club, as_owner):
    def prizes():
        return as_owner.get(route(club))["prizes_pence"]

    club.award()
    assert faults(as_owner.put(route(club, "result/"), 400, order=club.ids(2, 0))) == [
        ("order_too_short", "order")
    ]
    as_owner.put(route(club, "result/"), order=club.ids(2, 0, 1))
    assert prizes() == [533, 319, 212]
    club.play(0, 1)
    as_owner.put(route(club, "result/"), order=club.ids(0, 2, 1), version=1, reason="Swapped")
    assert prizes() == [533, 319, 212]
    assert faults(as_owner.patch(route(club), 409, payouts=[100])) == [("final_played", "payouts")]
    as_owner.post(route(club, "result/withdraw/"), 200, version=2, reason="Too soon")
    assert prizes() == [665, 399, 266]


def test_only_those_who_may_see_money_see_the_prizes(club, owner, browse, as_visitor):
    final = club.award()
    enter_title_result(final, club.ids(2, 0, 1), actor=owner)
    for path in final.get_absolute_url(), reverse("export-final", args=[final.pk, "result", "csv"]):
        assert "£5.33".encode() in browse(owner).get(path).getvalue()
        assert "£".encode() not in browse().get(path).getvalue()
    assert as_visitor.get(route(club))["prizes_pence"] is None


@settings(
    max_examples=20, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(
    places=st.integers(1, 8),
    cuts=st.sets(st.integers(1, 9999), max_size=5),
    declining=st.lists(st.integers(0, 7), max_size=5),
)
def test_seats_go_down_the_standings_and_the_whole_pot_is_paid(club, places, cuts, declining):
    edges = [0, *sorted(cuts), 10_000]
    shares = [Decimal(high - low) / 100 for low, high in pairwise(edges)]
    with transaction.atomic():
        final = club.award(qualifying={"places": places}, payouts=shares)
        in_line = list(range(min(places + 3, 8)))
        for index in declining:
            if index in in_line[:places] and len(in_line) > 1:
                answers.decline_offer(club.offer(index), actor=None)
                in_line.remove(index)
        assert club.holders() == in_line[:places]
        order = club.ids(*reversed(club.holders()))
        paid = enter_title_result(final, order, actor=club.owner).final.paid_pence
        assert (sum(paid), len(paid)) == (8 * 133, min(len(shares), len(order)))
        assert not list(seat_inconsistencies())
        transaction.set_rollback(True)
