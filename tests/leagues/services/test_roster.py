from datetime import date

import pytest

from leagues.services import roster
from tests.build import table
from tests.leagues.steps import fresh, refused, send


@pytest.mark.parametrize(
    ("details", "code"),
    [
        ({"adult": False}, "adult_unconfirmed"),
        ({"born_on": date(2009, 1, 6)}, "under_age"),
        ({"born_on": date(1066, 1, 1)}, "invalid"),
        ({"name": " \u200b"}, "invalid"),
        ({"name": " "}, "invalid"),
        ({"name": "x" * 81}, "invalid"),
        ({"email": "not an address"}, "invalid"),
    ],
)
def test_a_new_player_is_a_confirmed_adult_with_a_name(league, players, owner, details, code):
    with refused(code):
        roster.add_player(league, actor=owner, **{"name": "Noor", "adult": True, **details})


def test_someone_may_join_on_their_eighteenth_birthday(league, owner):
    born_on = date(2009, 1, 5)
    player, warnings = roster.add_player(
        league, actor=owner, name=" Noor  Haddad", adult=True, born_on=born_on
    )
    assert (player.name, player.home_league, warnings) == ("Noor Haddad", league, [])
    with refused("under_age"):
        roster.change_player(player, actor=owner, born_on=date(2009, 1, 6))


def test_a_similar_name_warns_and_stops_nothing(league, players, owner):
    _, [warning] = roster.add_player(league, actor=owner, name="Dave Smyth", adult=True)
    assert ("Dave Smith" in warning.detail, league.roster.count()) == (True, 12)


def test_a_result_brings_back_a_player_who_had_stopped_coming(season, league, players, owner):
    roster.take_off_roster(league, players[0], actor=owner)
    assert league.roster.get(active=False).player == players[0]
    send(season, players, owner)
    assert not roster.put_on_roster(league, players[0], actor=owner)


def test_another_league_does_not_become_a_players_home(league, other_league, players, outsider):
    assert roster.put_on_roster(other_league, players[0], actor=outsider)
    assert fresh(players[0]).home_league == league


def test_a_new_name_reaches_the_table(game, season, players, owner):
    revision = fresh(season).revision
    roster.change_player(players[0], actor=owner, name="Ada Lane")
    assert (table(season)[0][1], fresh(season).revision) == ("Ada Lane", revision + 1)
