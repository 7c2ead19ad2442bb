"""A league's workbook imports into an empty league, and gives the same standings."""

from datetime import date

import pytest
from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from leagues.services import roster
from leagues.services.corrections import withdraw_game
from leagues.transfer.queries.workbook import league_workbook
from leagues.transfer.services.preparing import start_import
from pubpoker.shared.exports import as_xlsx
from scoring.results import Finish, Result
from tests.build import entry, own_season, roster_of, table
from tests.leagues.clubs.club import Club, friday
from tests.leagues.nights.build import ROYAL, play
from tests.leagues.steps import publish as publish_result
from tests.leagues.transfer.files import own_league, publish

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


# So few dates and orders that games often repeat one another. The flag withdraws a game.
GAMES = st.lists(
    st.tuples(st.integers(1, 2), st.integers(0, 2), st.sampled_from([False, False, False, True])),
    min_size=1,
    max_size=5,
).filter(lambda games: not all(withdrawn for *_, withdrawn in games))


def finishes_for(rules, players):
    if rules == "house":
        stacks = zip(players, [9000, 4000, 2000, None, None, None], strict=True)
        return tuple(Finish(player, None, chips=chips) for player, chips in stacks)
    return tuple(
        Finish(player, place, knocked_out_by=players[0] if place > 1 else None)
        for place, player in enumerate(players, 1)
    )


def scored(season):
    games = season.games.filter(status="published")
    return table(season), list(games.values_list("played_on", "number"))


@pytest.mark.parametrize("rules", ["custom", "casa", "house"])
@settings(
    max_examples=8,
    deadline=None,
    database=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(games=GAMES)
@example(games=[(1, 0, False), (1, 1, False), (1, 0, False)])
@example(games=[(1, 0, False), (1, 0, True), (1, 0, False)])
def test_any_season_comes_back_the_same_and_a_second_import_adds_nothing(rules, owner, games):
    fields = {"parameters": {"places": [5, 3, 1], "best": 3}} if rules == "custom" else {}
    with transaction.atomic():
        season = own_season("The original", rules, owner, **fields)
        six = [player.pk for player in roster_of(season)[:6]]
        for number, (week, turn, withdrawn) in enumerate(games, 1):
            finishes = finishes_for(rules, six[turn:] + six[:turn])
            game = publish_result(season, Result(friday(week), finishes, number), owner)
            if withdrawn:
                withdraw_game(game, actor=owner, version=1, reason="A slip")
        files, before = (
            [("a.xlsx", as_xlsx(*league_workbook(season.league, owner)))],
            scored(season),
        )
        copy = own_league(owner, rules, "The copy", **fields)
        for league in (copy, copy, season.league):
            publish(start_import(league, files, actor=owner), owner)
            assert scored(league.seasons.get()) == before
        transaction.set_rollback(True)
