import pytest

from finals.services.planning import add_manager
from tests.finals.services.circuit import Circuit
from tests.snapshots import built_once


@pytest.fixture
@built_once
def circuit(office, clock):
    clock("2027-04-01 12:00")
    return Circuit(office)


@pytest.fixture
@built_once
def crown(circuit):
    """A season of eight, whose seats Ada, Bo and Cy have been offered."""
    season = circuit.pub("Ada Bo Cy Di Ed Flo Gus Hal")
    circuit.award()
    return season


@pytest.fixture
@built_once
def manager(circuit, office):
    return add_manager(circuit.north, "manager@example.com", actor=office)[0].user
