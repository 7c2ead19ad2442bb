"""A league's workbook imports into an empty league, and gives the same standings."""

from datetime import date

import pytest

from leagues.queries.workbook import league_workbook
from leagues.services import roster
from leagues.services.imports.preparing import start_import
from pubpoker.exports import as_xlsx
from tests.build import entry, roster_of, table
from tests.leagues.clubs.club import Club, friday
from tests.leagues.imports.files import own_league, publish
from tests.leagues.nights import ROYAL, play
from tests.leagues.steps import publish as publish_result

FORMULAS = ["=1+1", "+44 Bob", "-Minus", "@Ada"]


def pub_season(fixture):
    season, players, owner = map(fixture, ("season", "players", "owner"))
    fixture("clock")("2027-01-20 23:00")
    publish_result(season, entry([*players, None]).result, owner)
    publish_result(season, entry(players[3::-1], date(2027, 1, 12), [1, 2, 2, 4]).result, owner)
    return season


def house_year(fixture):
    season, owner = fixture("house"), fixture("owner")
    six = roster_of(season)[:6]
    play(season, owner, six, [9000, 3000, 3000], hands={six[5]: ROYAL})
    play(season, owner, six[::-1], [9000, 4000, 2000])
    return season


def casa_year(fixture):
    club = Club(fixture("casa"), fixture("owner"))
    for number, order in enumerate([club.entries[:6], club.entries[::-1], club.entries[:4]], 1):
        club.match(friday(number), order)
    return club.season


@pytest.mark.parametrize("played", [pub_season, house_year, casa_year])
def test_a_workbook_brings_back_the_same_standings(played, request, owner, office):
    season = played(request.getfixturevalue)
    for player, name in zip(roster_of(season), FORMULAS, strict=False):
        roster.change_player(player, actor=office, name=name)
    workbook = as_xlsx(*league_workbook(season.league, office))
    copy = own_league(owner, season.rules, "The copy")
    publish(start_import(copy, [("league.xlsx", workbook)], actor=owner), owner)
    assert table(copy.seasons.get()) == table(season)
    assert {name for _, name, _ in table(season)} >= set(FORMULAS)
