"""Players by games, either way round, holding places or points."""

from dataclasses import replace
from decimal import Decimal

import pytest

from leagues.sheets.meanings import Cells, Meaning
from scoring.scheme import Feature
from tests.leagues.sheets.readings import doubt, games, question, read, refusal, said

FIRST, SECOND = "1 Ada, 2 Bo, 3 Cy", "1 Cy, 2 Ada"
DATED = [f"2027-01-05: {FIRST}", f"2027-01-19: {SECOND}"]
WEEKS = [f"week 1: {FIRST}", f"week 2: {SECOND}"]
POINTS = ["week 1: Ada 1200, Bo 80, Cy 40", "week 2: Cy 90, Ada 50"]
BODY = "Ada,1,2\nBo,2,\nCy,3,1"


@pytest.mark.parametrize(
    "text",
    [
        f"Player,5 Jan,19 Jan\n{BODY}",
        f",05/01,19/01\n{BODY}",
        f"Name,46392,46406\n{BODY}",
        "Name,46392.0,46406.0\nAda,1.0,2.0\nBo,2.0,DNP.\nCy,3.0,1.0",
        f"The Anchor,,\nUpdated 1 Feb 2027\n\nName,Wk 1 (5 Jan),Wk 2 - 19/1\n{BODY}",
        f",Week 1,Week 2\nPlayer,5-Jan,19-Jan\n{BODY}",
        f"Date,5 Jan,19 Jan\nWeek,1,2\nHost,Di,Ed\n{BODY}",
        f"Week,1,2\nDate,5 Jan,19 Jan\n{BODY}",
        f",5 Jan,19 Jan\nPlayer,,\n{BODY}",
        f",January,\nPlayer,Tue 5th Jan,Tue 19th Jan\n{BODY}",
        f"Player,w/c 5 Jan,w/c 19 Jan,w/c 26 Jan\n{BODY}\nPlayers,3,2,0\nPrize pot,£15,£10",
        "#,Name,Played,5 Jan,19 Jan,Total,Notes\n1,Ada,2,1st,2nd,2660,paid\n"
        "2,Cy,2,3rd,1st,2370,\n3,Bo,1,2nd,-,1080,owes £5\n,Average,,2,1.5\nKey: - is absent",
        "Player,19 Jan,12 Jan,5 Jan\nAda,2,No game,1\nBo,0,,2*\nCy,1,,3 (2 KOs)\nDi,,,",
        "Player;05.01.2027;19.01.2027\nAda;1,0;2,0\nBo;2,0;n/a\nCy;3,0;1,0",
        ",5 Jan,,19 Jan,,\nPlayer,Pos,Pts,Pos,Pts,Total\n"
        "Ada,1,9,2,5,14\nBo,2,5,,0,5\nCy,3,1,1,9,10",
        "Player,5 Jan pos,5 Jan KOs,19 Jan pos,19 Jan KOs\nAda,1,2,2,0\nBo,2,0,,\nCy,3,0,1,1",
        "Date,Ada,Bo,Cy\n5 Jan,1,2,3\n19 Jan,2,,1",
        ",Ada,Bo,Cy\n5 Jan,1,2,3\n19 Jan,2,x,1\n26 Jan,,,\nAverage,1.5,2,2",
        "Spring\nWk,Date,Host,Players,Ada,Bo,Cy,Pot,Notes\n1,5 Jan,Bo,3,1,2,3,15,late\n"
        "2,12 Jan,,,,,,,snow\n3,19 Jan,Cy,2,2,DNP,1,10,\n,Total,,,2660,1080,2370",
    ],
)
def test_a_dated_grid_of_places_is_read_however_it_is_headed(text):
    assert games(text) == DATED


