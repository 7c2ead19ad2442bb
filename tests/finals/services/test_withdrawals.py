"""Taking a final's result back."""

from finals.queries.integrity import seat_inconsistencies
from finals.services import overrides
from finals.services.withdrawals import withdraw_result
from leagues.models import Player
from pubpoker.outbox.models import Mail
from tests.build import override
from tests.finals.services.circuit import codes
from tests.leagues.steps import fresh, refused


def test_a_regionals_seats_and_prizes_go_back_and_the_next_result_gives_them_afresh(circuit, crown):
    Player.objects.update(email="player@example.com")
    circuit.play("Ada Bo Cy")
    circuit.carry("Ada")
    assert codes(circuit.take_back()) == ["prize_lost", "prize_lost"]
    assert (circuit.holders(circuit.may), circuit.awards()) == ([], {})
    assert circuit.empty_seats(circuit.november) == ["needs_result"]
    assert Mail.objects.filter(template="offer_ended").count() == 1

    circuit.play("Ada Cy Bo")
    assert circuit.awards() == {"Ada": "seat", "Cy": "£100", "Bo": "£50"}
    assert (circuit.holders(circuit.november), circuit.november.seats.count()) == (["Ada"], 1)
    assert list(seat_inconsistencies()) == []


def test_someone_who_declined_a_seat_that_was_taken_back_is_in_line_again(circuit, crown):
    circuit.play("Ada Bo Cy")
    circuit.decline("Ada", circuit.november)
    circuit.take_back()
    with refused("no_result"):
        terms = {"actor": circuit.office, "override": override("offer_closed")}
        overrides.restore_offer(circuit.offer("Ada", circuit.november), **terms)
    circuit.play("Ada Bo Cy")
    assert circuit.holders(circuit.november) == ["Ada"]


def test_a_repeat_is_harmless_and_cannot_take_back_a_later_result(circuit, crown, office):
    terms = {"actor": office, "version": 1, "reason": "Too soon"}
    circuit.play("Ada Bo")
    with refused("required"):
        circuit.take_back(reason=" ")
    for _ in range(2):
        withdraw_result(circuit.north, **terms)
    circuit.play("Bo Ada")
    with refused("stale_version"):
        withdraw_result(circuit.north, **terms)
    assert fresh(circuit.north).version == 3


def test_a_national_published_early_is_taken_back_to_let_its_regionals_in(circuit, crown):
    assert "regionals_open" in codes(circuit.stacks(circuit.november, Gus=5000))
    with refused("final_played"):
        circuit.play("Ada Bo")
    assert codes(circuit.take_back(circuit.november)) == ["holiday_lost"]
    circuit.play("Ada Bo")
    assert (circuit.holders(circuit.november), circuit.table()) == (["Ada", "Gus"], {})


def test_a_seat_that_lapsed_only_because_of_the_result_waits_again(circuit):
    circuit.pub("Ada Bo Cy Di=Ed")
    circuit.award()
    circuit.decline("Cy")
    circuit.play("Ada Bo")
    assert circuit.empty_seats() == ["lapsed"]
    circuit.take_back()
    assert circuit.empty_seats() == ["needs_draw"]


def test_results_are_taken_back_last_first(circuit, crown):
    circuit.play("Ada Bo")
    circuit.stacks(circuit.november, Ada=5000)
    circuit.stacks(circuit.may, Bo=8000)
    circuit.play("Ada Bo", circuit.trip_final)
    with refused("final_played"):
        circuit.take_back()
    with refused("championship_closed"):
        circuit.take_back(circuit.may)
    assert codes(circuit.take_back(circuit.trip_final)) == ["championship_reopened"]
    assert codes(circuit.take_back(circuit.may)) == ["table_changed", "holiday_lost"]
    assert circuit.table() == {"Ada": 5000}
