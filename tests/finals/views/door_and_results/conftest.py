import pytest

from finals.services.qualifying import award_seats
from tests.snapshots import built_once


@pytest.fixture
@built_once
def field(regional, pubs, office, clock):
    """The regional's twelve players by name, on its day. They play for one national seat."""
    award_seats([regional], actor=office)
    clock("2027-05-15 18:00")
    return {offer.player.name: offer.player for offer in regional.offers.all()}


@pytest.fixture
def desk(client, office, field):
    """Head office, signed in."""
    client.force_login(office)
    return client
