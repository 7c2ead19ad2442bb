"""A league whose book has no club life, and which switches on what it wants."""

from collections import Counter
from dataclasses import replace
from datetime import date

import pytest

from leagues.clubs.access import link_path
from leagues.clubs.queries.kitty import season_kitties, totals
from leagues.clubs.services import kitty, members
from leagues.clubs.services.settings import change_club
from leagues.identity.services.merges import merge_players
from leagues.links import secret_path
from leagues.rules.games import Entry
from leagues.services import corrections, games, weeks
from leagues.setup.services import make_secret_link
from scoring.results import Finish, Result
from tests.api import faults
from tests.build import own_season
from tests.leagues.clubs.club import Club
from tests.snapshots import built_once

NIGHT, NEXT_DAY = date(2026, 11, 7), date(2026, 11, 8)
MONEY = {"buy_in_pence": 2000, "rebuy_pence": 1000, "season_pot_pence": 200}


@pytest.fixture
def own(owner):
    parameters = {"places": [3, 2, 1], "currency": "USD", "money": MONEY}
    return Club(own_season("Garage", "custom", owner, parameters=parameters), owner)


def result(own, on=NIGHT, order=(0, 1, 2), rebuys=0):
    winner, *others = (Finish(own.entries[i].player_id, n) for n, i in enumerate(order, 1))
    return Entry(Result(on, (replace(winner, rebuys=rebuys), *others)))


def play(own, **details):
    return games.publish_game(own.season, result(own, **details), actor=own.organiser).game


def debts(own):
    def name(party):
        return party.player.name[0] if party else "organiser"

    return {
        (name(debt.payer), name(debt.payee), debt.pence)
        for night in season_kitties(own.season)
        for debt in night.debts
    }


def to_receive(own):
    net = Counter()
    for payer, payee, pence in debts(own):
        net.update({payer: -pence, payee: pence})
    return net


@pytest.fixture
@built_once
def settled(own):
    change_club(actor=own.boss, kitty=True)
    game = play(own)
    kitty.settle_night(own.season.nights.get(), actor=own.boss)
    return game


@pytest.mark.parametrize("part", ["fixtures", "kitty", "honours"])
def test_each_part_is_switched_on_by_itself(own, browse, as_owner, part):
    pages = {
        "fixtures": f"/seasons/{own.season.pk}/fixtures/",
        "kitty": f"/seasons/{own.season.pk}/kitty/",
        "honours": f"/leagues/{own.league.pk}/honours/",
        "club": f"/leagues/{own.league.pk}/club/",
        "votes": f"/leagues/{own.league.pk}/votes/",
    }
    phone = browse(own.organiser)

    def opened():
        return {name for name, page in pages.items() if phone.get(page).status_code == 200}

    assert opened() == set()
    phone.post(f"{pages['club']}settings/", {part: "on", "plays_on": 5, "shown": "on"})
    assert opened() == {part, "club"}
    assert pages["club"] in phone.get(own.season.get_absolute_url()).text
    settings = as_owner.get(f"leagues/{own.league.pk}/club/")
    assert [each for each in ("fixtures", "kitty", "honours") if settings[each]] == [part]
    assert not as_owner.patch(f"leagues/{own.league.pk}/club/", **{part: False})[part]
    assert opened() == set()


def test_fixtures_fall_on_the_usual_night_and_keep_their_replies(own, as_owner, clock):
    clock("2026-12-01 12:00")
    club = f"leagues/{own.league.pk}/club/"
    replies = f"leagues/{own.league.pk}/fixtures/2026-12-26/replies/"
    assert faults(as_owner.patch(club, 400, fixtures=True)) == [("required", "plays_on")]
    as_owner.patch(club, fixtures=True, plays_on=5)
    assert as_owner.get(f"seasons/{own.season.pk}/fixtures/")["results"][0]["date"] == "2026-01-03"
    as_owner.post(replies, 200, player=own.entries[0].player_id, coming=True)
    as_owner.patch(club, fixtures=False)
    as_owner.get(replies, 404)
    as_owner.patch(club, fixtures=True)
    assert as_owner.column(replies, "answer") == ["coming"]


def test_a_pubs_organiser_runs_its_club_but_keeps_its_night(season, owner, as_owner, as_office):
    club, fixtures = f"leagues/{season.league_id}/club/", f"seasons/{season.pk}/fixtures/"
    as_office.patch(club, plays_on=2)
    assert faults(as_owner.patch(club, 409, plays_on=3)) == [("head_office_only", "plays_on")]
    as_owner.patch(club, fixtures=True)
    assert len(as_owner.rows(fixtures)) == 12
    weeks.mark_rest(season.weeks.filter(number=9), actor=owner, note="Shut")
    assert len(as_owner.rows(fixtures)) == 11


