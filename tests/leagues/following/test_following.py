"""Following a league and picking a name, with an account and without."""

import gzip
import re

import pytest
from django.urls import reverse

from leagues.following.models import Follow
from leagues.following.rules import MOST_FOLLOWED, as_cookie, parse
from leagues.identity.services.merges import merge_players, undo_merge
from leagues.models import League, Merge, Player
from leagues.privacy.services.erasure import erase_player
from pubpoker.accounts.models import User
from tests.api import faults
from tests.build import add_players
from tests.leagues.steps import send
from tests.pages import codes_of
from tests.snapshots import built_once


@pytest.fixture
@built_once
def game(season, players, owner):
    send(season, players, owner)
    return season.games.get()


@pytest.fixture
def reader(db):
    return User.objects.create_user("reader@example.com", password="a-long-password")


def follow(client, league, player=None):
    return client.post(reverse("follow", args=[league.pk]), {"player": player.pk if player else ""})


def mine(client):
    page = client.get(reverse("my-poker"))
    return [(each.league, each.player) for each in page.context["leagues"]]


def marked(page):
    return set(re.findall(r'data-choice="(\w+)" data-mine', page))


def test_the_server_sets_the_cookie_for_a_year_and_each_visit_renews_it(browse, game, players):
    client = browse()
    for response in (follow(client, game.league, players[1]), client.get("/")):
        cookie = response.cookies["following"]
        assert (cookie["max-age"], cookie["httponly"]) == (365 * 24 * 3600, True)
    assert mine(client) == [(game.league, players[1])]


def test_several_are_followed_and_each_can_be_changed_or_dropped(
    browse, game, other_league, players
):
    client = browse()
    follow(client, game.league, players[0])
    follow(client, other_league)
    follow(client, game.league, players[2])
    assert mine(client) == [(game.league, players[2]), (other_league, None)]
    for league in (game.league, game.league, other_league):
        client.post(reverse("unfollow", args=[league.pk]))
    assert mine(client) == []
    assert "My poker</h1>" not in client.get("/").text


def test_a_player_is_me_at_every_followed_pub_where_they_play(browse, game, other_league, players):
    other_league.roster.create(player=players[0])
    client = browse()
    follow(client, other_league)
    follow(client, game.league, players[0])
    assert mine(client) == [(game.league, players[0]), (other_league, players[0])]


def test_only_a_listed_player_of_that_league_can_be_picked(
    browse, game, other_league, owner, outsider, as_owner
):
    [stranger] = add_players(other_league, outsider, ["Zed Stranger"])
    [hidden] = add_players(game.league, owner, ["Hugo Hidden"])
    Player.objects.update(searchable=False)
    for player in (stranger, hidden):
        page = follow(browse(), game.league, player)
        assert codes_of(page) == {"invalid_choice"}
        assert ("Ada Quill" in page.text, player.name in page.text) == (True, False)
        assert "following" not in page.cookies
        refusal = as_owner.put(f"leagues/{game.league.pk}/follow/", 400, player=player.pk)
        assert faults(refusal) == [("not_on_roster", "player")]


def test_a_pub_chosen_under_the_first_release_carries_over(browse, game, page_cache):
    client = browse()
    client.cookies["pub"] = game.league.pk
    page = client.get(game.league.get_absolute_url())
    assert (page.cookies["following"].value, page.cookies["pub"].value) == (game.league.pk, "")
    assert marked(page.text) == {game.league.pk}
    assert "Ada Quill</bdi></strong> leads" in client.get("/").text


@pytest.mark.parametrize("cookie", ["|:|", "<b>", "bcdfghjkmn:bcdfghjkmn", "x" * 3000, "é"])
def test_a_cookie_that_means_nothing_is_passed_over(browse, game, cookie):
    client = browse()
    client.cookies["following"] = cookie
    assert "My poker</h1>" not in client.get("/").text
    assert marked(client.get(game.get_absolute_url()).text) == set()


