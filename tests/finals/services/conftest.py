import pytest

from finals.services.planning import add_manager
from tests.finals.services.circuit import Circuit


@pytest.fixture
def circuit(office, clock):
    clock("2027-04-01 12:00")
    return Circuit(office)


@pytest.fixture
def crown(circuit):
    """A season of eight, whose seats Ada, Bo and Cy have been offered."""
    season = circuit.pub("Ada Bo Cy Di Ed Flo Gus Hal")
    circuit.award()
    return season


@pytest.fixture
def manager(circuit, office):
    return add_manager(circuit.north, "manager@example.com", actor=office)[0].user
