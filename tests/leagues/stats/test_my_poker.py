"""A follower's first screen, and what leads to it from a league's standings."""

from datetime import date

import pytest
from django.urls import reverse

from leagues.live.services.drawing import discard_tournament
from leagues.office.services.rounds import open_round
from leagues.services import league_admin
from leagues.services.calendar import start_season
from tests.build import MONDAY, add_players
from tests.finals.stages import words
from tests.leagues.live.tables import draw
from tests.leagues.steps import send, tuesday


@pytest.fixture
def bram(season, players, owner, office, browse):
    """He was second in the first week."""
    league_admin.change_league(season.league, actor=office, plays_on=1, starts_at="19:30")
    send(season, players, owner)
    client = browse()
    client.post(reverse("follow", args=[season.league_id]), {"player": players[1].pk})
    return client


@pytest.fixture
def summer(season, office, clock):
    open_round(actor=office, name="Summer", starts_on=date(2027, 4, 5))
    clock("2027-04-05 12:00")
    return season.league.seasons.first()


def test_it_gives_my_rank_the_last_result_and_the_next_game(bram):
    page = words(bram.get("/"))
    assert "2nd of 11, on 1,400" in page
    assert "Last result, Tue 5 Jan You were 2nd of 11. Ada Quill won." in page
    assert "Next game, Tue 12 Jan at 19:30" in page


def test_it_says_when_i_missed_a_game(bram, season, players, owner, clock):
    clock("2027-01-12 23:00")
    send(season, players[2:], owner, tuesday(2))
    assert "Last result, Tue 12 Jan You missed it. Cleo Marsh won." in words(bram.get("/"))


def test_last_season_is_one_tap_away(bram, season, summer, browse):
    assert "Last season You were 2nd of 11." in words(bram.get("/"))
    for name in ("league", "embed"):
        page = browse().get(reverse(name, args=[season.league_id])).text
        assert page.index(season.get_absolute_url()) < page.rindex("No results yet")


def test_the_cached_standings_say_when_a_game_is_in_play(
    season, players, owner, browse, clock, page_cache
):
    def is_said():
        return "A game is in play" in browse().get(season.get_absolute_url()).text

    assert not is_said()
    tournament = draw(season, owner)
    assert is_said()
    discard_tournament(tournament, actor=owner)
    assert not is_said()
    draw(season, owner)
    assert is_said()
    clock("2027-01-06 12:00")
    assert not is_said()


def test_a_link_from_a_pubs_standings_shows_the_player_there_first(
    bram, season, players, other_league, outsider, office, clock
):
    elsewhere = start_season(other_league, actor=office, starts_on=MONDAY)
    other_league.roster.create(player=players[1])
    others = add_players(other_league, outsider, [f"Guest {each}" for each in "ABCDEFG"])
    clock("2027-01-12 23:00")
    send(elsewhere, [players[1], *others], outsider, tuesday(2))
    address = players[1].get_absolute_url()
    from_the_crown = f"{address}?league={season.league_id}"
    assert from_the_crown in bram.get(season.get_absolute_url()).text
    assert bram.get(address).context["season"].league == other_league
    page = bram.get(from_the_crown)
    assert page.context["season"] == season
    assert "noindex" not in page.text


def test_a_game_in_play_is_not_also_the_next_game(bram, season, owner, clock):
    clock("2027-01-12 20:00")
    assert "Next game, today" in words(bram.get("/"))
    draw(season, owner, 3)
    page = bram.get("/")
    assert 'class="in-play"' in page.text
    assert "Next game" not in words(page)
