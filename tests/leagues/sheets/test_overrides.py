"""Columns whose meanings the organiser has set."""

import msgspec
import pytest

from leagues.sheets.meanings import Meaning
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.reading import excerpts
from tests.leagues.sheets.readings import games, read


def columns(text):
    (shown,) = excerpts([("league.csv", text.encode())], ReadOptions())
    return shown.columns


def setting(text, meanings):
    """`meanings` has a word for each column, or a dash to leave it as it was guessed."""
    pairs = zip(columns(text), meanings.split(), strict=True)
    return {column.key: Meaning(word) for column, word in pairs if word != "-"}


@pytest.mark.parametrize(
    ("text", "meanings", "expected"),
    [
        (
            "Quand,Qui,Rang,Siège\n5/1/27,Bo,2,1\n5/1/27,Ada,1,2",
            "date player place ignore",
            ["2027-01-05: 1 Ada, 2 Bo"],
        ),
        ("Rank,Name,Out at,Seat\n1,Bo,1,2\n2,Ada,2,1", "- - ignore place", ["1 Ada, 2 Bo"]),
        ("Name,Team,Pos\nReds,Ada,1\nBlues,Bo,2", "- player -", ["1 Ada, 2 Bo"]),
        ("Bo,1,2\nAda,2,1", "player ignore place", ["1 Ada, 2 Bo"]),
        ("Wer,Punkte\nBo,1\nAda,2", "player points", ["Ada 2, Bo 1"]),
        ("Raus,Durch\nCy,Bo\nBo,Ada", "knocked_out knocked_out_by", ["1 Ada, 2 Bo, 3 Cy"]),
        (
            "Nacht,Gold,Silber\n5 Jan,Ada,Bo",
            "date one_place one_place",
            ["2027-01-05: 1 Ada, 2 Bo"],
        ),
        (
            "Player,W1,Xmas,W9\nAda,90,5,1\nBo,5,80,2",
            "- - one_game ignore",
            ["week 1: Ada 90, Bo 5", "week 2: Bo 80, Ada 5"],
        ),
        (
            "Week,Ada,Bo,Kitty Pot\n1,90,5,70\n2,5,80,",
            "- - - one_player",
            ["week 1: Ada 90, Kitty Pot 70, Bo 5", "week 2: Bo 80, Ada 5"],
        ),
    ],
)
def test_what_is_set_overrules_what_was_guessed(text, meanings, expected):
    assert games(text, columns=setting(text, meanings)) == expected


def test_a_setting_is_stored_without_names_and_holds_for_next_weeks_file():
    chosen = setting("Week,Ada,Bo,Dealer Di\n1,90,5,3\n2,5,80,3", "- - - ignore")
    stored = msgspec.json.encode(ReadOptions(columns=chosen))
    assert b"Di" not in stored
    remembered = msgspec.json.decode(stored, type=ReadOptions).columns
    longer = "Week,Ada,Cy,Bo,Dealer Di\n1,90,,5,3\n2,5,,80,3\n3,5,70,,3"
    assert games(longer, columns=remembered)[2] == "week 3: Cy 70, Ada 5"
    assert "as you set them" in read(longer, columns=remembered).understood[0]
    assert games("1. Ada\n2. Bo", columns=remembered) == ["1 Ada, 2 Bo"]


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        (
            "Spring\n#,Name,W1,W2,Total\n1,Ada,9,5,14",
            [None, "player", "one_game", "one_game", "total"],
        ),
        ("Date,Host,1st,2nd\n5 Jan,Di,Ada,Bo", ["date", "ignore", "one_place", "one_place"]),
        ("Date,Ada,Bo\n5 Jan,1,2\n12 Jan,2,1", ["date", "one_player", "one_player"]),
    ],
)
def test_each_column_is_shown_with_its_guess(text, guesses):
    assert [column.meaning for column in columns(text)] == guesses
