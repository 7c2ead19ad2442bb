from datetime import date

import pytest

from leagues.company.services import change_company, follow_company
from leagues.models import Company, League, Week
from leagues.office.services.rounds import open_round
from leagues.services import calendar, league_admin
from leagues.services.weeks import ask_for_extension, extend_deadline, mark_rest
from leagues.setup.services import is_behind, set_parameters
from pubpoker.audit.models import AuditEntry
from tests.api import faults
from tests.build import MONDAY, pub_league
from tests.leagues.company.example import EXAMPLE, POOL

SPRING = date(2027, 4, 5)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def test_the_defaults_are_the_pub_books_and_reading_writes_nothing(as_visitor):
    company = as_visitor.get("company/")
    assert (company["rules"], company["parameters"]["points_per_player"]) == ("pub", 40)
    assert (company["currency"], company["time_zone"]) == ("GBP", "Europe/London")
    assert list(company["calendar"].values()) == [12, 1, 10, 4]
    assert company["qualifying"] == {"places": 3, "percent": None, "at_most": None, "min_games": 0}
    assert not Company.objects.exists()


def test_a_patch_changes_only_what_it_sends_and_a_reply_can_be_sent_back(as_office):
    as_office.patch("company/", name="Northern Poker", calendar={"weeks": 17}, **EXAMPLE)
    company = as_office.patch(
        "company/", currency="EUR", calendar={"games_a_week": 2}, qualifying={"min_games": 4}
    )
    assert (company["name"], company["parameters"]["formula"]) == ("Northern Poker", POOL)
    assert list(company["calendar"].values()) == [17, 2, 10, 4]
    assert company["qualifying"] == {"places": None, "percent": 25, "at_most": 15, "min_games": 4}
    assert Company.current().book.currency == "EUR"

    entries = AuditEntry.objects.count()
    assert as_office.patch("company/", **company) == company
    assert AuditEntry.objects.count() == entries
    fixed = as_office.patch("company/", qualifying={"places": 20})["qualifying"]
    assert fixed == {"places": 20, "percent": None, "at_most": None, "min_games": 4}


@pytest.mark.parametrize(
    ("sent", "fault"),
    [
        ({"qualifying": {"percent": 0}}, ("seats_nobody", "qualifying.percent")),
        ({"qualifying": {"percent": 101}}, ("invalid", "qualifying.percent")),
        ({"qualifying": {"percent": "1e-99"}}, ("invalid", "qualifying.percent")),
        ({"qualifying": {"percent": 25, "places": 3}}, ("invalid", "qualifying.places")),
        ({"qualifying": {"places": None}}, ("invalid", "qualifying.places")),
        ({"qualifying": {"percent": 25, "at_most": 0}}, ("invalid", "qualifying.at_most")),
        ({"qualifying": {"min_games": 13}}, ("seats_nobody", "qualifying.min_games")),
        ({"calendar": {"weeks": 8}}, ("seats_nobody", "calendar.min_games")),
        ({"calendar": {"games_a_week": 8}}, ("invalid", "calendar.games_a_week")),
        ({"rules": "house"}, ("invalid_choice", "rules")),
        ({"rules": "custom", "parameters": {"formula": "1 +"}}, ("invalid", "parameters")),
        ({"parameters": {"weekly": {"weeks": 17}}}, ("invalid", "parameters")),
        ({"currency": "ZZZ"}, ("invalid", "currency")),
        ({"time_zone": "Mars/Olympus"}, ("invalid", "time_zone")),
        ({"colour": "sludge", "currency": "EUR"}, ("invalid", "colour")),
    ],
)
def test_what_cannot_work_is_refused_whole(as_office, sent, fault):
    before = as_office.get("company/")
    assert faults(as_office.patch("company/", 400, **{"name": "New", **sent})) == [fault]
    assert as_office.get("company/") == before


def test_a_round_under_way_keeps_its_terms_even_for_a_pub_that_joins_it(league, region, office):
    open_round(actor=office, name="Winter", starts_on=MONDAY)
    change_company(actor=office, calendar={"games_a_week": 2}, **EXAMPLE)
    filled, lone = pub_league("The Swan", region, office), pub_league("The Bell", region, office)
    calendar.start_season(lone, actor=office, starts_on=date(2027, 1, 11))
    open_round(actor=office, name="Winter", starts_on=MONDAY)
    open_round(actor=office, name="Spring", starts_on=SPRING)
    for each in (league, filled, lone):
        spring, winter = fresh(each).seasons.all()
        assert (winter.rules, winter.qualifying_places, winter.weeks.count()) == ("pub", 3, 12)
        assert (spring.rules, spring.weeks.count()) == ("custom", 24)
        assert spring.qualifying_rule.percent == 25


def test_a_following_league_is_not_offered_the_companys_new_numbers_mid_round(season, office):
    change_company(actor=office, parameters={"points_per_player": 50})
    assert fresh(season.league).book.parameters.points_per_player == 50
    assert not is_behind(fresh(season))


