from datetime import date

import pytest

from finals.models import Payment
from finals.rules.trip import CashReason, Stack
from finals.services import planning, trip
from finals.services.results import enter_stacks
from leagues.models import Player
from tests.finals.services.circuit import codes
from tests.leagues.steps import fresh, refused


@pytest.fixture
def winners(circuit):
    circuit.stacks(circuit.november, Ada=6000, Bo=4000)
    circuit.stacks(circuit.may, Ada=5000, Cy=5000)


def test_each_fault_of_the_stacks_is_refused_with_its_cause(circuit, office):
    for name in ("Ada", "Bo", "Cy"):
        circuit.add_seat(name, circuit.november)

    def send(names, chips, **options):
        stacks = list(map(Stack, circuit.ids(names), chips))
        return enter_stacks(circuit.november, stacks, actor=office, **options)

    for names, chips, code in [
        ("Ada Bo Cy", [100, 100, 100], "too_many_stacks"),
        ("Ada Bo", [600, 425], "too_many_chips"),
        ("Ada Ada", [100, 100], "listed_twice"),
        ("Ada Di", [100, 100], "no_seat"),
        ("Ada Bo", [100, -25], "impossible_chips"),
        ("Ada Bo", [0, 0], "impossible_chips"),
        ("", [], "required"),
    ]:
        with refused(code):
            send(names, chips, chips_in_play=1000)
    assert codes(send("Ada", [900], chips_in_play=1000))[:2] == [
        "chip_mismatch",
        "holiday_unclaimed",
    ]
    assert send("Ada", [900], chips_in_play=1000).final.version == 1
    with refused("listed_twice", "too_many_chips"):
        send("Ada Ada", [900, 900], chips_in_play=1000, version=1, reason="Recounted")


def test_a_wrong_count_of_holidays_can_be_mended_after_the_result(circuit):
    circuit.add_seat("Cy", circuit.november)
    circuit.stacks(circuit.november, Ada=6000, Bo=4000)
    with refused("final_played"):
        circuit.change(circuit.november, holidays=1)
    circuit.change(circuit.november, holidays=3)
    circuit.stacks(circuit.november, Ada=6000, Bo=3000, Cy=1000)
    assert circuit.table() == {"Ada": 6000, "Bo": 3000, "Cy": 1000}


@pytest.mark.usefixtures("winners")
def test_an_adult_who_cannot_travel_gets_nothing_and_passes_nothing_on(circuit, office):
    def set_travelling(name, travels):
        trip.set_travelling(circuit.championship, circuit.player(name), travels, actor=office)

    set_travelling("Bo", False)
    assert (circuit.table(), len(circuit.cash())) == ({"Ada": 6000, "Cy": 5000}, 1)
    with refused("no_seat"):
        circuit.play("Bo Ada Cy", circuit.trip_final)
    with refused("no_holiday"):
        set_travelling("Di", False)
    set_travelling("Bo", True)
    assert "Bo" in circuit.table()


@pytest.mark.usefixtures("winners")
def test_a_missing_birth_date_keeps_the_seat_but_holds_up_the_result(circuit, office):
    Player.objects.filter(name="Bo").update(born_on=None)
    assert "Bo" in circuit.table()
    with refused("birth_date_needed"):
        circuit.play("Ada Cy", circuit.trip_final)
    trip.set_travelling(circuit.championship, circuit.players["Bo"], False, actor=office)
    assert circuit.play("Ada Cy", circuit.trip_final).final.played


@pytest.mark.usefixtures("winners")
def test_a_payment_is_made_once_and_outlasts_a_correction(circuit, office):
    def pay(name):
        player, reason = circuit.players[name], CashReason.SECOND_HOLIDAY
        trip.set_paid(circuit.championship, player, reason, True, actor=office)

    with refused("not_due"):
        pay("Bo")
    pay("Ada")
    pay("Ada")
    circuit.stacks(circuit.may, Cy=10_000)
    assert (circuit.cash(), Payment.objects.get().pence) == ([], 80_000)


def test_las_vegas_needs_both_nationals_and_then_closes_the_championship(circuit, office):
    circuit.stacks(circuit.november, Ada=6000, Bo=4000)
    with refused("nationals_open"):
        circuit.play("Ada Bo", circuit.trip_final)
    circuit.stacks(circuit.may, Cy=5000, Di=0)
    with refused("no_seat"):
        circuit.play("Di Ada Bo Cy", circuit.trip_final)
    circuit.play("Cy Ada Bo", circuit.trip_final)
    with refused("championship_closed"):
        circuit.stacks(circuit.may, Cy=4000, Di=1000)
    with refused("championship_closed"):
        planning.change_championship(
            circuit.championship, actor=office, trip_starts_on=date(2028, 7, 2)
        )
    circuit.play("Ada Cy Bo", circuit.trip_final)
    assert fresh(circuit.trip_final).version == 2
