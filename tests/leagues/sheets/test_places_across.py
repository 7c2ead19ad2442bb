"""Names under their places, a row or a column for each game."""

import pytest

from scoring.scheme import Feature
from tests.leagues.sheets.readings import doubt, games, read, refusal, said

FIRST, SECOND = "1 Ada, 2 Bo, 3 Cy", "1 Cy, 2 Ada"


@pytest.mark.parametrize(
    "text",
    [
        "Date,1st,2nd,3rd\n5 Jan,Ada,Bo,Cy\n19 Jan,Cy,Ada",
        "Date,1,2,3,4\n5 Jan,Ada,Bo,Cy,-\n19 Jan,Cy,Ada,n/a,-",
        "Date,Winner,Runner-up,Third\n5 Jan,Ada,Bo,Cy\n12 Jan,Cancelled\n19 Jan,Cy,Ada",
        "Game_Date,Place_1,Place_2,Place_3\n2027-01-05,Ada,Bo,Cy\n2027-01-19,Cy,Ada,",
        "Date,3rd place,2nd place,1st place\n5 Jan,Cy,Bo,Ada\n19 Jan,,Ada,Cy",
        "Wk,Date,Host,1st,Prize,2nd,Prize,3rd,Absent\n1,5 Jan,Di,Ada,£30,Bo,£10,Cy,\n"
        '2,12 Jan,"Quiz, no game"\n3,19 Jan,Ed,Cy,£20,Ada,,,"Bo, Di"\nTotal,,,,£50,,£10',
        "1st,2nd,3rd,Played on\nAda (£30),Bo - 80 pts,Cy,5/1/27\nCy 🏆,Ada,,19/1/27",
        "Spring\n,First,Second,Third\n5 Jan,Ada,Bo,Cy\n,First,Second,Third\n19 Jan,Cy,Ada",
        "5 Jan,Ada,Bo,Cy\n19 Jan,Cy,Ada",
        "Week 1,5 Jan,Ada,Bo,Cy\nWeek 3,19 Jan,Cy,Ada",
        "Place,5 Jan,19 Jan,26 Jan\n1,Ada,Cy\n2,Bo,Ada\n3,Cy,\n4,,",
        ",Week 1,Week 2\n,5 Jan,19 Jan\n1st,Ada,Cy\n2nd,Bo,Ada\n3rd,Cy\nPlayers,3,2",
        "5 Jan,19 Jan\nAda,Cy\nBo,Ada\nCy,",
        "5 Jan,,,19 Jan\nPos,Player,,Pos,Player\n1,Ada,,1,Cy\n2,Bo,,2,Ada\n3,Cy",
        ",5 Jan,,19 Jan,\nPos,Name,Pts,Name,Pts\n1,Ada,9,Cy,9\n2,Bo,5,Ada,5\n3,Cy,1",
    ],
)
def test_each_game_is_read_from_its_row_or_column(text):
    assert games(text) == [f"2027-01-05: {FIRST}", f"2027-01-19: {SECOND}"]


@pytest.mark.parametrize(
    ("text", "weeks"),
    [
        ("Week,1st,2nd,3rd\n1,Ada,Bo,Cy\n4,Cy,Ada", [1, 4]),
        ("Event #,1st,2nd,3rd\n7,Ada,Bo,Cy\n8,Cy,Ada", [7, 8]),
        ("1st,2nd,3rd\nAda,Bo,Cy\nCy,Ada", [1, 2]),
    ],
)
def test_undated_rows_are_weeks(text, weeks):
    assert games(text) == [f"week {weeks[0]}: {FIRST}", f"week {weeks[1]}: {SECOND}"]


def test_one_row_takes_its_date_from_the_title():
    assert games("Results 5 Jan\n1st,2nd,3rd\nAda,Bo,Cy") == [f"2027-01-05: {FIRST}"]


@pytest.mark.parametrize("cells", ["Ada,Bo & Cy,,Di", "Ada,Bo / Cy,Di", 'Ada,"Bo, Cy",,Di'])
def test_two_names_in_a_cell_share_the_place(cells):
    assert games(f"Week,1st,2nd,3rd,4th\n1,{cells}") == ["week 1: 1 Ada, 2 Bo, 2 Cy, 4 Di"]


def test_an_empty_place_above_a_named_one_is_an_unnamed_player():
    text = "Week,1st,2nd,3rd\n1,Ada,,Cy"
    assert games(text) == ["week 1: 1 Ada, 2 ?, 3 Cy"]
    assert said(read(text).warnings) == [("no_name", "Row 2, column C")]


def test_where_only_the_top_places_were_kept_the_count_of_players_gives_the_field():
    assert games("Week,Runners,1st,2nd\n1,4,Ada,Bo") == ["week 1: 1 Ada, 2 Bo, 3 ?, 4 ?"]


def test_players_with_no_place_and_bad_dates_are_pointed_out():
    proposal = read('Date,1st,2nd,Also played\n5 Jan,Ada,Bo,"Cy, Di"\nsoon,Bo,Ada')
    assert said(proposal.warnings) == [("no_place", "Row 2, column D")]
    assert said(proposal.errors) == [("no_date", "Row 3, column B")]


def test_a_register_of_who_came_is_not_a_result():
    assert "no column gives places" in doubt(
        "Player,5 Jan,19 Jan\nAda,yes,yes\nBo,yes,no\nCy,no,yes"
    )


def test_names_after_a_comma_share_a_place_if_they_also_play_alone():
    text = 'Week,1,2,3\n1,Ada,Bo,Cy\n2,"Bo, Cy",Ada\n3,"Quill, Di",Ada'
    assert games(text)[1:] == ["week 2: 1 Bo, 1 Cy, 3 Ada", "week 3: 1 Quill, Di, 2 Ada"]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Host,1st,2nd,3rd",
        "Spring\nDATE;First;Prize;Second;Prize",
        "1st\t2nd\t3rd",
        "Date,Host,1st,2nd\n5 Jan,Di\n12 Jan,Ed",
        "Player,W1,W2",
    ],
)
def test_headings_with_no_result_under_them_are_not_players(text):
    assert refusal(text).code == "no_result"
    assert refusal(text, features={Feature.NIGHTS}).code == "no_chips"


@pytest.mark.parametrize("title", ["Week 3, game 2, 5 Jan", "Tue 5 Jan, Week 3, Game 2"])
@pytest.mark.parametrize("names", ["1st Ada\n2nd Bo\n3rd Cy", "Ada\nBo\nCy\nThanks all"])
def test_one_games_week_and_number_are_a_title_and_not_two_columns(title, names):
    assert games(f"{title}\n{names}") == [f"2027-01-05: {FIRST}"]


def test_a_name_that_begins_with_a_place_is_asked_about():
    assert '"1. Ada"' in doubt("5 Jan,19 Jan\n1. Ada,1. Bo\n2. Bo,2. Ada")


def test_a_line_that_only_looks_like_headings_does_not_refuse_a_list():
    assert games("1st Ada\n2nd Bo\n3rd Cy\nPrizes, 1st, 2nd", as_guessed=True) == [FIRST]
