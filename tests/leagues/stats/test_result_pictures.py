import re
from datetime import date

import pytest
from django.urls import reverse

from leagues.models import Game
from leagues.services import games, league_admin, roster
from leagues.stats.queries.result_cards import result_card
from pubpoker.branding.models import Brand
from pubpoker.shared.lettering import drawable, fitted
from tests.build import entry, own_season, roster_of
from tests.pictures import opened


@pytest.fixture
def game(season, players, owner):
    result = entry(players[:7], places=[1, 2, 2, 4, 5, 6, 7])
    return games.publish_game(season, result, actor=owner).game


def preview_of(client, game):
    page = client.get(game.get_absolute_url()).text
    return re.search(r'og:image" content="https?://[^/]+([^"]+)', page)[1]


def test_it_says_who_finished_where(game):
    card = result_card(game, Brand())
    assert (card.league, card.occasion) == ("The Crown", "Tue 5 Jan 2027 · 7 players")
    assert [(each.place, each.name, each.won) for each in card.lines[:3]] == [
        ("1st", "Ada Quill", True),
        ("=2nd", "Bram Oakes", False),
        ("=2nd", "Cleo Marsh", False),
    ]


def test_the_preview_is_drawn_once_and_again_when_a_name_changes(
    page_cache, game, players, owner, browse, django_assert_num_queries
):
    visitor = browse()
    address = preview_of(visitor, game)
    first = visitor.get(address)
    assert (first["Content-Type"], opened(first.content).size) == ("image/png", (1200, 630))
    with django_assert_num_queries(1):
        assert visitor.get(address).content == first.content
    roster.change_player(players[0], actor=owner, name="Ada Lovelace")
    assert preview_of(visitor, game) != address
    assert visitor.get(address).content != first.content


def test_a_kept_picture_is_not_for_strangers_to_a_members_league(
    page_cache, game, office, owner, browse
):
    league_admin.change_league(game.league, actor=office, visibility="members")
    address = reverse("game-picture", args=[game.pk])
    assert "private" in browse(owner).get(address)["Cache-Control"]
    assert browse().get(address).status_code == 404


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Siân Ó Súilleabháin-Łukasiewicz", "Siân Ó Súilleabháin-Łukasiewicz"),
        ("Zoe\u0308 Nguyễn", "Zoë Nguyễn"),
        ("Оксана Παππάς", "Оксана Παππάς"),
        ("Dave 😀 Ace♠️", "Dave Ace"),
        ("Wei 李 伟", "Wei …"),
        ("李伟", ""),
        ("محمد علي", ""),
    ],
)
def test_no_name_is_drawn_as_boxes(name, drawn):
    assert drawable(name) == drawn


def test_a_long_name_shrinks_and_only_then_is_cut():
    name = "Wolfeschlegelsteinhausen"
    text, font = fitted(name, 400, 40, "Bold")
    assert (text, font.size < 40) == (name, True)
    text, font = fitted(name * 3, 400, 40, "Bold")
    assert text.endswith("…")
    assert font.getlength(text) <= 400


def test_it_has_prizes_only_while_the_league_shows_its_money_to_all(page_cache, owner, browse):
    rules = {"formula": {"Finish": "n - r + 1"}, "money": {"buy_in_pence": 1000}}
    season = own_season("Stakes", "custom", owner, parameters=rules, visibility="public")
    game = games.publish_game(
        season, entry(roster_of(season)[:3], date(2026, 2, 1)), actor=owner
    ).game
    address = reverse("game-picture", args=[game.pk])
    assert result_card(game, Brand()).lines[0].score == "3 pts"
    hidden = browse(owner).get(address).content
    league_admin.change_league(season.league, actor=owner, money_visibility="public")
    assert result_card(Game.objects.get(), Brand()).lines[0].score.startswith("£")
    assert browse().get(address).content != hidden
    league_admin.change_league(season.league, actor=owner, money_visibility="members")
    assert browse().get(address).content == hidden
