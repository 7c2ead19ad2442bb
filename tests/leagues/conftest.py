import pytest

from tests.leagues.steps import send
from tests.snapshots import built_once


@pytest.fixture
@built_once
def game(season, players, owner):
    """Week 1, published on the night: Ada, Bram, Cleo."""
    return send(season, players[:3], owner)
