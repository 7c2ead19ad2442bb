"""A live game beside the result that ends it, and the TV that shows both."""

import pytest
from django.urls import reverse

from leagues.live.models import Tournament
from leagues.live.rules.actions import Count
from leagues.live.services.drawing import change_tv_link, discard_tournament
from leagues.live.services.playing import act
from leagues.models import League
from leagues.rules.games import Entry
from leagues.services.corrections import correct_game, withdraw_game
from leagues.services.games import publish_game
from pubpoker.pages.tags import qr_code
from pubpoker.shared.links import absolute
from scoring.results import Finish, Result
from tests.api import faults
from tests.finals.stages import words
from tests.leagues.live.tables import FRIDAY_EVENING, draw, ids, play_out


def order(season, players, played_on=None):
    finishes = tuple(Finish(player, place) for place, player in enumerate(players, 1))
    return Entry(Result(played_on or season.today, finishes))


@pytest.fixture
def tv(browse):
    """The screen at a code, asked for as a TV does: with the tag that it last saw."""
    last = {}

    def screen(code):
        seen = {"seen": (last.get(code) or {}).get("tag", "")}
        reply = browse().get(reverse("tv-state", args=[code]), seen)
        if reply.status_code != 204:
            last[code] = reply.json()["screen"]
        return last[code]

    return screen


def test_the_tv_follows_a_result_that_is_corrected_withdrawn_and_entered_again(
    season, players, owner, as_owner, tv
):
    def winner():
        return [each["name"] for each in tv(tournament.code)["result"][:1]]

    tournament, (ada, bram, cleo) = play_out(draw(season, owner, 3), owner), ids(season, 3)
    as_owner.post(f"tournaments/{tournament.pk}/publish/")
    assert winner() == ["Ada Quill"]
    swapped = order(season, [bram, ada, cleo])
    correct_game(season.games.get(), swapped, actor=owner, version=1, reason="Swapped")
    assert winner() == ["Bram Oakes"]
    withdraw_game(season.games.get(), actor=owner, version=2, reason="Void")
    assert winner() == []
    publish_game(season, order(season, [cleo, bram, ada]), actor=owner)
    assert winner() == ["Cleo Marsh"]


def test_a_result_typed_by_hand_ends_the_live_game_which_can_be_reopened(
    season, players, owner, as_owner
):
    path = f"tournaments/{draw(season, owner, 4).pk}/"
    game = publish_game(season, order(season, ids(season, 5)), actor=owner).game
    assert as_owner.get(path)["game"] == game.pk
    assert as_owner.rows("tournaments/?unfinished=true") == []
    for _ in range(2):
        assert as_owner.post(f"{path}reopen/", 200)["published_at"] is None
    as_owner.post(f"{path}knockouts/", 200, player=players[0].pk)


@pytest.mark.usefixtures("page_cache")
def test_the_kept_standings_say_whenever_a_game_is_in_play(
    season, players, owner, as_owner, browse
):
    def is_in_play():
        return "in play now" in browse().get(season.get_absolute_url()).text

    seen = [is_in_play()]
    path = f"tournaments/{draw(season, owner, 4).pk}/"
    seen.append(is_in_play())
    publish_game(season, order(season, ids(season, 5)), actor=owner)
    seen.append(is_in_play())
    as_owner.post(f"{path}reopen/", 200)
    seen.append(is_in_play())
    as_owner.delete(path)
    assert [*seen, is_in_play()] == [False, True, False, True, False]


def test_a_game_whose_own_result_stands_is_not_reopened(season, players, owner, as_owner):
    path = f"tournaments/{play_out(draw(season, owner, 2), owner).pk}/"
    as_owner.post(f"{path}publish/")
    assert faults(as_owner.post(f"{path}reopen/", 409)) == [("already_published", None)]
    withdraw_game(season.games.get(), actor=owner, version=1, reason="Too soon")
    as_owner.post(f"{path}reopen/", 200)
    as_owner.post(f"{path}publish/")


def test_a_result_of_another_week_or_of_other_players_leaves_it_running(
    season, players, owner, clock
):
    last_week = season.today
    clock("2027-01-12 21:00")
    draw(season, owner, 4)
    publish_game(season, order(season, ids(season, 4), last_week), actor=owner)
    publish_game(season, order(season, ids(season)[3:]), actor=owner)
    assert Tournament.objects.get().published_at is None


def test_the_tv_link_outlives_a_first_game_that_is_thrown_away(season, players, owner, tv, browse):
    first = draw(season, owner, 3)
    discard_tournament(first, actor=owner)
    waiting = browse().get(first.tv_path)
    assert (waiting.status_code, 'id="face"' in waiting.text) == (200, False)
    assert tv(first.code) is None
    second = draw(season, owner, 4)
    assert (second.code, tv(first.code)["id"]) == (first.code, second.pk)
    assert 'id="face"' in browse().get(first.tv_path).text


def test_the_tv_goes_to_a_second_draw_when_the_first_is_thrown_away(
    season, players, owner, tv, browse
):
    first, second = draw(season, owner, 3), draw(season, owner, 4)
    discard_tournament(first, actor=owner)
    assert tv(first.code)["id"] == second.pk
    change_tv_link(second, actor=owner)
    assert browse().get(first.tv_path).status_code == 404


@pytest.mark.parametrize("visibility", ["public", "members"])
def test_the_qr_code_opens_the_standings_for_anyone_in_the_room(
    visibility, season, players, owner, browse, tv
):
    League.objects.update(visibility=visibility)
    publish_game(season, order(season, ids(season)[5:]), actor=owner)
    tournament = draw(season, owner, 3)
    path = tv(tournament.code)["standings"]
    assert qr_code(absolute(path)) in browse().get(tournament.tv_path).text
    assert "Finn Ridley" in words(browse().get(path))
    change_tv_link(tournament, actor=owner)
    assert browse().get(path).status_code == (404 if visibility == "members" else 200)


def test_a_night_says_that_a_finished_game_is_unpublished_and_keeps_its_number(
    house, owner, as_owner, browse, clock
):
    League.objects.update(visibility="public")
    clock(FRIDAY_EVENING)
    first, second = (play_out(draw(house, owner, 6), owner) for _ in range(2))
    act(first, Count(dict.fromkeys(ids(house, 3), 5000)), actor=owner)
    as_owner.post(f"tournaments/{first.pk}/publish/")
    night, warning = house.nights.get().get_absolute_url(), "Game 2 has been played but is not"
    assert warning in words(browse().get(night))
    assert second.get_absolute_url() not in browse().get(night).text
    assert "Enter game 3" in words(browse(owner).get(night))
    entry = browse(owner).get(reverse("enter-night", args=[house.pk]))
    assert (warning in words(entry), entry.context["start"].number) == (True, 3)
