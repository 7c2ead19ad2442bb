"""Championships that are not the book's."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from finals.models import Final
from finals.queries.published import championships
from finals.queries.trip import cash_of, trip_of
from finals.services import planning
from leagues.models import Company
from pubpoker.outbox.models import Mail
from pubpoker.shared.problems import Refused
from tests.finals.services.circuit import Circuit
from tests.leagues.steps import fresh
from tests.snapshots import built_once

DUBLIN = {
    "trip_place": "Dublin",
    "trip_time_zone": "Europe/Dublin",
    "trip_starts_on": date(2028, 7, 1),
    "trip_ends_on": date(2028, 7, 3),
}


@pytest.fixture
@built_once
def masters(office, clock):
    """Three nationals that carry where they can, and no trip. Ada has a seat at the first."""
    clock("2027-04-01 12:00")
    circuit = Circuit(office, carrying=[True, True, False], trip={})
    circuit.play("Ada Bo Cy", seats=1)
    return circuit


def refusal(write, *args, **kwargs):
    with pytest.raises(Refused) as refused:
        write(*args, **kwargs)
    return [each.code for each in refused.value.problems]


def change(circuit, **fields):
    return planning.change_championship(circuit.championship, actor=circuit.office, **fields)


def add_national(circuit, **fields):
    fields = {"name": "The Extra", "held_on": date(2027, 11, 21)} | fields
    return planning.plan_national(circuit.championship, actor=circuit.office, **fields)


def test_a_seat_carries_to_the_next_national_and_no_further(masters):
    first, second, _ = masters.nationals
    masters.carry("Ada", first)
    assert (masters.holders(first), masters.holders(second)) == ([], ["Ada"])
    assert "carried over to the second stage" in masters.story("Ada", second)
    assert refusal(masters.carry, "Ada", second) == ["cannot_carry"]
    masters.decline("Ada", second)
    assert refusal(masters.carry, "Bo", second) == ["cannot_carry"]
    masters.add_seat("Cy", second)
    masters.carry("Cy", second)
    assert masters.holders(masters.nationals[2]) == ["Cy"]


def test_a_national_takes_its_turn_by_date_but_never_splits_a_carried_seat(masters):
    first, second, last = masters.nationals
    extra = add_national(masters)
    assert list(masters.championship.nationals) == [first, extra, second, last]
    assert refusal(masters.change, extra, held_on=last.held_on) == ["out_of_order"]
    planning.delete_unused(extra, actor=masters.office)
    masters.carry("Ada", first)
    assert refusal(add_national, masters) == ["under_way"]
    for national in (first, second):
        assert refusal(planning.delete_unused, national, actor=masters.office) == ["in_use"]


def test_what_a_national_cannot_be(masters):
    first, _, last = masters.nationals
    assert refusal(masters.change, last, carries_over=True) == ["last_national"]
    assert refusal(masters.change, first, carries_over=False) == ["under_way"]
    assert refusal(masters.change, first, holidays=2) == ["no_trip"]
    assert refusal(add_national, masters, name="") == ["required"]
    assert refusal(add_national, masters, name=last.name.upper()) == ["name_taken"]


def test_only_head_office_renames_a_final_and_its_seats_follow(masters):
    first = masters.nationals[0]
    manager = planning.add_manager(first, "manager@example.com", actor=masters.office)[0].user
    planning.change_final(first, actor=manager, name=first.name, place="Leeds")
    with pytest.raises(PermissionDenied):
        planning.change_final(first, actor=manager, name="Mine")
    masters.change(first, name="The Open")
    assert masters.north.awards.first().label == "A seat at the Open"


def test_without_a_trip_a_national_is_played_to_the_end_and_names_a_champion(masters):
    first, _, last = masters.nationals
    masters.players["Ada"].home_league.memberships.create(user=masters.office)
    assert refusal(masters.stacks, first, Ada=1000) == ["invalid"]
    assert refusal(masters.play, "Bo Ada", first) == ["no_seat"]
    masters.play("Ada", first)
    masters.play("Ada", first)
    assert Mail.objects.filter(template="champion").count() == 1
    assert championships().get().champion is None
    masters.add_seat("Bo", last)
    masters.play("Bo", last)
    assert championships().get().champion == "Bo"
    assert refusal(change, masters, holidays=2, **DUBLIN) == ["under_way"]
    masters.take_back(last)
    assert championships().get().champion is None


def test_a_trip_is_added_moved_and_removed(masters):
    assert refusal(change, masters, trip_place="Dublin") == ["required"]
    assert refusal(change, masters, **DUBLIN) == ["required"]
    assert refusal(change, masters, **DUBLIN | {"trip_time_zone": "Dublin"}) == ["invalid"]
    numbers = masters.championship.parameters | {"vegas_age": 18}
    table = change(masters, holidays=3, parameters=numbers, **DUBLIN).trip_final
    assert (table.name, str(table.zone)) == ("The Dublin final", "Europe/Dublin")
    assert refusal(change, masters, parameters=numbers | {"vegas_age": 30}) == ["rules_fixed"]
    assert refusal(masters.play, "Ada", masters.nationals[0]) == ["invalid"]
    assert (change(masters, trip_place="Cork").trip_name, fresh(table).name) == (
        "Cork",
        "The Cork final",
    )
    change(masters, trip_starts_on=None)
    assert [each.holidays for each in Final.objects.exclude(kind="regional")] == [None] * 3


def test_a_third_win_is_paid_apart_from_the_second(office, clock, browse, as_office):
    circuit = Circuit(office, carrying=[False] * 3, trip=DUBLIN)
    for national in circuit.nationals:
        circuit.stacks(national, Ada=1000)
    pk, ada = circuit.championship.pk, circuit.players["Ada"].pk
    trip = f"championships/{pk}/vegas/"

    def paid():
        return {each["number"]: each["paid"] for each in as_office.get(trip)["cash"]}

    as_office.post(f"{trip}payments/", 200, player=ada, reason="second_holiday", paid=True)
    assert paid() == {1: True, 2: False}
    pay = reverse("mark-paid", args=[pk, ada, "second_holiday"])
    browse(office).post(pay, {"number": 2})
    assert paid() == {1: True, 2: True}

    circuit.take_back(circuit.nationals[-1])
    assert [each["pence"] for each in as_office.get(trip)["overpaid"]] == [80_000]
    browse(office).post(pay, {"number": 2, "undo": ""})
    assert (paid(), as_office.get(trip)["overpaid"]) == ({1: True}, [])


def test_a_trip_balances_any_number_of_nationals_and_need_pay_no_cash(office, clock):
    circuit = Circuit(office, carrying=[False] * 3, trip=DUBLIN, cash_pence=0)
    first, second, last = circuit.nationals
    circuit.stacks(first, Ada=1000, Bo=3000)
    circuit.stacks(second, Cy=8000)
    assert refusal(circuit.play, "Cy Bo Ada", circuit.trip_final) == ["nationals_open"]
    circuit.stacks(last, Ada=4000, Di=12_000)
    assert circuit.table() == {"Cy": 16_000, "Bo": 12_000, "Di": 12_000, "Ada": 4000}
    assert cash_of(circuit.championship, trip_of(circuit.championship)) == []
    circuit.play("Di Cy Bo Ada", circuit.trip_final)
    assert refusal(add_national, circuit, holidays=1) == ["championship_closed"]


def test_a_championship_keeps_the_companys_currency_and_clock(office, clock):
    Company.objects.create(currency="USD", time_zone="America/New_York")
    circuit = Circuit(office)
    Company.objects.update(currency="EUR", time_zone="Europe/Paris")
    assert fresh(circuit.championship).money(80_000) == "$800"
    assert fresh(circuit.north).starts_at.isoformat() == "2027-05-15T12:00:00-04:00"
