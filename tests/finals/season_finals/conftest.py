import pytest

from tests.finals.season_finals.club import played_club


@pytest.fixture
def club(owner):
    return played_club(owner)
