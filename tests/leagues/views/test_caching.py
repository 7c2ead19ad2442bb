import gzip
import re

import pytest
from django.core.cache import caches
from django.test import Client
from django.urls import reverse

from leagues.models import League, Membership, Player
from leagues.services import games, roster
from leagues.setup.services import make_secret_link
from pubpoker.accounts.models import User
from pubpoker.pages.memory import MOST_BYTES
from tests.build import entry

pytestmark = pytest.mark.usefixtures("page_cache")


@pytest.fixture
def game(season, players, owner):
    return games.publish_game(season, entry(players), actor=owner).game


@pytest.fixture(params=["league", "season", "game", "embed"])
def address(request, game):
    row = {"season": game.season, "game": game}.get(request.param, game.league)
    return reverse(request.param, args=[row.pk])


def test_an_unchanged_page_costs_one_query_and_keeps_its_headers(
    address, browse, django_assert_num_queries
):
    first = browse().get(address)
    with django_assert_num_queries(1):
        again = browse().get(address)
    assert (again.content, dict(again.headers)) == (first.content, dict(first.headers))
    assert browse().get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304
    zipped = browse().get(address, headers={"Accept-Encoding": "br, gzip"})
    assert gzip.decompress(zipped.content) == first.content


def test_a_rename_shows_at_once(address, browse, players, owner):
    tag = browse().get(address)["ETag"]
    roster.change_player(players[0], actor=owner, name="Ada Lovell")
    assert "Ada Lovell" in browse().get(address, headers={"If-None-Match": tag}).text


def test_a_namesake_who_comes_and_goes_shows_at_once(address, game, browse, players, owner):
    label = f"{players[0].name} (1)"
    assert label not in browse().get(address).text
    other, _ = roster.add_player(game.league, actor=owner, name=players[0].name, adult=True)
    assert label in browse().get(address).text
    other.roster_entries.all().delete()
    assert label not in browse().get(address).text


def test_a_league_that_turns_private_is_gone_whatever_its_revision(address, browse):
    tag = browse().get(address)["ETag"]
    League.objects.update(visibility="members")
    assert browse().get(address, headers={"If-None-Match": tag}).status_code == 404


def test_a_deadline_shows_with_no_job_run(game, browse, clock):
    address = game.season.get_absolute_url()
    clock("2027-02-14 23:59:59")
    assert "Void" not in browse().get(address).text
    clock("2027-02-15 00:00")
    assert "Void" in browse().get(address).text


def test_time_left_is_true_for_as_long_as_a_page_is_kept(game, browse, clock):
    for time, left in {"23:15:01": "30 minutes left", "23:45:01": "under 15 minutes left"}.items():
        clock(f"2027-02-14 {time}")
        assert left in browse().get(game.season.get_absolute_url()).text


def test_an_organiser_and_a_visitor_never_get_each_others_copy(game, browse, owner):
    address = game.season.get_absolute_url()
    for _ in range(2):
        theirs = browse(owner).get(address)
        assert "Enter results" in theirs.text
        assert "private" in theirs["Cache-Control"]
        assert "Enter results" not in browse().get(address).text


def test_a_secret_link_leaves_nothing_for_the_next_visitor(house, browse, owner):
    league, _ = make_secret_link(house.league, actor=owner)
    page = browse().get(reverse("secret-link", args=[league.pk, league.secret]), follow=True)
    assert "private" in page["Cache-Control"]
    assert browse().get(league.get_absolute_url()).status_code == 404


def test_a_visitors_own_message_is_shown_to_them_alone(game, browse):
    address = game.season.get_absolute_url()
    browse().get(address)
    report = reverse("report", args=[game.season_id])
    assert "Thank you" in browse().post(report, {"message": "I was 3rd"}, follow=True).text
    assert "Thank you" not in browse().get(address).text


def is_kept(client, address):
    """A second visit renders no template."""
    client.get(address)
    return not client.get(address).templates


def test_accounts_share_a_copy_only_while_they_have_the_same_access(game, browse):
    address = game.season.get_absolute_url()
    one, other = (User.objects.create_user(f"{name}@example.com") for name in ("one", "other"))
    browse(one).get(address)
    assert not browse(other).get(address).templates
    League.objects.update(visibility="members")
    Membership.objects.create(league=game.league, user=one, role="member")
    member = browse(one)
    assert is_kept(member, address)
    assert browse(other).get(address).status_code == browse().get(address).status_code == 404
    one.memberships.update(role="organiser")
    assert reverse("enter", args=[game.season_id]) in member.get(address).text
    one.memberships.all().delete()
    assert member.get(address).status_code == 404


def test_a_session_that_has_ended_gets_no_kept_page(game, browse, owner):
    address, client = game.season.get_absolute_url(), browse(owner)
    League.objects.update(visibility="members")
    assert is_kept(client, address)
    owner.set_password("another long password")
    owner.save()
    assert client.get(address).status_code == 404


def test_no_query_string_adds_a_copy_or_shows_in_one(game, players, browse, monkeypatch):
    monkeypatch.setattr("leagues.views.public.ROWS_ON_A_PAGE", 5)
    table, player = game.season.get_absolute_url(), players[0].get_absolute_url()
    first = browse().get(table, {"fbclid": "mine"})
    assert '"?page=2"' in first.text
    assert browse().get(table, {"utm_source": "chat"}).content == first.content
    assert browse().get(table, {"page": 2}).context["page"].number == 2
    browse().get(player, {"league": "nonsense"})
    for query in ({"q": "crown"}, {"day": "01"}, {"page": 9}):
        browse().get(reverse("search"), query)
    assert len(caches["pages"]._cache) == 1


def test_each_reader_of_a_players_page_can_use_its_form(game, players):
    address = f"{players[0].get_absolute_url()}?league={game.league.pk}"
    forms = []
    for client in (Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)):
        page = client.get(address)
        assert "private" in page["Cache-Control"]
        forms.append(dict(re.findall(r'name="(\w+)" value="(.+?)"', page.text)))
        assert client.post(reverse("follow", args=[game.league.pk]), forms[-1]).status_code == 302
        assert f'data-choice="{players[0].pk}" data-mine' in client.get(address).text
    assert not page.templates
    assert "data-mine" not in page.text
    assert forms[0]["form_key"] != forms[1]["form_key"]


def test_only_its_owner_gets_the_button_on_a_claimed_page(game, players, browse):
    address, data = players[0].get_absolute_url(), reverse("player-data", args=[players[0].pk])
    one, other = (User.objects.create_user(f"{name}@example.com") for name in ("one", "other"))
    assert is_kept(browse(one), address)
    Player.objects.filter(pk=players[0].pk).update(account=one)
    assert data in browse(one).get(address).text
    assert data not in browse(other).get(address).text


def test_a_players_page_follows_a_rival_who_hides_and_a_league_that_closes(
    game, players, browse, owner
):
    address = players[0].get_absolute_url()
    against = reverse("head-to-head", args=[players[0].pk, players[1].pk])
    assert against in browse().get(address).text
    roster.change_player(players[1], actor=owner, searchable=False)
    assert against not in browse().get(address).text
    League.objects.update(visibility="members")
    assert browse().get(address).status_code == 404


def test_the_cache_drops_what_was_used_longest_ago_to_stay_small():
    pages, two_fit = caches["pages"], bytes(MOST_BYTES * 2 // 5)
    pages.set_many({"first": two_fit, "second": two_fit})
    pages.get("first")
    pages.set("third", two_fit)
    assert set(pages.get_many(["first", "second", "third"])) == {"first", "third"}
