"""The top of the board: last week, its missing results, and likely duplicates."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.company.services import change_company
from leagues.identity.services.merges import mark_distinct, merge_players
from leagues.models import Membership
from leagues.office.services.rounds import open_round
from leagues.office.tasks import find_duplicates
from leagues.services import calendar, weeks
from leagues.services.corrections import correct_game
from leagues.services.organisers import add_organiser
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.outbox.models import Mail
from tests.api import faults
from tests.build import MONDAY, add_players, entry, pub_league
from tests.leagues.steps import DEADLINE, send, tuesday, week
from tests.pages import text_of

NEXT_MONDAY = "2027-01-11 09:00"


@pytest.fixture
def swans(season, other_league, office):
    return calendar.start_season(other_league, actor=office, starts_on=MONDAY)


def chases():
    return sorted(Mail.objects.filter(template="chase").values_list("to", flat=True))


def test_monday_opens_with_the_week_just_ended(
    season, swans, players, office, as_office, browse, clock, page_cache
):
    def brief():
        found = as_office.get("board/week/")
        return [found[name] for name in ("reported", "pubs", "attendance", "change", "new_players")]

    guests = add_players(swans.league, office, ["Al Ash", "Bo Birch", "Cy Cedar"])
    send(season, players[:10], office)
    send(swans, guests, office)
    clock("2027-01-18 09:00")
    send(season, [*players[4:], None], office, tuesday(2))
    assert brief() == [1, 2, 8, -20, 1]
    page = text_of(browse(office).get(reverse("board")))
    assert "1 of 2 pubs reported. Attendance was 8, down 20%" in page.replace(" ,", ",")
    weeks.mark_rest([week(swans, 2)], actor=office)
    assert brief() == [1, 1, 8, -20, 1]
    game = season.games.latest("played_on")
    correct_game(game, entry(players[:5], tuesday(2)), actor=office, version=1, reason="Recount")
    assert brief() == [1, 1, 5, -50, 0]


def test_a_result_is_missing_from_the_end_of_its_week_until_it_is_answered_or_void(
    season, owner, as_office, clock
):
    def missing():
        return [each["number"] for row in as_office.rows("board/missing/") for each in row["weeks"]]

    clock("2027-01-10 23:59")
    assert missing() == []
    clock("2027-01-11 00:00")
    assert missing() == [1]
    clock(DEADLINE)
    weeks.mark_rest([week(season, 2)], actor=owner)
    weeks.ask_for_extension(week(season, 3), actor=owner, reason="Ill")
    assert missing() == [4, 5]


def test_one_tap_chases_each_organiser_once(season, owner, office, browse, mailoutbox, clock):
    clock(NEXT_MONDAY)
    for _ in range(2):
        page = browse(office).post(reverse("chase-results"), follow=True)
    [[organiser]] = [row.organisers for row in page.context["missing"].rows]
    assert (organiser.chased_by, page.context["can_chase"]) == (office, False)
    assert "was chased Mon 11 Jan, 09:00 GMT, by Olive Office" in text_of(page)
    deliver_waiting()
    link = week(season).get_absolute_url()
    assert [each.to for each in mailoutbox if link in each.body] == [[owner.email]]


def test_a_new_organiser_is_chased_at_once_and_the_rest_after_three_days(
    season, owner, office, as_office, mailoutbox, clock
):
    clock(NEXT_MONDAY)
    as_office.post("board/chase/", 200)
    clock("2027-01-13 09:00")
    add_organiser(season.league, "new@example.com", actor=office)
    as_office.post("board/chase/", 200, league=season.league_id)
    assert chases() == ["new@example.com", owner.email]
    clock("2027-01-14 09:00")
    as_office.post("board/chase/", 200)
    assert chases() == ["new@example.com", owner.email, owner.email]


def test_nobody_is_said_to_be_chased_who_cannot_be_mailed(
    season, swans, owner, office, as_office, browse, settings, clock
):
    clock(NEXT_MONDAY)
    assert faults(as_office.post("board/chase/", 409)) == [("no_mail_server", None)]
    page = browse(office).get(reverse("board")).text
    assert (reverse("chase-results") in page, f"mailto:{owner.email}" in page) == (False, True)
    settings.HAS_MAIL_SERVER = True
    Membership.objects.update(invitation_held=True)
    counts = as_office.post("board/chase/", 200)
    assert (counts, chases()) == ({"chased": 0, "already_chased": 0, "nobody_to_mail": 2}, [])


@pytest.mark.parametrize("settle", [merge_players, mark_distinct])
def test_a_likely_duplicate_leaves_the_board_as_soon_as_it_is_settled(
    season, players, other_league, office, as_office, browse, settle
):
    [twin] = add_players(other_league, office, [players[0].name])
    assert find_duplicates() == 1
    [section] = browse(office).get(reverse("board")).context["others"]
    assert [{pair.one, pair.other} for pair in section.rows] == [{players[0], twin}]
    settle(players[0], twin, actor=office)
    assert as_office.rows("board/duplicates/") == []


def test_more_pubs_take_no_more_queries(season, region, office, browse, mailoutbox, clock):
    def queries(moment):
        clock(moment)
        client = browse(office)
        client.post(reverse("chase-results"))
        with CaptureQueriesContext(connection) as made:
            client.get(reverse("board"))
        return len(made)

    few = queries(DEADLINE)
    clock("2027-01-05 12:00")
    for name in "ABC":
        add_organiser(pub_league(name, region, office), f"{name}@example.com", actor=office)
    open_round(actor=office, name=season.round.name, starts_on=MONDAY)
    assert queries(DEADLINE) == few


def test_a_pub_that_sent_one_of_its_two_games_has_reported_in_part(
    league, players, office, as_office, clock
):
    change_company(actor=office, calendar={"games_a_week": 2})
    league.refresh_from_db()
    send(calendar.start_season(league, actor=office, starts_on=MONDAY), players, office)
    clock(NEXT_MONDAY)
    found = as_office.get("board/week/")
    assert (found["reported"], found["reported_in_part"], found["pubs"]) == (0, 1, 1)
