"""What head office can do by an override, and what a ban does."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from finals.queries.league_seats import qualifying_line
from finals.services import overrides
from finals.services.answers import set_checked_in
from finals.services.sweep import sweep_offers
from leagues.conduct.services import extend_sanction
from pubpoker.shared.problems import NO_OVERRIDE
from tests.build import override
from tests.finals.services.circuit import PASSED_OVER
from tests.leagues.steps import refused


def restore(circuit, offer, *more):
    terms = override("offer_closed", *more)
    return overrides.restore_offer(offer, actor=circuit.office, override=terms)


def test_an_extra_seat_takes_head_offices_override_and_is_no_qualifier(circuit, crown, manager):
    hal = circuit.players["Hal"]
    with pytest.raises(PermissionDenied):
        overrides.add_seat(circuit.north, hal, actor=manager, override=override("no_seat"))
    with refused("no_seat"):
        overrides.add_seat(circuit.north, hal, actor=circuit.office, override=NO_OVERRIDE)
    circuit.add_seat("Hal", circuit.north)
    with refused("already_seated"):
        circuit.add_seat("Hal", circuit.regional("South"))
    circuit.decline("Hal")
    assert (circuit.north.qualifiers, circuit.empty_seats()) == (3, ["lapsed"])


def test_a_seat_given_past_the_limit_stays_exceptional(circuit, crown, office):
    for name in ("Ada", "Di", "Ed", "Flo"):
        circuit.decline(name)
    give = {"player": circuit.players["Gus"], "actor": office, "override": override("out_of_reach")}
    with refused("seat_held"):
        overrides.give_empty_seat(circuit.offer("Bo").seat, **give)
    overrides.give_empty_seat(circuit.offer("Ada").seat, **give)
    circuit.decline("Gus")
    restore(circuit, circuit.offer("Gus"))
    circuit.set_table(crown, "Bo Ada Cy Di Ed Hal Flo Gus")
    circuit.review(crown, move=True)
    assert circuit.holders() == ["Bo", "Cy", "Gus"]


@pytest.mark.parametrize(("more", "holders"), [((), "Ada Bo Cy Di"), (["seat_held"], "Ada Bo Cy")])
def test_a_decline_taken_back_unseats_nobody_unless_it_says_so(circuit, crown, more, holders):
    declined = circuit.offer("Ada")
    circuit.decline("Ada")
    assert restore(circuit, declined, *more)
    assert (restore(circuit, declined, *more), circuit.holders()) == ([], holders.split())


def test_a_carry_over_can_be_taken_back_and_made_again(circuit):
    circuit.play("Ada Bo", seats=1)
    circuit.carry("Ada")
    restore(circuit, circuit.offer("Ada", circuit.november))
    assert (circuit.holders(circuit.november), circuit.may.seats.count()) == (["Ada"], 0)
    circuit.carry("Ada")
    assert (circuit.holders(circuit.may), circuit.november.seats.count()) == (["Ada"], 0)


def test_a_withdrawn_seat_passes_down(circuit, crown, office):
    offer = circuit.offer("Ada")
    with refused("seat_held"):
        overrides.withdraw_offer(offer, actor=office, override=NO_OVERRIDE)
    for _ in range(2):
        overrides.withdraw_offer(offer, actor=office, override=override("seat_held"))
    assert circuit.holders() == ["Bo", "Cy", "Di"]


def test_a_barred_player_is_passed_over_and_the_public_sees_no_more(circuit):
    season = circuit.pub("Ada Bo Cy Di Ed Flo Gus")
    circuit.bar("Bo")
    circuit.bar("Ed", kind="suspension", ends_on=date(2027, 4, 7))
    circuit.award()
    assert circuit.story("Di") == PASSED_OVER
    assert qualifying_line(season).marks[circuit.players["Bo"].pk] == "passed"
    circuit.decline("Ada")
    assert circuit.holders() == ["Cy", "Di", "Flo"]
    with refused("cannot_be_entered"):
        circuit.add_seat("Bo", circuit.north)


def test_a_bar_passes_a_held_seat_on_at_once(circuit, crown, django_capture_on_commit_callbacks):
    circuit.accept("Ada")
    with django_capture_on_commit_callbacks(execute=True):
        circuit.bar("Ada")
    assert circuit.holders() == ["Bo", "Cy", "Di"]
    assert circuit.story("Di").endswith("released on 1 Apr, passed to 4th")


def test_another_pubs_bar_costs_a_seat_only_once_it_is_extended(circuit, crown, office):
    sanction = circuit.bar("Ada", circuit.pub("").league)
    sweep_offers()
    assert "Ada" in circuit.holders()
    extend_sanction(sanction, actor=office)
    sweep_offers()
    assert circuit.holders() == ["Bo", "Cy", "Di"]


def test_a_holder_keeps_a_seat_that_the_ban_does_not_cover(circuit, crown, office, clock):
    circuit.bar("Ada", kind="suspension", ends_on=date(2027, 5, 14))
    sweep_offers()
    clock("2027-05-15 15:00")
    set_checked_in(circuit.offer("Bo"), True, actor=office)
    circuit.bar("Bo")
    sweep_offers()
    clock("2027-05-16 09:00")
    circuit.bar("Cy")
    sweep_offers()
    assert circuit.holders() == ["Ada", "Bo", "Cy"]


def test_a_barred_winners_national_seat_passes_down_past_the_other_winners(circuit):
    circuit.pub("Ada Bo Cy Di", places=4)
    circuit.award()
    for name in ("Ada", "Cy"):
        circuit.bar(name, starts_on=date(2027, 5, 16))
    circuit.play("Ada Bo Cy Di")
    assert circuit.holders(circuit.november) == ["Bo", "Di"]
    assert circuit.awards() == {"Ada": "seat", "Bo": "seat", "Cy": "£100", "Di": "£50"}
