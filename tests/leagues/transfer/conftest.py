import pytest

from tests.leagues.transfer.files import own_league
from tests.snapshots import built_once


@pytest.fixture
@built_once
def guard(owner):
    """A league with pub rules that the owner governs, and no seasons or players yet."""
    return own_league(owner)
