import pytest

from leagues.checkin.services.opening import open_check_in
from tests.snapshots import built_once


@pytest.fixture
@built_once
def check_in(season, players, owner):
    return open_check_in(season.league, actor=owner)
