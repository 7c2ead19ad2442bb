from datetime import date

from finals.services import planning
from tests.build import london
from tests.leagues.steps import fresh, refused


def test_dates_out_of_order_are_refused_from_either_end(circuit, office):
    for final, held_on in [
        (circuit.north, date(2027, 11, 21)),
        (circuit.november, date(2027, 5, 14)),
        (circuit.november, date(2028, 5, 21)),
        (circuit.may, date(2028, 7, 2)),
        (circuit.vegas, date(2028, 7, 9)),
    ]:
        with refused("out_of_order"):
            circuit.change(final, held_on=held_on)
        assert fresh(final).held_on == final.held_on
    with refused("out_of_order") as refusal:
        circuit.regional(round_=3)
    assert "cannot come after the November national, on Sat 20 Nov 2027" in str(refusal.value)
    with refused("out_of_order"):
        planning.change_championship(
            circuit.championship, actor=office, trip_starts_on=date(2028, 5, 1)
        )
    with refused("invalid"):
        circuit.change(circuit.north, reply_by=london("2027-05-15 12:01"))


def test_nothing_is_planned_twice(circuit, office):
    with refused("already_planned"):
        circuit.regional()
    with refused("already_planned"):
        planning.plan_national(
            circuit.championship, actor=office, month="may", held_on=date(2028, 5, 1), holidays=1
        )


def test_a_championship_keeps_its_numbers_and_finals_once_it_has_seats(circuit, crown, office):
    def change(**fields):
        return planning.change_championship(circuit.championship, actor=office, **fields)

    with refused("rules_fixed"):
        change(parameters={"pass_down_places": 5})
    assert change(name="Renamed", parameters={"qualifiers_per_seat": 2}).name == "Renamed"
    for row in (circuit.north, circuit.november, circuit.vegas, circuit.championship):
        with refused("in_use"):
            planning.delete_unused(row, actor=office)
