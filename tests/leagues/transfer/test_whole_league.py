"""What an import brings besides places: extras, rules and private details."""

from datetime import date

import pytest

from leagues.models import League, Placing, Player
from leagues.services import roster
from leagues.setup.services import set_parameters, start_league
from leagues.transfer.queries.workbook import league_workbook
from leagues.transfer.services import preparing
from leagues.transfer.services.undoing import undo_import
from pubpoker.shared.exports import Table, as_xlsx
from pubpoker.shared.problems import Refused
from tests.leagues.transfer.files import (
    everything,
    move_in,
    own_league,
    publish,
    review,
    rows,
    upload,
    weekly,
)

THEN = {"places": [5, 3, 1]}
NEXT = {"formula": "players - place", "currency": "USD", "money": {"buy_in_pence": 2000}}
DETAILS = {
    "born_on": date(2008, 6, 1),  # Too young for the first games, which only came out later.
    "email": "ada@example.com",
    "phone": "+44 7700 900123",
    "searchable": False,
}
EXTRAS = """Date,Place,Player,Buy-in,Rebuys,Add-ons,KOs,Bonus,Winnings,Seat
2026-01-06,1,Ada Quill,20,1,1,2,5,60,4
2026-01-06,2,Bram Oakes,20,0,0,0,,30,2
2026-01-06,3,Cleo Marsh,20,0,0,0,,,1"""


@pytest.fixture
def original(owner):
    league = own_league(owner, "custom", parameters=THEN)
    season = move_in(league, owner, rows(weekly(3))).parts.get().season
    league.seasons.filter(pk=season.pk).update(title="The first")
    roster.change_player(league.home_players.get(name="Ada Quill"), actor=owner, **DETAILS)
    return set_parameters(league, NEXT, actor=owner)


@pytest.fixture
def copy(owner):
    return start_league(actor=owner, name="The copy", rules="custom")


def bring(original, copy, owner, edit=lambda workbook: None):
    tables = league_workbook(original, owner)
    workbook = {each.title: [each.headings, *map(list, each.rows)] for each in tables}
    edit(workbook)
    data = as_xlsx(*(Table(name, cells[0], cells[1:]) for name, cells in workbook.items()))
    return preparing.start_import(copy, [("league.xlsx", data)], actor=owner)


def book_of(league):
    return League.objects.get(pk=league.pk).book


def test_an_empty_league_takes_the_rules_and_details_and_an_undo_removes_them(
    original, copy, owner
):
    before, import_ = everything(), bring(original, copy, owner)
    assert review(import_).settings.not_taken == []
    publish(import_, owner)
    first, current = copy.seasons.reverse()
    assert (first.name, first.book) == ("The first", original.seasons.get().book)
    assert book_of(copy) == current.book == original.book
    assert copy.home_players.values(*DETAILS).get(name="Ada Quill") == DETAILS
    undo_import(import_, actor=owner)
    assert everything() == before


def test_an_undo_keeps_rules_and_details_that_were_changed_since(original, copy, owner):
    import_ = publish(bring(original, copy, owner), owner)
    changed = set_parameters(copy, {"places": [9]}, actor=owner).book
    roster.change_player(copy.home_players.get(name="Ada Quill"), actor=owner, phone="999")
    undo_import(import_, actor=owner)
    assert book_of(copy) == changed
    assert [each.phone for each in copy.home_players.all()] == ["999"]


def test_a_league_with_games_is_told_what_is_not_taken(original, copy, owner):
    move_in(copy, owner, rows(weekly(1, date(2027, 1, 5))))
    book, import_ = book_of(copy), bring(original, copy, owner)
    rules, details = review(import_).settings.not_taken
    assert "this league has games already" in rules
    assert "Ada Quill" in details
    publish(import_, owner)
    assert book_of(copy) == book
    assert copy.home_players.get(name="Ada Quill").email == ""


def test_an_export_of_release_0_1_gives_its_last_seasons_rules(original, copy, owner):
    def as_released(workbook):
        del workbook["Next season"]
        for sheet in ("Seasons", "Players"):
            workbook[sheet] = [row[:-1] for row in workbook[sheet]]

    publish(bring(original, copy, owner, as_released), owner)
    assert book_of(copy) == original.seasons.get().book
    assert copy.home_players.get(name="Ada Quill").email == DETAILS["email"]


@pytest.mark.parametrize(
    ("heading", "value"),
    [("Birth date", "soon"), ("Birth date", "2020-01-01"), ("E-mail", "ada"), ("Phone", "1" * 31)],
)
def test_a_detail_that_cannot_be_right_is_refused(original, copy, owner, heading, value):
    def spoil(workbook):
        headings, first, *_ = workbook["Players"]
        first[headings.index(heading)] = value

    with pytest.raises(Refused, match="Players"):
        bring(original, copy, owner, spoil)


def test_another_leagues_player_travels_without_their_details(original, copy, owner, office):
    Player.objects.update(home_league=own_league(office, name="Elsewhere"))
    publish(bring(original, copy, owner), owner)
    assert not copy.home_players.exclude(born_on=None, email="", phone="").exists()


def test_extras_come_in_where_the_scheme_has_them(owner):
    money = {"buy_in_pence": 2000, "rebuy_pence": 2000, "addon_pence": 1000}
    league = own_league(owner, "custom", parameters={**THEN, "per_knockout": 1, "money": money})
    import_ = upload(league, owner, EXTRAS)
    left_out = " ".join(review(import_).proposal.left_out)
    assert [word for word in ("Buy-in", "Seat", "Rebuys") if word in left_out] == ["Buy-in", "Seat"]
    publish(import_, owner)
    winner = Placing.objects.values_list("rebuys", "addons", "knockouts", "bonus", "prize_pence")
    assert winner.get(place=1) == (1, 1, 2, 5, 6000)


def test_extras_are_listed_where_the_scheme_has_none(guard, owner, client):
    client.force_login(owner)
    page = client.get(upload(guard, owner, EXTRAS).get_absolute_url()).text
    assert all(word in page for word in ("Rebuys", "Add-ons", "KOs", "Bonus", "Winnings", "Seat"))


def test_an_import_with_nothing_new_is_not_left_unfinished(guard, owner):
    move_in(guard, owner, rows(weekly(2)))
    for _ in range(preparing.MAX_UNFINISHED + 1):
        assert upload(guard, owner, rows(weekly(2))).status == "Nothing new"
    assert upload(guard, owner, rows(weekly(3))).status == "Not finished"
    assert guard.imports.count() == 2
