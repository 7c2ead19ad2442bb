import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.identity.queries.duplicates import kept_apart
from leagues.models import Player
from leagues.services import roster
from tests.api import faults, placings
from tests.build import add_players
from tests.leagues.steps import send, tuesday


@pytest.fixture
def dave(players):
    return players[3]


@pytest.fixture
def slip(season, players, dave, owner, clock):
    """Dave won week 1, and week 2 as "Dave Smtih"."""
    clock("2027-01-20 12:00")
    [slip] = add_players(season.league, owner, ["Dave Smtih"])
    send(season, [dave, *players[:2]], owner)
    send(season, [slip, *players[:2]], owner, tuesday(2))
    return slip


def suggested(caller, path):
    return [{row["kept"]["id"], row["duplicate"]["id"]} for row in caller.rows(path)]


def test_a_pair_is_suggested_until_it_is_said_to_be_two_people(league, dave, slip, as_owner):
    path = f"leagues/{league.pk}/duplicates/"
    assert suggested(as_owner, path) == [{dave.pk, slip.pk}]
    pair = as_owner.post("distinct-pairs/", one=dave.pk, other=slip.pk)
    assert as_owner.post("distinct-pairs/", 200, one=slip.pk, other=dave.pk) == pair
    assert suggested(as_owner, path) == []
    assert kept_apart([dave.pk, slip.pk]) == {frozenset([dave.pk, slip.pk])}
    as_owner.delete(f"distinct-pairs/{pair['id']}/")
    assert suggested(as_owner, path) == [{dave.pk, slip.pk}]


def test_two_names_in_one_game_are_neither_suggested_nor_merged(
    season, dave, slip, owner, as_owner
):
    send(season, [slip, dave], owner, tuesday(3))
    assert suggested(as_owner, f"leagues/{season.league_id}/duplicates/") == []
    assert kept_apart([dave.pk, slip.pk]) == {frozenset([dave.pk, slip.pk])}
    reply = as_owner.post("merges/", 409, kept=dave.pk, duplicate=slip.pk)
    assert faults(reply) == [("played_together", None)]


def test_head_office_gets_the_pairs_that_no_organiser_can_merge(
    other_league, players, slip, outsider, as_office, as_owner
):
    [twin] = add_players(other_league, outsider, ["Ada Quill"])
    [row] = as_office.rows("duplicates/")
    assert (row["kept"]["leagues"], row["duplicate"]["id"]) == (["The Crown"], twin.pk)
    assert as_office.rows("duplicates/?search=dave") == []
    as_owner.post("merges/", 403, kept=players[0].pk, duplicate=twin.pk)
    as_owner.post("distinct-pairs/", 403, one=players[0].pk, other=twin.pk)


def test_suggestions_give_away_no_detail_of_another_leagues_player(
    league, other_league, dave, owner, outsider, as_owner, as_office
):
    [visitor] = add_players(other_league, outsider, ["Zed Young"])
    roster.put_on_roster(league, visitor, actor=owner)
    Player.objects.filter(pk__in=[dave.pk, visitor.pk]).update(email="zed@example.com")
    assert suggested(as_owner, f"leagues/{league.pk}/duplicates/") == []
    assert suggested(as_office, "duplicates/") == [{dave.pk, visitor.pk}]


def test_suggestions_take_as_many_queries_for_three_pairs_as_for_one(
    league, slip, owner, as_owner, django_assert_num_queries
):
    path = f"leagues/{league.pk}/duplicates/"
    as_owner.rows(path)
    with CaptureQueriesContext(connection) as few:
        as_owner.rows(path)
    count = len(few)
    add_players(league, owner, ["Ada Q", "Bram Oaks"])
    with django_assert_num_queries(count):
        assert len(as_owner.rows(path)) == 3


def test_a_merged_id_keeps_working_until_the_undo(season, players, dave, slip, as_owner, browse):
    pair = {"kept": dave.pk, "duplicate": slip.pk}
    [effect] = as_owner.post("merges/preview/", 200, **pair)["seasons"]
    top = effect["shifts"][0]
    assert (top["name"], top["before"]["points"], top["after"]["points"]) == (dave.name, 1620, 3240)

    merge = as_owner.post("merges/", **pair)
    assert as_owner.post("merges/", 200, **pair) == merge
    assert as_owner.get(f"players/{slip.pk}/")["id"] == dave.pk
    assert browse().get(slip.get_absolute_url()).url.startswith(dave.get_absolute_url())
    on_roster = f"leagues/{season.league_id}/players/"
    assert as_owner.post(on_roster, 200, player=slip.pk)["id"] == dave.pk
    assert slip.pk not in as_owner.column(on_roster, "id")
    sent = {"played_on": tuesday(3), "placings": placings([slip, players[0]])}
    assert as_owner.post(f"seasons/{season.pk}/games/", **sent)["placings"][0]["player"] == dave.pk

    assert as_owner.post(f"merges/{merge['id']}/undo/", 200)["undone_at"]
    assert as_owner.get(f"players/{slip.pk}/")["name"] == "Dave Smtih"


def test_an_alias_means_one_player(league, players, dave, as_owner):
    path = f"leagues/{league.pk}/aliases/"
    alias = as_owner.post(path, name="Smithy", player=dave.pk)
    assert as_owner.post(path, 200, name="smithy.", player=dave.pk) == alias
    for name in ("Smithy", "Bram Oakes"):
        reply = as_owner.post(path, 409, name=name, player=players[0].pk)
        assert faults(reply) == [("name_taken", "name")]
    as_owner.delete(f"{path}{alias['id']}/")
    assert as_owner.rows(path) == []


def test_a_rename_keeps_the_games_and_the_old_name_still_finds_them(season, dave, slip, as_owner):
    path = f"leagues/{season.league_id}/aliases/"
    as_owner.patch(f"players/{dave.pk}/", name="David Jones")
    assert as_owner.column(path, "name") == ["Dave Smith"]
    assert "David Jones" in as_owner.column(f"seasons/{season.pk}/standings/", "name")
    as_owner.patch(f"players/{dave.pk}/", name="Dave Smith")
    assert as_owner.column(path, "name") == ["David Jones"]


def test_a_note_tells_namesakes_apart(league, dave, as_owner):
    path = f"leagues/{league.pk}/players/"
    twin = as_owner.post(path, name="Dave Smith", adult=True)["id"]
    changed = as_owner.patch(f"{path}{twin}/", note="the plumber")
    assert changed["shown_as"] == "Dave Smith (the plumber)"
    assert as_owner.column(f"{path}?search=dave", "shown_as")[0] == "Dave Smith (1)"
