import pytest

from tests.finals.api.world import build_finals_world
from tests.snapshots import built_once


@pytest.fixture
@built_once
def finals_world(clock, office, owner, region):
    return build_finals_world(clock, office, region)
