import html
import re
from datetime import date

import pytest
from django.urls import reverse

from leagues.office.services.announcements import announce
from leagues.office.services.places import add_region
from leagues.services import calendar
from leagues.services.organisers import add_organiser
from pubpoker.outbox.delivery import deliver_waiting
from tests.build import MONDAY, add_players, pub_league
from tests.files import rows_of
from tests.leagues.steps import HISTORY, send, tuesday
from tests.pages import text_of


@pytest.fixture
def round_(season, players, owner, office, clock):
    """The Crown shrinks from ten to five, a day late each week. The Ship plays once."""
    last_year = calendar.start_season(season.league, actor=office, starts_on=date(2026, 1, 5))
    send(last_year, players[:4], office, date(2026, 1, 6), HISTORY)
    ship = pub_league("The Ship", add_region(actor=office, name="South"), office)
    ships = calendar.start_season(ship, actor=office, starts_on=MONDAY)
    send(ships, [*add_players(ship, office, ["Sam Sole"]), None], office)
    for number, size in enumerate([9, 10, 11, 5, 5, 5], 1):
        clock(f"{tuesday(number).replace(day=tuesday(number).day + 1)} 09:00")
        send(season, players[:size], owner, tuesday(number))
    clock("2027-02-15 12:00")
    return season.round


def test_attendance_and_new_players_add_up_by_week_region_and_pub(round_, as_office):
    def figures(of, *names):
        rows = as_office.rows(f"rounds/{round_.pk}/figures/{of}")
        return [tuple(row[name] for name in names) for row in rows]

    turnout = ("attendance", "new_players")
    assert figures("weeks/", *turnout) == [(11, 6), (10, 1), (11, 1), *[(5, 0)] * 3, (0, 0)]
    assert figures("regions/", *turnout) == [(45, 7), (2, 1)]
    assert figures("pubs/", "days_to_upload", "voided", "trend") == [(1, 0, -50), (0, 1, None)]
    assert figures("pubs/?week=2", *turnout) == [(10, 1), (0, 0)]
    assert figures("seats/", "qualifiers", "national_seats") == [(3, 0), (3, 0)]


def test_a_chart_leads_to_its_rows_and_their_file(round_, office, browse):
    client = browse(office)
    assert "From 10 players a game to 5" in text_of(client.get(reverse("figures")))
    rows = client.get(reverse("figure-rows", args=["falling"]))
    assert "The Crown North 6 45 7 1 0 -50" in text_of(rows)
    file = client.get(reverse("figure-file", args=["falling", "csv"]))
    assert rows_of(file.content)[1:] == [
        ["The Ship", "", "South", "1", "2", "1", "0", "1", "", "2", "", "5"],
        ["The Crown", "", "North", "6", "45", "7", "1", "0", "-50", "10", "5", "0"],
    ]
    for search, found in (("crówn north", 1), ("swan", 0)):
        page = client.get(reverse("figure-rows", args=["falling"]), {"q": search})
        results = page.text.partition('id="results"')[2]
        link = html.unescape(re.search(r'href="([^"]*csv[^"]*)"', results)[1])
        assert len(page.context["page"]) == len(rows_of(client.get(link).content)[1:]) == found


def test_falling_numbers_catch_a_pub_that_shrank_and_one_that_stopped(
    season, players, other_league, office, as_office, browse, clock
):
    swans = calendar.start_season(other_league, actor=office, starts_on=MONDAY)
    send(swans, add_players(other_league, office, ["Al Ash", "Bo Birch", "Cy Cedar"]), office)
    for number, size in enumerate([16, 14, 9, 5, 3], 1):
        clock(f"{tuesday(number)} 22:00")
        send(season, [*players[:2], *[None] * (size - 2)], office, tuesday(number))

    def falling():
        rows = as_office.rows(f"rounds/{season.round_id}/figures/falling/")
        return [(row["size_before"], row["size_now"], row["weeks_idle"]) for row in rows]

    assert falling() == [(3, None, 3), (13, 4, 0)]
    clock("2027-03-01 09:00")
    assert falling() == [(13, 4, 3), (3, None, 7)]
    page = text_of(browse(office).get(reverse("figures")))
    assert "From 13 players a game to 4, then no game for 3 weeks" in page


def test_an_announcement_is_read_whole_by_those_it_addresses(region, owner, office, browse):
    ship = pub_league("The Ship", add_region(actor=office, name="South"), office)
    sam, _ = add_organiser(ship, "sam@example.com", actor=office)
    text = "Chips. " * 100 + "<b>The end</b>"
    address = announce(actor=office, region=region, subject="Long", text=text).get_absolute_url()
    assert address in browse(office).get(reverse("announcements")).text
    for reader in (office, owner):
        assert html.escape(text) in browse(reader).get(address).text
    assert browse(sam).get(address).status_code == 404


def test_an_announcement_reaches_one_regions_organisers_once(
    region, owner, office, browse, mailoutbox, clock
):
    ship = pub_league("The Ship", add_region(actor=office, name="South"), office)
    sam, _ = add_organiser(ship, "sam@example.com", actor=office)
    words = {"region": region.pk, "subject": "New <chips>", "text": "On the way"}
    client, address = browse(office), reverse("announcements")
    assert "Send to 1 organiser" in text_of(client.post(address, words))
    for _ in range(2):
        client.post(address, {**words, "reach": 1, "form_key": "one"})
    deliver_waiting()
    assert [each.to for each in mailoutbox if each.subject == "New <chips>"] == [[owner.email]]

    def sees(user):
        return "New <chips>" in text_of(browse(user).get(reverse("due")))

    assert (sees(owner), sees(sam)) == (True, False)
    clock("2027-01-19 23:00")
    assert not sees(owner)