def test_a_round_that_has_not_begun_takes_the_change_and_keeps_its_rests(league, office):
    open_round(actor=office, name="Spring", starts_on=SPRING)
    mark_rest(Week.objects.filter(number=2), actor=office, note="Quiz night")
    calendar_ = {"games_a_week": 2, "weeks_to_upload": 0}
    change_company(actor=office, calendar=calendar_, time_zone="Europe/Dublin", **EXAMPLE)
    season = league.seasons.get()
    assert (season.rules, season.time_zone, season.weeks.count()) == ("custom", "Europe/Dublin", 24)
    assert season.weeks.first().due_on == date(2027, 4, 11)
    rests = season.weeks.filter(outcome="rest").values_list("number", "note")
    assert list(rests) == [(2, "Quiz night")] * 2


def test_it_keeps_its_extensions_and_requests_for_more_time(league, office):
    open_round(actor=office, name="Spring", starts_on=SPRING)
    extend_deadline(Week.objects.filter(number=1), actor=office, due_on=date(2027, 6, 1))
    ask_for_extension(Week.objects.get(number=2), actor=office, reason="Away")
    change_company(actor=office, calendar={"games_a_week": 2, "weeks_to_upload": 1})
    weeks = list(Week.objects.filter(number__lte=2))
    due = [date(2027, 6, 1), date(2027, 4, 18), date(2027, 4, 25), date(2027, 4, 25)]
    assert [each.due_on for each in weeks] == due
    assert (weeks[2].extension_waiting, weeks[2].extension.reason) == (True, "Away")
    change_company(actor=office, calendar={"games_a_week": 1})
    assert list(Week.objects.values_list("turns", flat=True)) == [1] * 12


def test_a_round_too_short_for_the_new_minimum_takes_all_but_that(league, office):
    open_round(actor=office, name="Spring", starts_on=SPRING)
    change_company(actor=office, calendar={"weeks": 17, "min_games": 15}, **EXAMPLE)
    season = league.seasons.get()
    assert (season.rules, season.book.weekly.min_games) == ("custom", 10)
    change_company(actor=office, calendar={"weeks_to_upload": 1}, qualifying={"min_games": 14})
    season = fresh(season)
    assert (season.qualifying_rule.percent, season.qualifying_rule.min_games) == (25, 0)
    assert season.weeks.first().due_on == date(2027, 4, 18)


def test_a_league_keeps_only_what_it_departs_in(league, other_league, region, office):
    lenient = pub_league("The Bell", region, office, parameters={"weekly": {"min_games": 6}})
    set_parameters(league, {"points_per_player": 10}, actor=office)
    league_admin.change_league(other_league, actor=office, qualifying_places=5)
    change_company(actor=office, calendar={"weeks": 17, "min_games": 14}, **EXAMPLE)
    open_round(actor=office, name="Spring", starts_on=SPRING)

    def terms(each):
        season = each.seasons.get()
        weekly = season.book.weekly
        return season.rules, weekly.weeks, weekly.min_games, season.qualifying_rule.places

    assert terms(league) == ("pub", 17, 14, None)
    assert terms(other_league) == ("custom", 17, 14, 5)
    assert terms(lenient) == ("custom", 17, 6, None)
    assert follow_company(league, actor=office).departures == []
    assert fresh(league).book == Company.current().book


def test_another_book_at_a_pub_stays_out_of_the_rounds(league, office, as_office):
    pub = {"venue": league.venue_id}
    back_room = as_office.post("leagues/", name="Back Room", rules="custom", **pub)
    as_office.patch("company/", **EXAMPLE)
    renamed = as_office.patch(f"leagues/{back_room['id']}/", name="Snug", parameters={"best": 3})
    assert not renamed["feeds_finals"]
    for number, sent in enumerate([{}, {"rules": "pub"}, {"rules": "custom"}]):
        added = as_office.post("leagues/", name=f"Crown {number}", **pub, **sent)
        assert (added["feeds_finals"], added["parameters"]["formula"]) == (True, POOL)
    left = as_office.patch(f"leagues/{added['id']}/", venue=None)
    assert (left["feeds_finals"], left["parameters"]["formula"]) == (False, POOL)
    assert League.objects.get(pk=left["id"]).book.weekly is None


def test_sending_a_league_back_as_it_was_read_is_no_departure(league, office, as_office):
    path = f"leagues/{league.pk}/"
    as_office.patch(path, **as_office.get(path))
    change_company(actor=office, parameters={"points_per_player": 50}, qualifying={"places": 4})
    now = as_office.get(path)
    assert (now["parameters"]["points_per_player"], now["qualifying_places"]) == (50, 4)


def test_a_new_league_has_the_companys_currency_and_time_zone(office):
    change_company(actor=office, currency="EUR", time_zone="Europe/Dublin")
    club = league_admin.add_league(actor=office, name="Club", rules="custom")
    assert (fresh(club).book.currency, club.time_zone) == ("EUR", "Europe/Dublin")
