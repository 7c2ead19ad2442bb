"""Two games of one date can finish in the same order. Only sending them again is a repeat."""

from datetime import date

import pytest

from leagues.entry.services import drafts, uploads
from leagues.models import Draft
from leagues.services.corrections import correct_game
from leagues.sheets.proposal import ReadOptions
from leagues.transfer.queries.files import SEASON_TABLES
from pubpoker.shared.exports import as_csv
from tests.build import entry, own_season, roster_of, table
from tests.leagues.steps import send
from tests.leagues.transfer.files import move_in, own_league, review, upload

ON = date(2026, 3, 6)
ADA, BRAM = "Ada Quill", "Bram Oakes"
SCHEME = {"places": [3, 1]}


def evening(*winners):
    games = (
        f"Game {number}\n1. {winner}\n2. {BRAM if winner == ADA else ADA}\n"
        for number, winner in enumerate(winners, 1)
    )
    return "6 March 2026\n" + "\n".join(games)


@pytest.fixture
def kitchen(owner):
    return own_season("Kitchen Table", "custom", owner, parameters=SCHEME)


@pytest.fixture(params=["paste", "import"])
def load(request, kitchen, owner):
    def paste(text):
        files, features = [uploads.pasted(text)], kitchen.book.features
        proposal = uploads.first_reading(kitchen.league, files, ReadOptions(), features).proposal
        draft = drafts.save_draft(kitchen, proposal, actor=owner, way=Draft.Way.PASTE, played_on=ON)
        drafts.publish_draft(draft, actor=owner, adult=True)

    return paste if request.param == "paste" else lambda text: move_in(kitchen.league, owner, text)


def test_games_1_and_3_both_count_however_often_they_are_sent(load, kitchen):
    for _ in range(2):
        load(evening(ADA, BRAM, ADA))
        assert table(kitchen) == [(1, ADA, 7), (2, BRAM, 5)]


def test_a_longer_copy_adds_only_its_new_game(load, kitchen):
    load(evening(ADA, BRAM))
    load(evening(ADA, BRAM, ADA))
    assert table(kitchen) == [(1, ADA, 7), (2, BRAM, 5)]


def test_files_that_overlap_count_each_game_once(kitchen, owner):
    files = [evening(ADA, BRAM), evening(ADA, BRAM, ADA), evening(ADA, BRAM, ADA)]
    preview = review(upload(kitchen.league, owner, *files))
    assert (len(preview.to_add), preview.seasons[0].repeats) == (3, 5)
    assert [each.code for each in preview.warnings] == ["same_order"]


def test_a_numbered_game_is_not_taken_for_another_with_its_result(house, owner):
    stacks = zip(
        (each.name for each in roster_of(house)), [9000, 4000, 2000, 0, 0, 0], strict=False
    )
    game = "".join(f"2026-01-30,{{0}},{name},{chips}\n" for name, chips in stacks)
    for number in (1, 2, 2):
        move_in(house.league, owner, "Date,Game,Player,Chips\n" + game.format(number))
    assert [each.number for each in house.games.all()] == [1, 2]


def test_an_export_keeps_its_games_numbers(kitchen, owner):
    two = roster_of(kitchen)[:2]
    for order in (two, two[::-1]):
        send(kitchen, order, owner, ON)
    kitchen.games.filter(number=2).update(number=3)
    copy = own_league(owner, "custom", parameters=SCHEME)
    move_in(copy, owner, as_csv(SEASON_TABLES["results"](kitchen, False)).decode())
    assert [each.number for each in copy.seasons.get().games.all()] == [1, 3]


def test_a_game_can_be_moved_to_a_date_that_has_its_order(kitchen, owner):
    two = roster_of(kitchen)[:2]
    send(kitchen, two, owner, ON)
    game = send(kitchen, two, owner, date(2026, 3, 7))
    moved = correct_game(game, entry(two, ON), actor=owner, version=1, reason="Wrong day")
    assert (moved.played_on, moved.number) == (ON, 2)
