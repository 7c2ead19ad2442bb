"""Rivals on real threads, each with its own connection."""

from functools import partial

import pytest
from django.db import IntegrityError

from finals.services import answers, locking
from finals.services.sweep import sweep_offers
from leagues.services.locking import read_again
from tests.build import london
from tests.leagues.services.test_races import race

pytestmark = pytest.mark.django_db(transaction=True)


def answer(give, offer):
    return partial(give, offer, actor=None)


def two_declines_at_a_regional(circuit):
    circuit.pub("Ada Bo Cy Di Ed Flo")
    circuit.award()
    race(*(answer(answers.decline_offer, circuit.offer(name)) for name in ("Ada", "Bo")))
    assert circuit.holders() == ["Cy", "Di", "Ed"]


def a_decline_and_a_carry_over_of_one_seat(circuit):
    circuit.play("Ada Bo", seats=1)
    offer = circuit.offer("Ada", circuit.november)
    outcomes = race(answer(answers.decline_offer, offer), answer(answers.carry_offer, offer))
    assert ["offer_closed"] in outcomes
    assert circuit.holders(circuit.november) + circuit.holders(circuit.may) in (["Bo"], ["Ada"])


RACES = pytest.mark.parametrize(
    "rivals", [two_declines_at_a_regional, a_decline_and_a_carry_over_of_one_seat]
)


@RACES
def test_simultaneous_answers_never_give_one_seat_to_two_people(circuit, rivals):
    rivals(circuit)


@RACES
@pytest.mark.postgres
def test_the_same_races_are_lost_without_the_locks(circuit, rivals, monkeypatch):
    monkeypatch.setattr(locking, "lock", list)
    monkeypatch.setattr(locking, "lock_one", read_again)
    with pytest.raises(IntegrityError, match=r"one_holder_a_seat|one_seat_a_final"):
        rivals(circuit)


def test_two_regionals_awarded_at_once_seat_a_double_qualifier_once(circuit):
    south = circuit.regional("South")
    circuit.pub("Ada Bo", places=1)
    circuit.pub("Ada Cy", south, places=1)
    race(circuit.award, partial(circuit.award, south))
    assert circuit.holders() + circuit.holders(south) in (["Ada", "Cy"], ["Bo", "Ada"])


def test_two_sweeps_at_once_pass_a_seat_down_once(circuit, crown, clock):
    circuit.change(circuit.north, reply_by=london("2027-05-01 12:00"))
    clock("2027-05-01 12:00")
    assert sum(swept.expired for swept in race(sweep_offers, sweep_offers)) == 3
    assert circuit.holders() == ["Di", "Ed", "Flo"]
