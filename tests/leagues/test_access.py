import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404

from leagues import access
from leagues.access import Power
from leagues.services import league_admin, roster
from leagues.services.organisers import remove_organiser


@pytest.fixture
def readers(office, owner, outsider):
    return [office, owner, outsider, AnonymousUser()]


@pytest.mark.parametrize(
    ("visibility", "strangers", "listed"),
    [("public", Power.READ, True), ("unlisted", Power.READ, False), ("members", Power.NONE, False)],
)
def test_visibility_binds_only_strangers(
    league, players, office, readers, visibility, strangers, listed
):
    league = league_admin.change_league(league, actor=office, visibility=visibility)
    opens = [True, True, bool(strangers), bool(strangers)]
    powers = [access.power_over(league, each) for each in readers]
    assert powers == [Power.HEAD_OFFICE, Power.ORGANISE, strangers, strangers]
    assert [league in access.listed_for(each) for each in readers] == [True, True, listed, listed]
    assert [league in access.open_to(each) for each in readers] == opens
    assert [players[0] in access.players_open_to(each) for each in readers] == opens


def test_organisers_govern_only_a_league_that_feeds_no_finals(league, owner, office):
    with pytest.raises(PermissionDenied, match="Only head office"):
        access.require(Power.GOVERN, league, owner)
    league = league_admin.change_league(league, actor=office, venue=None)
    assert access.require(Power.GOVERN, league, owner) == Power.GOVERN
    with pytest.raises(PermissionDenied, match="Only head office"):
        access.require(Power.HEAD_OFFICE, league, owner)


def test_an_outsider_is_forbidden_a_public_league_and_finds_no_private_one(
    league, outsider, office
):
    with pytest.raises(PermissionDenied, match="organisers"):
        access.require(Power.ORGANISE, league, outsider)
    league = league_admin.change_league(league, actor=office, visibility="members")
    with pytest.raises(Http404):
        access.require(Power.ORGANISE, league, outsider)


def test_a_removed_organiser_has_no_power(league, owner, office):
    remove_organiser(league, owner, actor=office)
    assert access.power_over(league, owner) == Power.READ


def test_a_players_details_stay_with_their_home_league(players, other_league, outsider, readers):
    roster.put_on_roster(other_league, players[0], actor=outsider)
    assert [access.owns_details(players[0], each) for each in readers] == [True, True, False, False]
    assert list(access.players_open_to(outsider)).count(players[0]) == 1
