from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.models import Report
from leagues.services import calendar, games, reports
from tests.build import MONDAY, add_players, entry
from tests.pages import text_of


def test_an_empty_site_says_how_to_make_the_first_account(browse):
    assert "pubpoker invite you@example.com" in text_of(browse().get("/"))


def test_each_person_starts_on_their_own_first_screen(browse, office, owner):
    assert browse(office).get("/")["Location"] == reverse("board")
    assert browse(owner).get("/")["Location"] == reverse("due")
    assert browse().get("/").templates[0].name == "stats/front.html"


def test_a_player_finds_their_pub_by_any_of_its_words(browse, league, other_league):
    page = text_of(browse().get(reverse("search"), {"q": "north crown"}))
    assert "The Crown" in page
    assert "The Swan" not in page


@pytest.mark.parametrize("cookie", ["sessionid", "following", "links"])
def test_a_cookie_with_a_nul_is_ignored(league, client, cookie):
    page = client.get("/", headers={"Cookie": f'{cookie}="aaaaaaaa\\000bbbbbbbb"'})
    assert (page.status_code, page.wsgi_request.COOKIES) == (200, {})


def test_a_nul_in_a_search_is_refused(browse):
    assert browse().get(reverse("search") + "?q=%00").status_code == 400


def test_the_table_explains_its_totals_and_its_ties(browse, season, players, owner, clock):
    clock("2027-01-13 12:00")
    games.publish_game(season, entry(players[:9]), actor=owner)
    games.publish_game(season, entry(players[:6] + players[8:5:-1], date(2027, 1, 12)), actor=owner)
    page = text_of(browse().get(season.get_absolute_url()))
    the_sum = text_of(browse().get(reverse("season-player", args=[season.pk, players[0].pk])))
    assert "Tue 12 Jan 9 played 360 (40 × 9 players) + 1,500 (bonus for 1st) 1,860" in the_sum
    assert "Total 3,720" in the_sum
    assert "=7 Gita Rao" in page
    note = season.standings.get(player__name="Hugo Bell").tie_note
    assert "7th" in note
    assert f"9 1 Hugo Bell 8 8 {note}" in page
    assert page.count(note) == 1


def test_the_table_page_shows_each_weeks_state_with_no_job_run(browse, world):
    weeks = browse().get(world.addresses["season"]).context["table"].weeks
    assert [row.week.state for row in weeks][:9] == [
        *["published", "void", "void", "open", "open", "rest", "open", "open", "upcoming"]
    ]


def test_a_players_page_shows_the_sum_behind_each_game(browse, season, players, owner):
    games.publish_game(season, entry(players), actor=owner)
    page = text_of(browse().get(players[0].get_absolute_url()))
    assert "1,940 Tue 5 Jan 440 (40 × 11 players) + 1,500 (bonus for 1st)" in page


def test_a_leagues_address_shows_the_season_in_play_and_links_the_rest(browse, season, office):
    later = calendar.start_season(season.league, actor=office, starts_on=date(2027, 3, 29))
    response = browse().get(season.league.get_absolute_url())
    assert response.context["season"] == season
    assert later.get_absolute_url() in response.text


def test_pages_take_as_many_queries_for_200_players_as_for_10(browse, league, other_league, office):
    counts = []
    for each, size in [(league, 10), (other_league, 200)]:
        season = calendar.start_season(each, actor=office, starts_on=MONDAY)
        field = add_players(each, office, [f"Player {number}" for number in range(size)])
        game = games.publish_game(season, entry(field), actor=office).game
        client = browse(office)
        addresses = [row.get_absolute_url() for row in (season, game, field[0])]
        addresses += [reverse("enter", args=[season.pk]), reverse("roster", args=[each.pk])]
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(address).status_code for address in addresses} == {200}
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_report_reaches_the_organiser_and_head_office(browse, season, owner, office):
    browse().post(reverse("report", args=[season.pk]), {"message": "I came third"})
    assert "I came third" in text_of(browse(owner).get(reverse("due")))
    assert "I came third" in text_of(browse(office).get(reverse("board")))
    browse(owner).post(f"{reverse('resolve-reports')}?report={Report.objects.get().pk}")
    assert "I came third" not in text_of(browse(owner).get(reverse("due")))
    assert "I came third" in text_of(browse(office).get(reverse("board")))
    browse(office).post(f"{reverse('resolve-reports')}?report={Report.objects.get().pk}")
    assert "I came third" not in text_of(browse(office).get(reverse("board")))


def test_too_many_reports_are_refused_and_the_text_is_kept(browse, season):
    address, client = reverse("report", args=[season.pk]), browse()
    for number in range(reports.PER_ADDRESS_AN_HOUR):
        assert client.post(address, {"message": f"Mistake {number}"}).status_code == 302
    response = client.post(address, {"message": "One more"})
    assert (response.status_code, "One more" in response.text) == (429, True)
