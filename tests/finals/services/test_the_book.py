"""Each example in the pub rule book, with the book's own numbers."""

from datetime import date

import pytest

from leagues.models import Player
from tests.finals.services.circuit import Circuit
from tests.leagues.steps import refused
from tests.snapshots import built_once

TWENTY = " ".join(["Ada Bo Cy Di", *(f"P{number}" for number in range(16))])


@pytest.fixture
@built_once
def circuit(office, clock):
    clock("2027-10-03 12:00")
    circuit = Circuit(office, qualifiers_per_seat=10)
    circuit.north = circuit.change(circuit.north, held_on=date(2027, 10, 9))
    return circuit


@pytest.fixture
def two_seats(circuit):
    """Twenty qualifiers, of whom Ada and Bo win the seats for November."""
    circuit.pub(TWENTY, places=20)
    circuit.award()
    circuit.play(TWENTY)


def test_three_places_and_two_absentees_never_reach_seventh(circuit, crown):
    circuit.decline("Ada")
    circuit.decline("Bo")
    assert circuit.holders() == ["Cy", "Di", "Ed"]
    assert circuit.story("Di") == "Won by coming 1st at Pub 1, declined on 3 Oct, passed to 4th"
    circuit.decline("Di")
    assert circuit.holders() == ["Cy", "Ed", "Flo"]
    circuit.decline("Ed")
    assert (circuit.holders(), circuit.empty_seats()) == (["Cy", "Flo"], ["lapsed"])


def test_82_qualifiers_give_8_seats_however_few_turn_up(circuit):
    names = [f"P{number}" for number in range(82)]
    circuit.pub(" ".join(names), places=82)
    circuit.award()
    for name in names[-3:]:
        circuit.decline(name)
    assert (len(circuit.holders()), circuit.north.qualifiers) == (79, 82)
    circuit.play(" ".join(names[:30]), complete=True)
    assert (circuit.north.national_seats, circuit.holders(circuit.november)) == (8, names[:8])


@pytest.mark.usefixtures("two_seats")
def test_a_repeat_qualifier_takes_the_next_prize_and_the_seat_passes_down(circuit):
    summer = circuit.regional(round_=1)
    circuit.pub(TWENTY, summer, places=20)
    circuit.award(summer)
    circuit.play("Ada Cy Bo Di P0", summer)
    assert circuit.awards(summer) == {"Ada": "£100", "Cy": "seat", "Bo": "£50", "Di": "seat"}
    assert circuit.holders(circuit.november) == ["Ada", "Bo", "Cy", "Di"]


@pytest.mark.usefixtures("two_seats")
def test_a_november_seat_is_carried_to_may_or_else_passed_down(circuit):
    circuit.carry("Ada")
    assert (circuit.holders(circuit.november), circuit.holders(circuit.may)) == (["Bo"], ["Ada"])
    circuit.decline("Bo", circuit.november)
    assert circuit.holders(circuit.november) == ["Cy"]


def test_a_may_seat_cannot_be_carried_and_goes_to_the_player_below(circuit):
    circuit.change(circuit.north, national=circuit.may)
    circuit.pub(TWENTY, places=10)
    circuit.award()
    circuit.play("Ada Bo Cy")
    with refused("cannot_carry"):
        circuit.carry("Ada", circuit.may)
    circuit.decline("Ada", circuit.may)
    assert circuit.holders(circuit.may) == ["Bo"]


def test_a_second_holiday_is_800_pounds_and_does_not_pass_down(circuit):
    circuit.stacks(circuit.november, Ada=40_000, Bo=60_000)
    circuit.stacks(circuit.may, Ada=75_000, Cy=25_000)
    assert circuit.cash() == [("Ada", 80_000, "second_holiday")]
    assert circuit.table() == {"Bo": 60_000, "Ada": 40_000, "Cy": 25_000}


def test_a_winner_under_21_gets_800_pounds_in_place_of_the_holiday(circuit):
    circuit.stacks(circuit.november, Ada=40_000, Bo=60_000)
    Player.objects.filter(name="Ada").update(born_on=date(2007, 7, 2))
    assert (circuit.cash(), circuit.table()) == ([("Ada", 80_000, "under_age")], {"Bo": 60_000})


def test_two_stacks_of_20_percent_start_level(circuit):
    circuit.stacks(circuit.november, Ada=40_000, Bo=160_000)
    circuit.stacks(circuit.may, Cy=50_000, Di=200_000)
    assert circuit.table() == {"Ada": 50_000, "Cy": 50_000, "Bo": 200_000, "Di": 200_000}
