"""A league's days are its own. When Los Angeles sits down to play, it is tomorrow in London."""

from datetime import date, time

import pytest
from django.urls import reverse

from finals.queries.office import to_dos_at
from finals.queries.published import next_finals
from finals.services.planning import plan_championship, plan_national
from leagues.company.services import change_company
from leagues.conduct import services as conduct
from leagues.models import League
from leagues.office.services.rounds import open_round
from leagues.queries.due import due_from
from leagues.queries.seasons import current_season
from leagues.services import calendar, league_admin, roster
from leagues.stats.queries.champions import settled_seasons
from pubpoker.accounts.models import User
from tests.build import MONDAY, own_season, roster_of
from tests.leagues.nights.build import play
from tests.leagues.steps import fresh, refused
from tests.pages import text_of

LOS_ANGELES = "America/Los_Angeles"
EVE = date(2026, 12, 31)


@pytest.fixture
def west(owner, clock):
    """At 7 pm on the last day of its 2026 season."""
    clock("2027-01-01 03:00")
    return own_season("West Coast", "house", owner, time_zone=LOS_ANGELES)


def test_a_season_runs_until_its_own_midnight(west, owner, clock):
    play(west, owner, roster_of(west)[:6], [9000, 4000, 2000])
    following = calendar.start_season(west.league, actor=owner, starts_on=date(2027, 1, 1))
    for now, current, settled in (("07:59", west, []), ("08:00", following, [west])):
        clock(f"2027-01-01 {now}")
        assert current_season(west.league) == current
        assert due_from(owner).running == [current]
        assert list(settled_seasons(League.objects.all())) == [each.pk for each in settled]


def test_a_season_in_the_east_ends_before_londons_midnight(owner, clock):
    clock("2026-12-31 13:00")
    east = own_season("Harbour", "house", owner, time_zone="Australia/Sydney")
    play(east, owner, roster_of(east)[:6], [9000, 4000, 2000])
    assert list(settled_seasons(League.objects.all())) == [east.pk]


def test_a_suspension_starts_and_ends_by_the_leagues_day(west, owner):
    terms = {"kind": "suspension", "grounds": "Threw the cards", "ends_on": EVE}
    sanction = conduct.record_sanction(west.league, roster_of(west)[0], actor=owner, **terms)[0]
    assert (sanction.starts_on, sanction.spent) == (EVE, False)


def test_a_birthday_comes_on_the_leagues_day(west, owner):
    with refused("under_age"):
        roster.change_player(roster_of(west)[0], actor=owner, born_on=date(2009, 1, 1))


def test_a_leagues_pages_give_times_in_its_zone_and_name_it(west, owner, browse):
    league_admin.change_league(west.league, actor=owner, plays_on=4, starts_at=time(19))
    game = play(west, owner, roster_of(west)[:6], [9000, 4000, 2000])
    assert "Thu 31 Dec, 19:00 PST" in text_of(browse(owner).get(game.get_absolute_url()))
    assert "19:00 Los Angeles time" in text_of(browse(owner).get(west.get_absolute_url()))


def test_the_zone_is_set_on_a_page_for_all_but_finished_seasons(house, owner, browse):
    running = calendar.start_season(house.league, actor=owner, starts_on=date(2027, 1, 1))
    address = reverse("league-settings", args=[house.league_id])
    sent = {"name": "Last Fridays", "visibility": "members", "time_zone": LOS_ANGELES}
    assert browse(owner).post(address, sent).status_code == 302
    zones = [fresh(each).time_zone for each in (house.league, running, house)]
    assert zones == [LOS_ANGELES, LOS_ANGELES, "Europe/London"]
    refusal = browse(owner).post(address, sent | {"time_zone": "Mars/Olympus"})
    assert list(refusal.context["form"].errors) == ["time_zone"]


def test_a_season_with_deadlines_keeps_its_zone(season, office):
    league_admin.change_league(season.league, actor=office, time_zone=LOS_ANGELES)
    assert fresh(season).time_zone == "Europe/London"


@pytest.mark.parametrize(("sent", "zone"), [(LOS_ANGELES, LOS_ANGELES), ("", "Europe/Amsterdam")])
def test_a_league_can_start_in_any_zone(owner, browse, sent, zone):
    User.objects.update(may_start_leagues=True)
    browse(owner).post(reverse("start-league"), {"name": "New", "rules": "casa", "time_zone": sent})
    assert League.objects.get(name="New").seasons.get().time_zone == zone


def test_head_offices_week_ends_at_the_companys_midnight(league, office, as_office, clock):
    change_company(actor=office, time_zone=LOS_ANGELES)
    open_round(actor=office, name="Winter", starts_on=MONDAY)
    for now, missing, week in (("07:59", 0, "2026-12-28"), ("08:00", 1, "2027-01-04")):
        clock(f"2027-01-11 {now}")
        assert len(as_office.rows("board/missing/")) == missing
        assert as_office.get("board/week/")["starts_on"] == week


def test_a_final_is_not_over_until_its_own_midnight(office, clock):
    change_company(actor=office, time_zone=LOS_ANGELES)
    masters = plan_championship(actor=office, name="Masters")
    final = plan_national(masters, actor=office, name="Masters", held_on=date(2027, 3, 6))
    for now, to_come, overdue in (("07:59", [final], 0), ("08:00", [], 1)):
        clock(f"2027-03-07 {now}")
        assert (next_finals(), len(to_dos_at(masters.finals.all()))) == (to_come, overdue)
