from datetime import date

from finals.forms.office import RegionalForm
from finals.services import planning
from leagues.models import Region
from leagues.office.services.rounds import change_round
from tests.build import london
from tests.leagues.steps import fresh, refused


def test_dates_out_of_order_are_refused_from_either_end(circuit, office):
    for final, held_on in [
        (circuit.north, date(2027, 11, 21)),
        (circuit.november, date(2027, 5, 14)),
        (circuit.november, date(2028, 5, 21)),
        (circuit.may, date(2028, 7, 2)),
        (circuit.trip_final, date(2028, 7, 9)),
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
    for row in (circuit.north, circuit.november, circuit.trip_final, circuit.championship):
        with refused("in_use"):
            planning.delete_unused(row, actor=office)


def test_a_round_cannot_move_past_its_regional(regional, office):
    with refused("out_of_order"):
        change_round(regional.round, actor=office, starts_on=date(2027, 5, 17))
    assert change_round(regional.round, actor=office, starts_on=date(2027, 2, 1))


def test_a_regional_cannot_come_before_its_round_or_lead_to_a_played_national(circuit, crown):
    with refused("out_of_order"):
        circuit.change(circuit.north, held_on=date(2026, 12, 1))
    south = {"actor": circuit.office, "region": Region.objects.create(name="South")}
    south |= {"round_": circuit.north.round, "national": circuit.november}
    with refused("out_of_order"):
        planning.plan_regional(**south, held_on=date(2026, 12, 1))
    circuit.stacks(circuit.november, Gus=5000)
    with refused("final_played"):
        planning.plan_regional(**south, held_on=date(2027, 5, 1))
    form = RegionalForm(championship=circuit.championship)
    assert form["national"].initial == circuit.may
    assert list(form.fields["national"].queryset) == [circuit.may]
