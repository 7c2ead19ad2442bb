"""Who knocked out whom, in tables and in messages."""

import pytest

from scoring.scheme import Feature
from tests.leagues.sheets.readings import order, read, said

WANTED = frozenset({Feature.KNOCKOUTS})
CHAIN = [("Ada", None), ("Bo", "Ada"), ("Cy", "Bo")]


def knockouts(content, **options):
    proposal = read(content, features=WANTED, **options)
    assert proposal.errors == ()
    return [
        (line.name, None if line.knocked_out_by is None else game.lines[line.knocked_out_by].name)
        for game in proposal.games
        for line in game.lines
    ]


@pytest.mark.parametrize("heading", ["Knocked out by", "Eliminated By", "Killer", "KO'd by"])
def test_a_collector_is_found_after_the_rows_are_sorted(heading):
    assert knockouts(f"Pos,Name,KOs,{heading}\n3,Cy,0,bo\n1,Ada,1,-\n2,Bo,1,ADA") == CHAIN


def test_counts_of_knockouts_name_nobody():
    assert knockouts("Place,Player,KOs,Hits\n1,Ada,1,1\n2,Bo,0,0") == [("Ada", None), ("Bo", None)]


def test_a_book_without_knockouts_ignores_the_column():
    (game,) = read("Place,Player,Hitman\n1,Ada,\n2,Bo,Ada\n3,Cy,Zed").games
    assert [line.knocked_out_by for line in game.lines] == [None] * 3
    assert order("1. Ada\n2. Bo (out to Ada)")[1] == (2, "Bo (out to Ada)")


@pytest.mark.parametrize(
    "content",
    [
        "1. Ada\n2. Bo (out to *Ada*)\n3. Cy (out to Bo)",
        "1st Ada\n2nd Bo, ko by Ada\n3rd Cy, KO'd by Bo\nShout out to the bar staff!",
        "1. Ada - 9 pts\n2. Bo - knocked out by Ada - 5 pts\n3. Cy [by Bo] 2 pts",
        "Ada\nBo was eliminated by Ada.\nCy (KO: Bo)",
        "1\tAda\n2\tBo\tout to Ada\n3\tCy\tout to Bo",
        "1,Ada,\n2,Bo,Ada\n3,Cy,Bo",
        "Place,Player,Notes\n1,Ada,by far\n2,Bo (out to Ada),\n3,Cy (out to Bo),lost to aces",
    ],
)
def test_a_knockout_is_read_however_it_is_worded(content):
    assert knockouts(content) == CHAIN


def test_a_collector_is_found_after_re_entries_close_up():
    content = "1. Ada\n2. Ada\n3. Bo (out to Ada)\n4. Cy (out to Bo)"
    assert knockouts(content, re_entries=True) == CHAIN


def test_a_collector_may_go_by_the_nickname_in_their_own_row():
    content = "Place,Name,Nickname,Hitman\n1,Ada Quill,Ace,\n2,Bo Oakes,,Ace"
    assert knockouts(content)[1] == ("Bo Oakes", "Ada Quill")


def test_a_collector_from_outside_the_game_is_an_error_with_a_suggestion():
    content = "Game,Place,Player,Killer\n1,1,Ada K,\n1,2,Bo,Ada\n2,1,Cy,\n2,2,Di,Bo"
    errors = read(content, features=WANTED).errors
    assert said(errors) == [("collector_absent", "Row 3"), ("collector_absent", "Row 5")]
    assert errors[0].detail.endswith("Did you mean Ada K?")


def test_an_impossible_collector_is_left_for_the_book_to_refuse():
    content = "1. Ada\n2. Bo (out to Cy)\n3. Cy (out to Cy)"
    assert knockouts(content) == [("Ada", None), ("Bo", "Cy"), ("Cy", "Cy")]


def test_what_may_be_a_knockout_but_was_not_read_as_one_is_a_warning():
    content = "1. Ada\n2. Bo (Ada)\n3. Cy\n\nCy was knocked out by Ada"
    warnings = read(content, features=WANTED).warnings
    assert said(warnings) == [("skipped", "Line 5"), ("maybe_collector", "Line 2")]
    assert "Cy was knocked out by Ada" in warnings[0].detail


def test_a_knockout_of_nobody_is_left_out_with_a_warning():
    warnings = read("Place,Player\n1,Ada\n2,Bo\n,(out to Ada)", features=WANTED).warnings
    assert said(warnings) == [("no_place", "Row 4")]


def test_one_dates_games_come_in_the_order_of_their_numbers():
    content = "Game,Place,Player\n2,1,Cy\n2,2,Di\n1,1,Ada\n1,2,Bo"
    assert [name for name, _ in knockouts(content)] == ["Ada", "Bo", "Cy", "Di"]
