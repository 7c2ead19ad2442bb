from datetime import date

from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from leagues.models import League
from leagues.services import corrections, roster
from tests.build import roster_of
from tests.leagues.nights.build import ROYAL, play
from tests.pages import text_of


def drawn(text):
    return Template("{% load nights %}{% hand text %}").render(Context({"text": text}))


def test_a_hand_is_drawn_as_cards_with_its_name_in_words():
    html = drawn("2c 10h Ks 10d Kd")
    said = "Two pair: king of spades, king of diamonds, 10 of hearts, 10 of diamonds, 2 of clubs"
    assert f'aria-label="{said}"' in html
    assert html.count("playing-card") == 5


def test_what_is_not_a_hand_is_shown_as_written():
    assert drawn("<b>aces").strip() == "<code>&lt;b&gt;aces</code>"


def test_a_night_shows_its_ranking_pot_guests_and_hands(browse, house, owner):
    ada, bram, cleo, *others = nine = roster_of(house)[:9]
    roster.correct_guest(house, cleo, True, actor=owner)
    game = play(house, owner, nine, [7000, 7000, 5000, 3500], hands={others[-1]: ROYAL})
    page = browse(owner).get(game.night.get_absolute_url())
    text = text_of(page)
    assert f"=1 {ada} 7,000 chips, level on points" in text
    assert "Level on points. Shares the rank" in text
    assert f"=1 {bram} 7,000 chips" in text
    assert text.count("£40") == 2
    assert f"3 {cleo} Guest 5,000 chips, level on points" in text
    assert "Level on points. Ahead on chips, 5,000 to 0." in text
    assert "The pot is £90: 9 players at £10." in text
    assert "Out Isla Munro 1 (best hand, royal flush)" in text
    assert "Royal flush: ace of spades" in page.text
    assert "Enter game 2" in text


def test_a_night_is_as_open_as_its_league(browse, house, owner, outsider):
    address = play(house, owner, roster_of(house)[:6], [9000, 4000, 2000]).night.get_absolute_url()
    leagues = League.objects.filter(pk=house.league_id)
    leagues.update(visibility="members")
    assert [browse(who).get(address).status_code for who in (None, outsider)] == [404, 404]
    leagues.update(visibility="public")
    text = text_of(browse().get(address))
    assert "£30" in text
    assert "Enter game" not in text


def test_a_withdrawn_game_leaves_the_night_and_frees_its_number(browse, house, owner):
    six = roster_of(house)[:6]
    played = [play(house, owner, six, [9000 + n, 4000 - n, 2000]) for n in range(5)]
    client, address = browse(owner), played[0].night.get_absolute_url()
    assert "All 5 games played" in text_of(client.get(address))
    corrections.withdraw_game(played[1], actor=owner, version=1, reason="Entered twice")
    text = text_of(client.get(address))
    assert "Enter game 2" in text
    assert "Game 2, withdrawn" in text
    assert "Ada Quill 36,009 chips 12" in text


def test_a_night_whose_only_game_is_withdrawn_leaves_the_season_page(browse, house, owner):
    game = play(house, owner, roster_of(house)[:6], [9000, 4000, 2000])
    link = game.night.get_absolute_url()
    assert link in browse(owner).get(house.get_absolute_url()).text
    corrections.withdraw_game(game, actor=owner, version=1, reason="Never played")
    assert "no games now" in text_of(browse(owner).get(link))
    assert link not in browse(owner).get(house.get_absolute_url()).text


def test_the_season_lists_its_nights_and_passes_over_a_guest_for_the_trophy(browse, house, owner):
    six, client = roster_of(house)[:6], browse(owner)
    roster.correct_guest(house, six[0], True, actor=owner)
    counts = []
    for played_on in (date(2026, 10, 30), date(2026, 11, 27)):
        play(house, owner, six, [9000, 4000, 2000], on=played_on)
        with CaptureQueriesContext(connection) as queries:
            text = text_of(client.get(house.get_absolute_url()))
        counts.append(len(queries))
    assert "Bram Oakes wins it with 4 points" in text
    assert "A guest tops the standings" in text
    assert "Fri 27 Nov Ada Quill · 1 game £60 pot Fri 30 Oct" in text
    assert counts[0] == counts[1]
