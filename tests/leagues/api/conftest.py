import pytest

from leagues.services import games
from tests.build import entry
from tests.leagues.api.world import build_api_world, build_club
from tests.snapshots import built_once


@pytest.fixture
@built_once
def game(season, owner, players):
    """Week 1's: Ada, Bram, Cleo."""
    return games.publish_game(season, entry(players[:3]), actor=owner).game


@pytest.fixture
def world(request, game, as_owner):
    return built_once(build_api_world)(request.getfixturevalue, game)


@pytest.fixture
def leagues_world(request, world):
    return world | build_club(request.getfixturevalue)
