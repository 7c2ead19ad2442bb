"""Each case spoils what it is given, so a leak would fail whichever came second."""

import pytest
from django.utils import timezone

from leagues.models import League, Player
from tests.build import NAMES, add_players, london
from tests.snapshots import built_once

twice = pytest.mark.parametrize("attempt", [1, 2])
builds = []


@pytest.fixture
@built_once
def counted(league):
    builds.append(league)


@pytest.fixture
@built_once
def renamed(league, clock):
    clock("2027-02-01 12:00")
    league.name = "The New Crown"
    league.save()


@pytest.fixture(params=["Ann", "Bob"])
def name(request):
    return request.param


@pytest.fixture
@built_once
def newcomer(league, owner, name):
    return add_players(league, owner, [name])[0]


@twice
def test_rows_objects_and_the_clock_are_as_they_were_built(
    attempt, season, players, league, renamed
):
    assert [each.name for each in players] == NAMES
    assert set(Player.objects.values_list("pk", "name")) == {(p.pk, p.name) for p in players}
    assert league.name == League.objects.get().name == "The New Crown"
    assert timezone.now() == london("2027-02-01 12:00")

    Player.objects.filter(pk=players[0].pk).update(name="Spoilt")
    league.name = players.pop().name = "Spoilt"


@twice
def test_a_world_is_built_only_once(attempt, counted):
    assert len(builds) == 1


def test_a_fixture_with_a_parameter_is_built_for_each(newcomer, name):
    assert newcomer.name == Player.objects.get().name == name


@pytest.mark.parametrize("name", ["The Bell", "The Fox"])
def test_a_fixture_is_built_again_after_any_other_write(name, league, request):
    league.name = name
    league.save()
    assert request.getfixturevalue("season").league.name == name
