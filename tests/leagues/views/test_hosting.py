from datetime import date, time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.models import League
from leagues.services import calendar
from leagues.services.games import publish_game
from leagues.services.organisers import add_organiser
from leagues.transfer.rules.score_sheets import lay_out
from tests.api import faults
from tests.build import MONDAY, entry, override, pub_league
from tests.pages import codes_of, notices_of, text_of


def due_page(browse, owner):
    return browse(owner).get(reverse("due"))


def test_a_host_sets_the_night_and_address_but_not_the_pubs_name(league, owner, browse):
    sent = {"plays_on": 0, "starts_at": "19:30", "address": "1 Mill Road", "postcode": "ls11aa"}
    sent |= {"position": "53.8, -1.55", "name": "Mine", "visibility": "members"}
    browse(owner).post(reverse("when-and-where", args=[league.pk]), sent)
    league = League.objects.get()
    venue = league.venue
    assert (league.plays_on, league.starts_at, league.visibility) == (0, time(19, 30), "public")
    assert (venue.address, venue.postcode, venue.latitude) == ("1 Mill Road", "LS1 1AA", 53.8)
    assert venue.name == league.name == "The Crown"


def test_the_api_sets_them_too_and_a_club_has_no_address(league, house, as_owner):
    address = {"address": "1 Mill Road"}
    saved = as_owner.patch(f"leagues/{league.pk}/when-and-where/", plays_on=2, venue=address)
    assert (saved["plays_on"], saved["venue"]["address"]) == (2, "1 Mill Road")
    refusal = as_owner.patch(f"leagues/{house.league_id}/when-and-where/", 400, venue=address)
    assert faults(refusal) == [("invalid", "address")]


def test_adding_a_pub_gives_its_league_a_night(office, region, browse):
    sent = {"name": "The Bell", "region": region.pk, "plays_on": 3, "starts_at": "20:00"}
    refused = browse(office).post(reverse("add-venue"), sent)
    assert codes_of(refused) == {"needs_league"}
    assert refused.context["form"].errors.keys() == {"plays_on", "starts_at"}
    browse(office).post(reverse("add-venue"), sent | {"with_league": "on"})
    assert League.objects.values_list("plays_on", "starts_at").get() == (3, time(20))


def test_until_the_usual_night_the_first_screen_has_the_next_game_and_the_leader(
    season, players, owner, browse, clock
):
    League.objects.update(plays_on=1, starts_at=time(19, 30))
    publish_game(season, entry(players), actor=owner)
    clock("2027-01-11 12:00")
    nothing_due = due_page(browse, owner)
    page = text_of(nothing_due)
    assert "Tue 12 Jan, 19:30 Week 2. Ada Quill leads on 1,940 points" in page
    assert (nothing_due.context["due"].weeks, notices_of(nothing_due)) == ([], ["success"])
    clock("2027-01-12 12:00")
    page = text_of(due_page(browse, owner))
    assert "Tonight: The Crown, week 2" in page
    assert "Next game" not in page


def test_with_much_due_tonight_is_the_one_card_and_the_queries_do_not_grow(
    season, owner, office, region, browse, clock
):
    clock("2027-02-02 12:00")
    League.objects.update(plays_on=1)
    client = browse(owner)
    with CaptureQueriesContext(connection) as few:
        client.get(reverse("due"))
    before = len(few)
    for name in ("The Bell", "The Ship"):
        league = pub_league(name, region, office)
        add_organiser(league, owner.email, actor=office)
        calendar.start_season(league, actor=office, starts_on=MONDAY)
    with CaptureQueriesContext(connection) as many:
        page = client.get(reverse("due"))
    assert len(many) == before
    assert page.text.count("card stack due") == 1
    assert "Tonight: The Crown, week 5" in text_of(page)
    assert "Show 10 more" in text_of(page)


def add_several(browse, owner, league, names):
    sent = {"newcomers": names, "adult": "on"}
    return text_of(browse(owner).post(reverse("add-players", args=[league.pk]), sent, follow=True))


def test_a_list_from_a_chat_joins_the_roster_once(league, players, owner, browse):
    names = "1. Zed Newman\r\n2) ada quill\n\n- Yan Li\n• 50 Cent\n5."
    page = add_several(browse, owner, league, names)
    assert "Added 3 players. Already on the roster: ada quill." in page
    assert "Added 0 players" in add_several(browse, owner, league, names)
    added = league.roster.exclude(player__in=players).values_list("player__name", flat=True)
    assert sorted(added) == ["50 Cent", "Yan Li", "Zed Newman"]


@pytest.mark.parametrize(
    ("names", "error"),
    [
        ("Zed Newman\nYan Li\nzed newman", "Zed Newman is here twice"),
        ("Zed Newman\nLi, Yan", "“Li, Yan” has a comma"),
        ("Zed Newman\nAda Quil", "Is Ada Quil really Ada Quill?"),
        ("", "Type at least one name"),
    ],
)
def test_a_fault_in_a_list_names_its_line_and_adds_nobody(
    league, players, owner, browse, names, error
):
    assert error in add_several(browse, owner, league, names)
    assert league.roster.count() == len(players)


@pytest.mark.parametrize(("count", "shape"), [(0, (1, 16)), (46, (1, 26)), (47, (2, 16))])
def test_a_score_sheet_has_everyone_and_room_for_newcomers(count, shape):
    names = [f"Player {number}" for number in range(count)]
    pages = lay_out(names, 26, across=2)
    rows = [name for page in pages for column in page for name in column]
    assert (len(pages), len(pages[-1][-1])) == shape
    assert rows[: count + 6] == [*names, *[""] * 6]


def test_manage_leads_to_a_score_sheet_with_the_blinds_and_a_qr_code(season, owner, browse):
    client, sheet = browse(owner), reverse("score-sheet", args=[season.pk])
    assert sheet in client.get(reverse("manage-league", args=[season.league_id])).text
    page = client.get(sheet)
    assert "25/50 15 min" in " ".join(text_of(page).split())
    assert "QR code" in page.text


def test_the_audit_trail_words_an_override(season, players, office, browse, clock):
    clock("2027-03-01 12:00")
    late = entry(players, date(2027, 1, 5))
    publish_game(season, late, actor=office, override=override("deadline_passed"))
    page = text_of(browse(office).get(reverse("audit")))
    assert "The deadline was set aside" in page
    assert "deadline_passed" not in page


def test_a_spent_reset_link_says_what_to_do(db, browse):
    address = reverse("account_reset_password_from_key", args=["0", "spent"])
    spent = browse().get(address)
    assert spent.context["token_fail"]
    assert f'href="{reverse("account_reset_password")}"' in spent.text