def test_a_books_own_parts_stay_and_it_can_add_the_rest(house, as_owner, browse, owner):
    club = f"leagues/{house.league_id}/club/"
    assert faults(as_owner.patch(club, 409, kitty=False)) == [("in_book", "kitty")]
    assert as_owner.patch(club, honours=True, kitty=True)["honours"]
    assert "Fellows" not in browse(owner).get(f"/leagues/{house.league_id}/honours/").text


def test_the_hall_of_fame_takes_each_ended_season(own, as_owner, clock):
    play(own)
    hall = f"leagues/{own.league.pk}/hall-of-fame/"
    clock("2027-01-02 12:00")
    assert as_owner.rows(hall) == []
    change_club(actor=own.boss, honours=True)
    as_owner.post(hall, player=own.entries[4].player_id, year=2019, place=1)
    assert as_owner.column(hall, "place") == [1, 2, 3, 1]


def test_the_kitty_has_each_game_of_the_night_and_the_season_pot(own, as_owner, browse):
    change_club(actor=own.boss, kitty=True)
    play(own, rebuys=1)
    assert to_receive(own) == {"A": 3400, "B": -2000, "C": -2000, "organiser": 600}
    play(own, order=(1, 0))
    [night] = as_owner.rows(f"seasons/{own.season.pk}/kitties/")
    assert [each["balance"] for each in night["accounts"]] == [1400, -400, -2000]
    assert (night["currency"], night["remainder"]) == ("USD", 1000)
    page = browse(own.organiser).get(f"/nights/{night['night']}/kitty/").text
    assert "The organiser holds $10" in page
    assert "£" not in page
    for debt in night["debts"]:
        as_owner.post(f"nights/{night['night']}/payments/", **debt)
    assert debts(own) == set()


def test_a_correction_lists_only_the_difference(own, settled):
    corrections.correct_game(
        settled, result(own, order=(1, 0, 2)), actor=own.organiser, reason="x", version=1
    )
    assert debts(own) == {("A", "B", 5400)}


def test_payments_follow_a_game_to_its_new_date(own, settled):
    corrections.correct_game(
        settled, result(own, on=NEXT_DAY), actor=own.organiser, reason="x", version=1
    )
    [night] = season_kitties(own.season)
    assert (night.night.played_on, len(night.payments), night.debts) == (NEXT_DAY, 3, [])


def test_a_withdrawn_game_is_paid_back(own, settled):
    corrections.withdraw_game(settled, actor=own.organiser, reason="x", version=1)
    assert to_receive(own) == {"A": -3400, "B": 2000, "C": 2000, "organiser": -600}


def test_a_merge_keeps_a_night_settled(own, settled):
    kept = own.entries[5].player
    merge_players(kept, own.entries[0].player, actor=own.organiser)
    accounts = {each.entry.player: each.balance for each in totals(season_kitties(own.season))}
    assert (accounts[kept], debts(own)) == (3400, set())


def test_games_from_before_the_kitty_start_paid_and_can_be_unticked(own):
    play(own, order=(0, 1))
    change_club(actor=own.boss, kitty=True)
    assert debts(own) == set()
    kitty.untick(own.season.nights.get().payments.get(pence=1600), actor=own.boss)
    change_club(actor=own.boss, honours=True)
    assert debts(own) == {("B", "A", 1600)}


def test_a_kitty_that_was_off_keeps_its_payments_and_its_debts(own, settled, as_owner):
    play(own, on=NEXT_DAY, order=(0, 1))
    change_club(actor=own.boss, kitty=False)
    as_owner.get(f"nights/{own.season.nights.first().pk}/kitty/", 404)
    play(own, on=date(2026, 11, 9))
    change_club(actor=own.boss, kitty=True)
    assert debts(own) == {("B", "A", 1600), ("B", "organiser", 400)}
    assert len(season_kitties(own.season)) == 3


def test_its_nights_have_no_house_pages(own, settled, browse, as_owner):
    night, phone = own.season.nights.get(), browse(own.organiser)
    for page in ("", "table.csv", "kitty/add/dessert/"):
        assert phone.get(f"/nights/{night.pk}/{page}").status_code == 404
    as_owner.get(f"nights/{night.pk}/", 404)
    ada = own.entries[0].player_id
    as_owner.post(f"nights/{night.pk}/costs/", 409, kind="dessert", paid_by=ada)


def test_a_personal_link_opens_the_kitty_and_a_secret_link_does_not(own, settled, browse):
    page = f"/nights/{own.season.nights.get().pk}/kitty/"
    member, stranger = browse(), browse()
    member.get(link_path(members.make_link(own.entries[0], actor=own.boss)[0]))
    stranger.get(secret_path(make_secret_link(own.league, actor=own.organiser)[0]))
    assert [each.get(page).status_code for each in (member, stranger)] == [200, 403]
    change_club(actor=own.boss, kitty=False)
    assert member.get(own.season.get_absolute_url()).status_code == 404
