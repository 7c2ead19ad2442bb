"""A championship whose first round has been played out at four pubs of one region."""

from datetime import date

import pytest

from finals.services import planning
from leagues.models import Round
from leagues.office.services.rounds import open_round
from tests.build import MONDAY
from tests.finals.build import finished_pub
from tests.snapshots import built_once


@pytest.fixture
@built_once
def championship(office):
    trip = {"trip_starts_on": date(2028, 7, 1), "trip_ends_on": date(2028, 7, 8)}
    return planning.plan_championship(actor=office, name="2027/28", **trip)


@pytest.fixture
@built_once
def november(championship, office):
    held_on = date(2027, 11, 20)
    return planning.plan_national(
        championship, actor=office, month="november", held_on=held_on, holidays=2
    )


@pytest.fixture
@built_once
def may(championship, office):
    held_on = date(2028, 5, 20)
    return planning.plan_national(
        championship, actor=office, month="may", held_on=held_on, holidays=2
    )


@pytest.fixture
@built_once
def spring(office, league, owner) -> Round:
    return open_round(actor=office, name="Spring 2027", starts_on=MONDAY)[0]


@pytest.fixture
@built_once
def regional(office, region, spring, november, may):
    """North's, on 15 May 2027, feeding November. Nothing has been awarded."""
    return planning.plan_regional(
        actor=office,
        region=region,
        round_=spring,
        national=november,
        held_on=date(2027, 5, 15),
        prizes=["£100", "£50"],
    )


@pytest.fixture
@built_once
def pubs(regional, league, region, office, clock):
    """Four finished seasons, The Crown's first, each with eight players in a strict order."""
    clock("2027-04-01 12:00")
    return [
        finished_pub(name, region, office)
        for name in ("The Crown", "The Fox", "The Hart", "The Ship")
    ]
