"""A finished season keeps its guests, whatever the roster says later."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from leagues.identity.services import merges
from leagues.models import RosterEntry
from leagues.nights.queries import summary_of, trophy_leaders
from leagues.queries.tables import SeasonPage
from leagues.services import calendar, roster
from leagues.stats.queries.champions import titles
from leagues.transfer.queries.workbook import league_workbook
from leagues.transfer.services.preparing import start_import
from pubpoker.shared.exports import as_xlsx
from tests.build import add_players, roster_of
from tests.leagues.nights.build import play
from tests.leagues.steps import fresh, refused
from tests.leagues.transfer.files import own_league, publish

STACKS = [9000, 4000, 2000]


@pytest.fixture
def year(house, owner, clock):
    """Ada tops 2026 as a guest, so Bram has the trophy. It is now 2027."""
    clock("2026-11-27 23:00")
    six = roster_of(house)[:6]
    house.league.home_players.update(adult_confirmed_at="2026-01-01 00:00Z")
    roster.set_guest(house.league, six[0], True, actor=owner)
    play(house, owner, six, STACKS)
    clock("2027-01-10 12:00")
    return house


@pytest.fixture
def ada(year):
    return roster_of(year)[0]


def winner(season):
    (title,) = titles([season.pk])
    assert title.champions == [each.player for each in trophy_leaders(season)]
    return title.champions[0].name


def test_a_guest_made_a_member_wins_only_from_now_on(year, ada, owner, as_owner):
    following = calendar.start_season(year.league, actor=owner, starts_on=year.today.replace(day=1))
    play(following, owner, roster_of(year)[:6], STACKS, on=year.today)
    roster.set_guest(year.league, ada, False, actor=owner)
    assert (winner(year), winner(following)) == ("Bram Oakes", "Ada Quill")
    assert (SeasonPage(year).guests, SeasonPage(following).guests) == ({ada.pk}, set())
    assert summary_of(year.nights.get()).rows[0].guest
    assert as_owner.rows(f"seasons/{year.pk}/standings/")[0]["guest"]


def test_a_champion_made_a_guest_keeps_the_trophy(year, owner):
    for guest in (True, False, True):
        roster.set_guest(year.league, roster_of(year)[1], guest, actor=owner)
        assert winner(year) == "Bram Oakes"


@pytest.mark.parametrize("ada_is_kept", [True, False])
def test_a_merge_with_a_member_leaves_the_trophy(year, ada, owner, ada_is_kept):
    (again,) = add_players(year.league, owner, ["A Quill"])
    before = sorted(year.league.roster.values_list("player", "guest", "guest_in"))
    pair = (ada, again) if ada_is_kept else (again, ada)
    merge = merges.merge_players(*pair, actor=owner).merge
    assert winner(year) == "Bram Oakes"
    merges.undo_merge(merge, actor=owner)
    assert sorted(year.league.roster.values_list("player", "guest", "guest_in")) == before


def test_one_finished_season_can_be_corrected(year, ada, owner, browse, as_owner):
    page = browse(owner).get(reverse("edit-player", args=[year.league_id, ada.pk]))
    assert "Correct to member" in page.text
    browse(owner).post(reverse("set-guest", args=[year.league_id, ada.pk]), {"season": year.pk})
    assert winner(year) == "Ada Quill"
    assert year.league.roster.get(player=ada).guest
    as_owner.patch(f"leagues/{year.league_id}/players/{ada.pk}/", guest=True, season=year.pk)
    assert winner(year) == "Bram Oakes"


def test_a_running_season_goes_by_the_roster(year, ada, owner, clock):
    clock("2026-12-31 23:00")
    with refused("invalid"):
        roster.correct_guest(year, ada, False, actor=owner)
    roster.set_guest(year.league, ada, False, actor=owner)
    assert winner(year) == "Ada Quill"


def test_a_workbook_carries_past_guests(year, ada, owner):
    roster.set_guest(year.league, ada, False, actor=owner)
    workbook = as_xlsx(*league_workbook(year.league, owner))
    copy = own_league(owner, "house", "The copy")
    publish(start_import(copy, [("league.xlsx", workbook)], actor=owner), owner)
    assert winner(copy.seasons.get()) == "Bram Oakes"
    assert not copy.roster.filter(guest=True)


@pytest.mark.parametrize(("added", "name"), [(2026, "Bram Oakes"), (2027, "Ada Quill")])
def test_an_upgrade_recovers_past_guests_from_the_audit_trail(year, ada, owner, added, name):
    roster.set_guest(year.league, ada, False, actor=owner)
    RosterEntry.objects.update(guest_in={})
    year.league.home_players.update(adult_confirmed_at=f"{added}-01-05 00:00Z")
    import_module("leagues.migrations.0005_settled_guests_and_pots").recover_guests(apps, None)
    assert winner(fresh(year)) == name
