"""A championship keeps the facts that it closed on."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps

from finals.models import Eligibility
from finals.queries.office import trip_to_dos
from finals.rules.trip import CashReason
from finals.services.trip import set_paid
from leagues.models import Player
from leagues.privacy.services.erasure import erase_player
from leagues.services.roster import change_player
from tests.finals.services.circuit import codes
from tests.snapshots import built_once

TWENTY = date(2008, 1, 1)


@pytest.fixture(autouse=True)
@built_once
def winners(circuit, crown, office):
    """Ada and Bo go to Las Vegas, and Cy, who is twenty, has been paid instead."""
    change_player(circuit.players["Cy"], actor=office, born_on=TWENTY)
    circuit.stacks(circuit.november, Ada=6000, Cy=4000)
    circuit.stacks(circuit.may, Bo=10000)
    set_paid(circuit.championship, circuit.players["Cy"], CashReason.UNDER_AGE, True, actor=office)


def assert_as_settled(circuit):
    assert circuit.table() == {"Bo": 10000, "Ada": 6000}
    assert (circuit.cash(), list(trip_to_dos())) == ([("Cy", 80000, "under_age")], [])


def test_a_birth_date_counts_again_only_if_the_result_is_taken_back(circuit, office):
    circuit.play("Ada Bo", circuit.trip_final)
    change_player(circuit.players["Ada"], actor=office, born_on=TWENTY)
    change_player(circuit.players["Cy"], actor=office, born_on=date(1980, 1, 1))
    circuit.play("Bo Ada", circuit.trip_final)
    assert_as_settled(circuit)
    circuit.take_back(circuit.trip_final)
    assert circuit.cash() == [("Ada", 80000, "under_age")]


@pytest.mark.parametrize("closed", [True, False])
def test_erasing_a_paid_winner_leaves_the_payment_due(circuit, office, closed):
    if closed:
        circuit.play("Ada Bo", circuit.trip_final)
    erase_player(circuit.players["Cy"], actor=office)
    assert_as_settled(circuit)


def test_a_bar_keeps_a_winner_from_the_table_only_until_it_is_played(circuit):
    circuit.bar("Bo", starts_on=date(2028, 6, 1))
    assert list(circuit.table()) == ["Ada"]
    circuit.play("Ada", circuit.trip_final)
    circuit.bar("Ada")
    assert list(circuit.table()) == ["Ada"]


def test_a_result_with_part_of_the_table_names_the_rest(circuit):
    outcome = circuit.play("Ada", circuit.trip_final)
    assert "order_too_short" in codes(outcome)
    assert "not listed: Bo" in outcome.warnings[0].detail


def test_one_closed_before_these_facts_were_kept_gets_them_back(circuit, office):
    circuit.play("Ada Bo", circuit.trip_final)
    erase_player(circuit.players["Cy"], actor=office)
    circuit.championship.staying_home.create(player=circuit.players["Cy"])
    Player.objects.filter(name="Ada").update(born_on=TWENTY)
    Eligibility.objects.all().delete()
    import_module("finals.migrations.0003_settle_winners").settle_winners(apps, None)
    assert_as_settled(circuit)
