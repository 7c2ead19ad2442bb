"""The shared pages, for books that have no set weeks."""

from datetime import date

import pytest
from django.urls import reverse

from leagues.models import Game, Season
from leagues.rules.games import PUBLIC_WORDS
from leagues.services import games
from tests.build import NAMES, entry, own_season, roster_of, table
from tests.leagues.entry.test_pages import paste, publish
from tests.pages import codes_of, text_of

MATCH = "1. Ada Quill\n" + "\n".join(
    f"{place}. {name} (out to Ada Quill)" for place, name in enumerate(NAMES[1:5], 2)
)


@pytest.fixture
def client(browse, owner):
    return browse(owner)


def test_a_match_page_splits_each_score_and_says_who_took_whom(client, casa):
    page = text_of(publish(client, paste(client, casa, MATCH, "2026-01-02")))
    assert "180.65 (position) + 100 (5 bounties) + 10 (joining)" in page
    assert "Bounties: their own 20, Bram Oakes 20" in page
    assert "Out to Ada Quill" in page
    board = text_of(client.get(reverse("knockouts", args=[casa.pk])))
    assert "Ada Quill (400 + 290.65) ÷ (4 + 1) 138.13" in board
    assert "Kasia Lis (400 + 0) ÷ (4 + 0) 100" in board


def test_back_filling_a_match_shows_whose_later_points_move(client, casa):
    later = "1. Finn Ridley\n2. Ada Quill (out to Finn Ridley)\n" + "\n".join(
        f"{place}. {name} (out to Ada Quill)" for place, name in enumerate(NAMES[6:9], 3)
    )
    publish(client, paste(client, casa, later, "2026-01-09"))
    preview = paste(client, casa, MATCH, "2026-01-02")
    promised = {each.name: each.after.points for each in preview.context["preview"].movements}
    assert "Finn Ridley" in promised, "who did not play, but took a bounty that is now larger"
    publish(client, preview)
    assert promised.items() <= {name: points for _, name, points in table(casa)}.items()


def test_a_match_off_its_day_says_why_it_is_unranked_until_its_move_is_added(client, casa):
    preview = paste(client, casa, MATCH, "2026-01-08")
    assert "does not count in the standings. It was not on a Friday" in text_of(preview)
    assert "Unranked: it gives no points" in text_of(publish(client, preview))
    address = reverse("correct", args=[Game.objects.get().pk]) + "?way=paste"
    text = client.get(address).context["form"]["text"].value()
    fields = {"text": text, "played_on": "2026-01-08", "version": 1, "move-reason": "poll"}
    undated = client.post(address, fields)
    assert codes_of(undated) == {"required"}
    assert list(undated.context["moves"].errors) == ["announced_on"]
    preview = client.post(address, {**fields, "move-announced_on": "2026-01-05"}, follow=True)
    publish(client, preview, reason="There was a poll")
    assert len(table(casa)) == 5


def test_a_match_with_no_collectors_can_only_be_loaded_as_history(client, casa):
    preview = paste(client, casa, "\n".join(NAMES[:5]), "2026-01-02")
    assert preview.context["review"].errors[0].code == "no_collector"
    address = preview.context["offers"]["Load as history, from before this site"]
    unexplained = client.post(address)
    assert "required" in codes_of(unexplained)
    assert list(unexplained.context["form"].errors) == ["reason"]
    page = text_of(client.post(address, {"reason": "Old records"}, follow=True))
    assert Game.objects.get().flag.startswith("4 bounties")
    assert Game.objects.get().flag in page


def test_a_limit_of_the_book_is_set_aside_only_with_a_reason(client, house):
    night = "Player,Chips\nAda Quill,6000\nBram Oakes,3000\nCleo Marsh,1000\nDave Smith,"
    preview = paste(client, house, night, "2026-01-30")
    assert "A night has 6 to 10 players, and this has 4" in text_of(preview)
    client.post(preview.context["offers"]["Set this limit aside"], {"reason": "Snowed in"})
    page = text_of(client.get(Game.objects.get().get_absolute_url()))
    assert PUBLIC_WORDS["night_size"] in page
    assert "Out Dave Smith" in page


def test_games_outside_a_players_best_are_struck_through(client, owner):
    season = own_season("Best Two", "custom", owner, parameters={"places": [5, 3], "best": 1})
    ada, bram = roster_of(season)[:2]
    games.publish_game(season, entry([ada, bram], date(2026, 2, 1)), actor=owner)
    games.publish_game(season, entry([bram, ada], date(2026, 2, 8)), actor=owner)
    the_sum = reverse("season-player", args=[season.pk, ada.pk])
    for address in (the_sum, ada.get_absolute_url(), Game.objects.last().get_absolute_url()):
        assert "<s>3</s>" in client.get(address).text
    assert table(season) == [(1, "Ada Quill", 5), (1, "Bram Oakes", 5)]


def test_the_first_screen_offers_a_new_season_and_then_its_games(client, casa):
    between = client.get("/due/")
    address = reverse("start-season", args=[casa.league_id])
    assert list(between.context["due"].between_seasons) == [casa.league]
    assert f'href="{address}"' in between.text
    assert client.get(address).context["form"]["starts_on"].value() == date(2027, 1, 1)
    client.post(address, {"starts_on": "2027-01-01", "ends_on": "2027-03-31", "summer": "on"})
    summer = Season.objects.get(starts_on="2027-01-01")
    running = client.get("/due/")
    assert "Department Club Summer 2027" in text_of(running)
    assert f'href="{reverse("enter", args=[summer.pk])}"' in running.text
    client.post(
        reverse("move-season", args=[summer.pk]),
        {"starts_on": "2027-01-01", "ends_on": "2027-04-30"},
    )
    assert Season.objects.get(pk=summer.pk).ends_on == date(2027, 4, 30)


def test_a_guest_is_marked_on_the_roster(client, house):
    ada = roster_of(house)[0]
    client.post(reverse("set-guest", args=[house.league_id, ada.pk]), {"guest": ""})
    page = text_of(client.get(reverse("roster", args=[house.league_id])))
    assert "Ada Quill No games yet Guest" in page
