import pytest

from finals.services import planning
from tests.snapshots import built_once


@pytest.fixture
@built_once
def desk(browse, office):
    """Head office's browser."""
    return browse(office)


@pytest.fixture
@built_once
def manager(browse, region, office):
    """The browser of someone who manages North."""
    return browse(planning.add_manager(region, "manager@example.com", actor=office)[0].user)
