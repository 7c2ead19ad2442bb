"""Tables with points: history to keep, or standings that must not pass for a game."""

from decimal import Decimal

import pytest

from leagues.sheets.amounts import decimal_mark_of, read_amount
from leagues.sheets.meanings import Cells
from scoring.scheme import Feature
from tests.leagues.sheets.readings import games, question, read, said

KEPT = ["2027-01-05: Bo 90, Ada 40", "2027-01-19: Ada 7.5, Cy 0"]
HISTORY = "Date,Player,Points\n5 Jan,Ada,40\n5 Jan,Bo,90\n19 Jan,Ada,7.5\n,Bo,-\n,Cy,0"


@pytest.mark.parametrize(
    "content",
    [
        HISTORY,
        "5 Jan\nAda 40\nBo 90\n19 Jan\nAda 7.5\nCy 0",
        {"5 Jan.csv": "Name,Pts\nAda,40\nBo,90", "19 Jan.csv": "Name;Pts\nAda;7,5\nCy;0"},
    ],
)
def test_history_with_only_points_keeps_them(content):
    assert games(content) == KEPT


def test_a_house_league_keeps_them_too():
    assert games(HISTORY, features={Feature.NIGHTS}) == KEPT


def test_kept_points_reach_the_rule_book_with_no_place():
    result = read(HISTORY).games[0].as_result(["bo", "ada"])
    assert [(each.place, each.given_points) for each in result.finishes] == [(None, 90), (None, 40)]


def test_points_or_chips_can_give_the_places():
    assert games(HISTORY, cells=Cells.PLACES)[0] == "2027-01-05: 1 Bo, 2 Ada"
    chips = 'Round,PlayerName,FinalChips\n1,Ada,0\n1,Bo,"12,000"\n1,Cy,500\n1,Di,0'
    assert games(chips) == ["week 1: 1 Bo, 2 Cy, 3 Ada, 3 Di"]


@pytest.mark.parametrize(
    "text",
    [
        "Pos,Player,Points\n1,Ada,9000\n2,Bo,8000",
        "Rank,Name,Pts\n1,Ada,9000\n2,Bo,8000",
        "#,Name,Score\n1,Ada,9000\n2,Bo,8000",
        "1,Ada,6,9000\n2,Bo,7,8000",
        "Player,Points\nBo,8000\nAda,9000",
        "Bo 8000\nAda 9000",
    ],
)
def test_ranks_and_points_alone_are_a_question(text):
    assert question(text).code == "game_or_standings"
    assert games(text, cells=Cells.PLACES) == ["1 Ada, 2 Bo"]
    assert read(text, cells=Cells.POINTS).games[0].lines[0].points == 9000


@pytest.mark.parametrize(
    "text",
    [
        "Tonight's results\nPos,Player,Points\n1,Ada,9\n2,Bo,5",
        "Finish,Player,Points\n1,Ada,9\n2,Bo,5",
    ],
)
def test_a_word_for_one_game_saves_the_question(text):
    assert games(text) == ["1 Ada, 2 Bo"]


@pytest.mark.parametrize(
    "text",
    [
        "Pos,Player,Played,Points\n1,Ada,5,9000\n2,Bo,4,8000",
        "Rank,Player,Total\n1,Ada,9000\n2,Bo,8000",
        "Points after week 5\nPlace,Player,Points\n1,Ada,9000\n2,Bo,8000",
    ],
)
def test_standings_can_be_kept_as_points_but_are_never_a_finishing_order(text):
    assert question(text, cells=Cells.PLACES).code == "standings"
    (game,) = read(text, cells=Cells.POINTS).games
    assert [(line.points, line.unplaced) for line in game.lines] == [(9000, True), (8000, True)]


def test_points_beside_places_are_only_kept_for_comparing():
    proposal = read("Week,Pos,Name,Pts\n1,1,Ada,9\n1,2,Bo,5\n2,1,Bo,9\n2,2,Ada,4")
    assert proposal.games[0].lines[0].points is None
    assert [line.written_points for game in proposal.games for line in game.lines] == [9, 5, 9, 4]


def test_a_column_of_absences_leaves_those_players_out():
    assert games("Name,Attended,Place\nAda,Y,1\nAl,N,3\nBo,Y,2") == ["1 Ada, 2 Bo"]


def test_points_that_are_no_number_are_an_error():
    assert said(read(HISTORY.replace("90", "lots")).errors) == [("bad_points", "Row 3")]


@pytest.mark.parametrize(
    ("cells", "amounts"),
    [
        (["12,000", "99 points"], ["12000", "99"]),
        (["1.820", "820"], ["1820", "820"]),
        (["402.036", "39.06"], ["402.036", "39.06"]),
        (["402.036", "139.060"], ["402.036", "139.06"]),
        (["7,5", "1,250", "1.200,5"], ["7.5", "1.25", "1200.5"]),
        (["1 200", "-5", "1.5E+03"], ["1200", "-5", "1500"]),
    ],
)
def test_the_other_numbers_show_what_a_comma_or_a_dot_means(cells, amounts):
    assert [read_amount(c, decimal_mark_of(cells)) for c in cells] == list(map(Decimal, amounts))