def test_the_oldest_is_dropped_to_make_room():
    leagues = [f"league{number:04}" for number in range(MOST_FOLLOWED + 1)]
    assert list(parse(as_cookie(dict.fromkeys(leagues, "")))) == leagues[1:]


def test_signing_in_moves_the_choice_to_the_account(browse, game, players, reader):
    client = browse()
    follow(client, game.league, players[1])
    credentials = {"login": reader.email, "password": "a-long-password"}
    assert client.post(reverse("account_login"), credentials).cookies["following"].value == ""
    assert mine(browse(reader)) == [(game.league, players[1])]
    client.post(reverse("account_logout"))
    assert mine(client) == []


def test_a_claimed_player_is_me_until_i_stop_following(browse, game, players, reader):
    Player.objects.filter(pk=players[2].pk).update(account=reader)
    client = browse(reader)
    assert mine(client) == [(game.league, players[2])]
    client.post(reverse("unfollow", args=[game.league.pk]))
    assert mine(client) == []
    follow(client, game.league)
    assert mine(client) == [(game.league, players[2])]


@pytest.fixture(params=["cookie", "account"])
def follower(request, browse, reader):
    return browse(reader if request.param == "account" else None)


def test_it_follows_a_merge_and_its_undoing(follower, game, players, owner, office):
    [duplicate] = add_players(game.league, owner, ["Ada Q"])
    follow(follower, game.league, duplicate)
    merge_players(players[0], duplicate, actor=office)
    assert mine(follower) == [(game.league, players[0])]
    assert marked(follower.get(game.get_absolute_url()).text) == {players[0].pk}
    undo_merge(Merge.objects.get(), actor=office)
    assert mine(follower) == [(game.league, duplicate)]


def test_an_erased_player_is_nobody(follower, game, players, office):
    follow(follower, game.league, players[1])
    erase_player(players[1], actor=office)
    assert mine(follower) == [(game.league, None)]
    assert marked(follower.get(game.get_absolute_url()).text) == set()
    assert not Follow.objects.filter(player=players[1])


def test_a_league_that_turns_private_shows_nothing(follower, game, players):
    follow(follower, game.league, players[1])
    League.objects.update(visibility="members")
    for address in ("/", reverse("my-poker")):
        assert not re.search("The Crown|Bram", follower.get(address).text)
    assert follower.get(game.league.get_absolute_url()).status_code == 404


def test_it_gives_no_say_over_the_player(follower, game, players):
    follow(follower, game.league, players[1])
    assert follower.get(reverse("player-data", args=[players[1].pk])).status_code in (302, 404)


def test_followers_share_the_cached_page_and_leave_nothing_in_it(
    browse, game, players, page_cache, django_assert_num_queries
):
    address, zipped = game.league.get_absolute_url(), {"Accept-Encoding": "gzip"}
    ada, bram = browse(), browse()
    follow(ada, game.league, players[0])
    follow(bram, game.league, players[1])
    first = ada.get(address)
    with django_assert_num_queries(2):  # The cache's key, and whether Bram has been merged.
        second = bram.get(address, headers=zipped)
    assert marked(first.text) == {game.league.pk, players[0].pk}
    assert marked(gzip.decompress(second.content).decode()) == {game.league.pk, players[1].pk}
    assert "private" in first["Cache-Control"]
    with django_assert_num_queries(1):
        shared = browse().get(address)
    assert not re.search("data-mine|csrf", shared.text)
    assert not shared.cookies
    assert ada.get(address, headers={"If-None-Match": shared["ETag"]}).status_code == 200
    assert ada.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304


def test_the_api_keeps_the_same_choices(as_owner, browse, owner, game, players):
    path = f"leagues/{game.league.pk}/follow/"
    as_owner.put(path, 204)
    assert as_owner.column("account/following/", "player") == [None]
    as_owner.put(path, 204, player=players[1].pk)
    assert as_owner.column("account/following/", "player_name") == ["Bram Oakes"]
    assert mine(browse(owner)) == [(game.league, players[1])]
    as_owner.delete(path)
    assert as_owner.rows("account/following/") == []
