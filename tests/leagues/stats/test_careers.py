import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.services import calendar, league_admin, roster
from tests.build import MONDAY, add_players
from tests.leagues.steps import send, tuesday
from tests.pages import text_of

HOSTILE = '<b>مرحبا</b> & "x"'


@pytest.fixture
def played(season, players, owner, clock):
    """Ada wins twice, and is then last."""
    clock("2027-01-20 12:00")
    for number, order in enumerate([players[:4], players[:4], players[3::-1]], 1):
        send(season, order, owner, tuesday(number))
    return season


def public_pages(season, players):
    ada, bram = (each.pk for each in players[:2])
    return [
        *(reverse(name, args=[season.pk]) for name in ("season", "through", "race", "what-if")),
        reverse("season-player", args=[season.pk, ada]),
        reverse("player", args=[ada]),
        reverse("head-to-head", args=[ada, bram]),
        reverse("national-table"),
        reverse("search"),
        season.games.first().get_absolute_url(),
    ]


def test_a_career_and_a_head_to_head_add_up(played, players, browse):
    ada, bram = players[:2]
    assert "Games 3 Wins 2 Top three 2 Seasons 1" in text_of(browse().get(ada.get_absolute_url()))
    duel = text_of(browse().get(reverse("head-to-head", args=[ada.pk, bram.pk])))
    assert "2 Ada Quill 1 Bram Oakes" in duel


def test_a_players_page_shows_nothing_of_a_league_that_the_reader_cannot_see(
    played, players, other_league, outsider, office, browse
):
    for player in players[:2]:
        roster.put_on_roster(other_league, player, actor=office)
    send(calendar.start_season(other_league, actor=office, starts_on=MONDAY), players[:2], office)
    league_admin.change_league(other_league, actor=office, visibility="members")
    pages = [text_of(browse(who).get(players[0].get_absolute_url())) for who in (None, outsider)]
    assert [("The Swan" in page, "Games 4" in page) for page in pages] == [
        (False, False),
        (True, True),
    ]


def test_a_what_if_scores_an_order_and_stores_nothing(played, players, as_visitor):
    guess = [{"player": players[1].pk, "place": 1}]
    reply = as_visitor.post(f"seasons/{played.pk}/what-if/", 200, players=11, placings=guess)
    leader = reply["standings"][0]
    assert (leader["name"], leader["points"]) == ("Bram Oakes", 1120 + 1120 + 830 + 1940)
    assert played.games.count() == 3


def test_a_name_stays_text_in_every_page_and_chart(played, players, owner, browse):
    roster.change_player(players[0], actor=owner, name=HOSTILE)
    pages = [browse().get(address).text for address in public_pages(played, players)]
    assert not any("<b>م" in page for page in pages)
    assert sum("&lt;b&gt;مرحبا" in page for page in pages) == len(pages) - 1


def test_public_pages_stay_light_and_take_the_same_queries_for_any_field(
    played, league, players, owner, browse, clock
):
    def visit(address):
        with CaptureQueriesContext(connection) as queries:
            page = browse().get(address).text
        files = [address, *re.findall(r'(?:href|src)="(/static/[^"]+)"', page)]
        fetched = (browse().get(each, headers={"Accept-Encoding": "gzip"}) for each in files)
        return len(queries), sum(len(each.getvalue()) for each in fetched)

    few = [visit(address)[0] for address in public_pages(played, players)]
    clock("2027-02-03 12:00")
    crowd = [*players, *add_players(league, owner, [f"Player {n}" for n in range(189)])]
    for played_on in (date(2027, 1, 26), date(2027, 2, 2)):
        send(played, crowd, owner, played_on)
    many, sizes = zip(*map(visit, public_pages(played, players)), strict=True)
    assert list(many) == few
    assert max(sizes) < 100_000
