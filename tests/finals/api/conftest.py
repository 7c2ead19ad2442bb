import pytest

from tests.finals.api.world import build_finals_world


@pytest.fixture
def finals_world(clock, office, owner, region):
    return build_finals_world(clock, office, region)
