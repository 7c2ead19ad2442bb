"""A seat that may have been played in is no longer its holder's to give up."""

from datetime import date

import pytest

from finals.services import answers
from pubpoker.accounts.models import User
from tests.build import london
from tests.leagues.steps import refused


def test_a_holder_who_checked_in_can_neither_decline_nor_carry(circuit, crown):
    owner = User.objects.create(email="owner@example.com")
    crown.league.memberships.create(user=owner)
    circuit.check_in("Bo")
    for actor in (None, owner):
        with refused("checked_in"):
            answers.decline_offer(circuit.offer("Bo"), actor=actor)
    circuit.play("Bo Ada")
    circuit.check_in("Bo", circuit.november)
    with refused("checked_in"):
        circuit.carry("Bo")
    assert (circuit.holders(circuit.november), circuit.holders(circuit.may)) == (["Bo"], [])


def test_once_it_starts_only_those_who_run_it_record_a_decline(circuit, crown, manager, clock):
    clock(circuit.north.starts_at)
    with refused("final_started"):
        circuit.decline("Bo")
    answers.decline_offer(circuit.offer("Bo"), actor=manager)
    assert circuit.holders() == ["Ada", "Cy", "Di"]


@pytest.mark.parametrize("answer", ["open", "accepted"])
def test_undoing_a_check_in_leaves_the_answer_from_before(circuit, crown, answer):
    if answer == "accepted":
        circuit.accept("Bo")
    story = circuit.story("Bo")
    for arrived in (True, True, False, False):
        circuit.check_in("Bo", arrived=arrived)
    assert (circuit.offer("Bo").state, circuit.story("Bo")) == (answer, story)


def test_an_offer_reopened_after_its_deadline_has_time_to_be_answered(circuit, crown, clock):
    circuit.change(circuit.north, reply_by=london("2027-05-01 12:00"))
    circuit.check_in("Bo")
    clock("2027-05-02 12:00")
    circuit.check_in("Bo", arrived=False)
    assert circuit.offer("Bo").expires_at == london("2027-05-05 12:00")


def test_a_ban_holds_when_a_seat_is_carried_or_its_final_is_moved(circuit, crown):
    circuit.bar("Cy", kind="suspension", starts_on=date(2027, 5, 20), ends_on=date(2027, 5, 30))
    circuit.change(circuit.north, held_on=date(2027, 5, 22))
    assert circuit.holders() == ["Ada", "Bo", "Di"]
    circuit.play("Ada Bo")
    circuit.bar("Ada", kind="suspension", starts_on=date(2028, 5, 1), ends_on=date(2028, 5, 31))
    with refused("cannot_carry"):
        circuit.carry("Ada")


def test_a_ban_from_the_league_that_they_qualified_in_stops_an_extra_seat(circuit, crown):
    circuit.player("Zed")
    fox = circuit.pub("Zed Yan Xi")
    circuit.award()
    circuit.bar("Zed", fox.league)
    with refused("cannot_be_entered"):
        circuit.add_seat("Zed", circuit.november)