@pytest.mark.parametrize(
    "text",
    [
        f"Player,Week 1,Week 2\n{BODY}",
        f"Player,1,2,3\n{BODY}",
        f",Week\nName,1,2\n{BODY}",
        f"NAME,W1,W2\n{BODY}",
        f"Player,Game #1,Game #2\n{BODY}",
        f"Player,R1,R2\n{BODY}",
        f"Player,Jan,Feb\n{BODY}",
        f"Player,The Crown,The Anchor\n{BODY}",
        "Player,Wk1 Place,Wk2 Place,Wk1 Pts,Wk2 Pts\nAda,1,2,9,5\nBo,2,,5,\nCy,3,1,1,9",
        "Week,Ada,Bo,Cy\n1,1,2,3\n2,2,,1",
        "Player,Ada,Bo,Cy\nGame 1,1,2,3\nGame 2,2,,1",
    ],
)
def test_undated_games_keep_their_weeks(text):
    assert games(text) == WEEKS
    assert read(text).warnings == ()


@pytest.mark.parametrize(
    "text",
    [
        'Player,Week 1,Week 2\nAda,"1,200",50\nBo,80,0\nCy,40,90',
        "Player;Week 1;Week 2\nAda;1.200;50\nBo;80;\nCy;40;90",
        "Rank\tName\tTotal\tW1\tW2\n1\tAda\t1 250\t1 200 pts\t50 pts\n2\tCy\t130\t40 pts\t90 pts\n"
        "3\tBo\t80\t80 pts\t-\n\tTotal\t1460\t1320\t140",
        "Week,Ada,Bo,Cy,Total\n1,1.2k,80,(40),1320\n2,50,,90,140\nTotal,1250,80,130,1460",
    ],
)
def test_points_are_kept_as_they_are_with_no_places(text):
    assert games(text) == POINTS
    assert "holding points" in read(text).understood[0]


@pytest.mark.parametrize("cells", list(Cells))
@pytest.mark.parametrize("text", [BODY, "Ada,1200,50,1250\nBo,80,0,80\nCy,40,90,130"])
def test_a_grid_with_no_headings_never_passes_for_one_game(text, cells):
    assert "was taken" in doubt(text, cells=cells)


def test_one_row_of_large_numbers_does_not_turn_places_into_points():
    assert question(f"Player,W1,W2\n{BODY}\nDi,4,\nTables,60,70").option == "cells"


def test_a_nought_played_only_where_absence_is_written_in_another_way():
    text = "Player,W1,W2\nAda,7.5,0\nBo,2.5,{}\nCy,0,9"
    assert games(text.format("0"))[0] == "week 1: Ada 7.5, Bo 2.5"
    assert games(text.format(""))[0] == "week 1: Ada 7.5, Bo 2.5, Cy 0"


@pytest.mark.parametrize(
    "text",
    [
        "Player,W1,W2\nAda,1,2\nBo,2,3\nCy,3,1",
        "Player,W1,W2,Total\nAda,1,2,3\nCy,3,1,4\nBo,2,3,5",
        "Player,W1,W2,Total\nBo,2,3,5\nCy,3,1,4\nAda,1,2,3",
        "Player,W1,W2\nAda,1,6\nBo,4,2\nCy,7,1",
    ],
)
def test_small_numbers_that_could_be_either_are_a_question(text):
    asked = question(text)
    assert (asked.option, [each.value for each in asked.choices]) == ("cells", list(Cells))
    assert "Ada" in [row[0] for row in asked.excerpts[0].rows]
    assert games(text, cells=Cells.PLACES)[0].startswith("week 1: 1 Ada")
    assert games(text, cells=Cells.POINTS)[0].endswith("Ada 1")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Player,W1,W2,Total\nAda,1,2,2700\nCy,3,1,2410\nBo,2,3,1870", FIRST),
        ("Finishing positions\nPlayer,W1,W2\nAda,1,2\nBo,2,3\nCy,3,1", FIRST),
        ("Player,W1,W2\nAda,1,2\nBo,1,3\nCy,3,1", "1 Ada, 1 Bo, 3 Cy"),
        ("Player,W1,W2,W3\nAda,10,6,3\nBo,6,10,6\nCy,3,3,10", "Ada 10, Bo 6, Cy 3"),
    ],
)
def test_totals_titles_and_ties_settle_it_without_a_question(text, first):
    assert games(text)[0] == f"week 1: {first}"


