"""Release 0.1 knew only the pub book's championship."""

from pathlib import Path

import pytest

from finals.models import Championship, SeatEvent
from finals.queries.published import trip_table
from finals.queries.trip import trip_of


@pytest.fixture
def release():
    return Path(__file__).with_name("0.1")


def test_its_championship_has_the_same_stages_stacks_and_cash(restored):
    championship = Championship.objects.get(name="The 2025/26 championship")
    november, may = championship.nationals
    assert (november.month, november.carries_to, may.carries_to) == ("november", may, None)
    assert [each.carried_to for each in SeatEvent.objects.filter(step="carried")] == [may]
    assert championship.trip_name == championship.trip_place == "Las Vegas"
    assert str(championship.trip_final.zone) == "America/Los_Angeles"
    assert [
        (each.player.name, each.holiday.starting_chips) for each in trip_table(championship)
    ] == [
        ("Mei Sandhu", 120_000),
        ("Bilal Kaminski", 120_000),
        ("Kofi Wainwright", 80_000),
        ("Una Varga", 50_000),
    ]
    assert [championship.money(each.pence) for each in trip_of(championship).cash] == ["£800"] * 2
