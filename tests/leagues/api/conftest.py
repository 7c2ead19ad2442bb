import pytest

from leagues.services import games
from tests.build import entry
from tests.leagues.api.world import build_api_world, build_club


@pytest.fixture
def game(season, owner, players):
    """Week 1's: Ada, Bram, Cleo."""
    return games.publish_game(season, entry(players[:3]), actor=owner).game


@pytest.fixture
def world(request, game):
    return build_api_world(request.getfixturevalue, game)


@pytest.fixture
def leagues_world(request, world):
    return world | build_club(request.getfixturevalue)