def test_the_files_own_totals_are_kept_either_way_round():
    down = "Player,W1,W2,Total\nAda,900,50,950\nBo,80,70,151"
    across = "Week,Ada,Bo\n1,900,80\n2,50,70\nTotal,950,151"
    for text in (down, across):
        assert [(t.name, t.points) for t in read(text).totals] == [("Ada", 950), ("Bo", 151)]


def test_a_week_with_no_game_leaves_a_gap_and_a_week_with_two_numbers_them():
    text = "Player,Week 1,Week 2,Week 3 game 1,Week 3 game 2\nAda,1,,2,1\nBo,2,,1,2\nCy,3,,,"
    assert [(g.week, g.number) for g in read(text).games] == [(1, None), (3, 1), (3, 2)]


def test_weeks_that_start_again_are_another_season():
    text = "Player,W1,W2,W1,W2\nAda,1,2,1,2\nBo,2,,2,\nCy,3,1,3,1"
    assert games(text) == [f"Season {n} {week}" for n in (1, 2) for week in WEEKS]


@pytest.mark.parametrize(
    ("title", "days"),
    [
        ("Winter 2023/24", ["2023-12-19", "2024-01-09"]),
        ("League 2019", ["2019-12-19", "2020-01-09"]),
        ("The Anchor, est. 1998", ["2026-12-19", "2027-01-09"]),
    ],
)
def test_a_title_gives_the_year_and_new_year_moves_it_on(title, days):
    found = read(f'"{title}"\nPlayer,19 Dec,9 Jan\n{BODY}').games
    assert [str(game.played_on) for game in found] == days


def test_a_count_of_players_fills_the_places_of_those_not_listed():
    text = "Player,W1,W2\nAda,1st,2nd\nBo,4th,1st\nPlayers,4,2"
    assert games(text)[0] == "week 1: 1 Ada, 2 ?, 3 ?, 4 Bo"
    assert said(read(text).warnings) == [("field_filled", "Row 2, column B")]


def test_first_names_and_surnames_are_joined_and_a_pair_is_one_name():
    text = "Forename,Surname,W1,W2\nAda,Quill,1,2\nBo & Cy,,2,1\nNick,,3,"
    assert games(text)[0] == "week 1: 1 Ada Quill, 2 Bo & Cy, 3 Nick"


def test_players_may_be_named_after_months_and_headings():
    text = "Date,April,Nick,May\n5 Jan,1,2,3\n19 Jan,2,,1"
    assert games(text)[0] == "2027-01-05: 1 April, 2 Nick, 3 May"


def test_each_bad_cell_is_an_error_that_names_its_row_and_column():
    text = "Player,W1,W2,W3\nAda,1,2,1\nBo,2,oops,2\nCy,3,1,#REF!\nDi,4,3,"
    assert said(read(text).errors) == [
        ("bad_place", "Row 3, column C"),
        ("bad_place", "Row 4, column D"),
    ]


def test_a_row_or_column_that_may_be_results_is_never_dropped_in_silence():
    text = "Player,W1,W2,Xmas special\nAda,1,2,1\nBo,2,,2\nCy,3,1,\n,4,3"
    assert '"Xmas special" was left out, but may be a game' in doubt(text)
    assert ("skipped", "Row 5") in said(read(text, as_guessed=True).warnings)


def test_places_can_be_kept_beside_their_points():
    text = ",W1,,W2\nPlayer,Pos,Pts,Pos,Pts\nAda,1,9,2,0\nBo,2,5.5,1,9"
    assert games(text, cells=Cells.POINTS) == [
        "week 1: 1 Ada 9, 2 Bo 5.5",
        "week 2: 1 Bo 9, 2 Ada 0",
    ]


