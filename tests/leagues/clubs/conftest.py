import pytest

from tests.leagues.clubs.club import Club
from tests.snapshots import built_once


@pytest.fixture
@built_once
def home(house, owner, clock):
    """The House on Monday 9 November 2026. Its next night is Friday the 27th."""
    clock("2026-11-09 12:00")
    return Club(house, owner)


@pytest.fixture
@built_once
def club(casa, owner, clock):
    """CASA on Monday 2 February 2026. Its next match, the sixth, is on Friday the 6th."""
    clock("2026-02-02 12:00")
    return Club(casa, owner)
