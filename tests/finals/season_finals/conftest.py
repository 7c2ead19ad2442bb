import pytest

from tests.finals.season_finals.club import played_club
from tests.snapshots import built_once


@pytest.fixture
@built_once
def club(owner):
    return played_club(owner)