def test_a_house_grid_can_only_be_of_points():
    (first, _) = read(f"Player,5 Jan,19 Jan\n{BODY}", features={Feature.NIGHTS}).games
    assert (first.lines[0].name, first.lines[0].points) == ("Cy", Decimal(3))


def test_a_ragged_file_cannot_stand_for_a_vast_grid():
    header = "Player," + ",".join(f"W{week % 900 + 1}" for week in range(3_000))
    rows = "".join(f"\nPlayer {n},{n + 1},{n + 1}" for n in range(900))
    assert refusal(header + rows).code == "too_large"


@pytest.mark.parametrize(
    "top",
    [
        "Player,Dec-25,Jan-26",
        "Player,Dec 2025,Jan 2026",
        "Player,December '25,January '26",
        "League 2025/26\nPlayer,Dec,Jan",
    ],
)
def test_a_month_with_its_year_dates_a_game_on_the_first(top):
    assert games(f"{top}\n{BODY}") == [f"2025-12-01: {FIRST}", f"2026-01-01: {SECOND}"]
    assert [each.code for each in read(f"{top}\n{BODY}").warnings] == ["month_only"]


@pytest.mark.parametrize(
    "text",
    [
        "Date,5 Jan,,19 Jan\nPot,30,,20\nKitty,5\n,Prize,Place,Prize,Place\n"
        "Ada,30,1,,2\nBo,,2\nCy,,3,20,1",
        "Night,Ada,,Bo,,Cy,,Runners\n5 Jan,1st,$9,2nd,,3rd,,3\n19 Jan,2nd,,N/A,,1st,$6,2\n\n"
        "Games entered,12,,9,,7\nUp or down,$3,,-$3,,$0",
        "Date,Player,Game 1,Game 2\n5 Jan,Ada,1st\n,Bo,2nd\n,Cy,3rd\n19 Jan,Ada,2nd\n,Cy,1st",
    ],
)
def test_games_are_found_among_figures_about_the_night(text):
    assert games(text) == DATED


def test_a_rating_is_no_game_and_field_sizes_are_no_headings():
    assert games("Field size,Rating,3,2\nAda,1180,1,2\nBo,990,2,\nCy,1004,3,1") == WEEKS


def test_months_may_run_from_the_latest_back():
    text = "Player,Feb-26,Jan-26\nAda,2,1\nBo,,2\nCy,1,3"
    assert games(text) == [f"2026-01-01: {FIRST}", f"2026-02-01: {SECOND}"]


def test_scores_with_a_decimal_point_are_not_dates():
    text = "Timestamp,Name,Round 1,Round 2\n5/1/27 19:01,Ada,52000.0,31000.0\n5/1/27 19:02,Bo,9,8"
    assert games(text.replace("Timestamp", "Sent"))[0] == "week 1: Ada 52000, Bo 9"
    assert [line.points for line in read(text).games[0].lines] == [52000, 9]


def test_a_row_of_divisions_under_the_players_is_asked_about():
    text = "Name,Ada,Bo,Cy,Di\nFlight,A,B,A,B\nW1,90,70,40,10\nW2,5,5,50,60"
    assert question(text).option == "division"
    assert games(text, division="A") == ["week 1: Ada 90, Cy 40", "week 2: Cy 50, Ada 5"]


def test_a_games_places_and_points_on_rows_of_their_own_are_not_two_games():
    text = "Player,Ada,Bo,Cy\nWk1 Place,1,2,3\nWk1 Pts,9,5,1\nWk2 Place,2,,1\nWk2 Pts,5,,9"
    assert doubt(text, cells=Cells.PLACES).startswith("Row 1")
    pointed = replace(question(text).layout, games=({"2": Meaning.PLACE}, {"4": Meaning.PLACE}))
    assert games(text, layouts=(pointed,)) == WEEKS
