"""A league's own export."""

import io
from datetime import date

import pytest
from defusedcsv import csv

from scoring.results import Away, Move, MoveReason
from scoring.scheme import Feature
from tests.leagues.sheets.readings import games, read, said
from tests.leagues.sheets.test_several import GRID
from tests.leagues.sheets.test_workbooks import xlsx

HEADINGS = ["Date", "Place", "Player", "Given points"]
NAMES = ["+Ada", "-Bo", "@Cy|Di", "Total", "Bo & Cy", "Unknown", "Ed 500", "Flo out to Ed", "|"]


def as_csv(rows):
    csv.writer(file := io.StringIO()).writerows(rows)
    return file.getvalue().encode()


@pytest.mark.parametrize("save", [as_csv, lambda rows: xlsx(Grid=GRID, Results=rows)])
def test_names_come_back_just_as_they_were(save):
    names = [*NAMES, "=SUM(A1)"] if save is as_csv else NAMES
    rows = [["2027-01-05", place, name, ""] for place, name in enumerate([*names, "?"], 1)]
    proposal = read(save([HEADINGS, *rows]), features={Feature.KNOCKOUTS})
    assert [line.name for line in proposal.games[0].lines] == [*names, None]
    assert proposal.errors == proposal.warnings == ()


def test_a_plain_table_loses_the_apostrophe_that_defused_it():
    assert games(as_csv([["Place", "Player"], [1, "=Ada"], [2, "-Bo"]])) == ["1 =Ada, 2 -Bo"]


def test_given_points_collectors_moves_and_seasons_come_back():
    text = """Season,Date,Place,Player,Points,Given points,Knocked out by,Moved,Move announced,\
Away announced
A,2026-01-06,,Ada,5,402.036,,,,
A,2026-01-06,,Bo,5,139,,,,
B,2027-01-05,1,Bo,5,,,poll,2026-12-01,2026-12-02
B,2027-01-05,2,Ada,5,,Bo,,,"""
    features = {Feature.KNOCKOUTS}
    assert games(text, features=features) == [
        "2026-01-06: Ada 402.036, Bo 139",
        "2027-01-05: 1 Bo, 2 Ada<Bo",
    ]
    last = read(text, features=features).games[1]
    assert (last.season, last.away) == ("B", Away(date(2026, 12, 2)))
    assert last.moved == Move(MoveReason.POLL, date(2026, 12, 1))


def test_a_games_own_fields_come_back_from_whichever_rows_hold_them():
    text = """Date,Place,Player,Given points,Weight,Away announced
2027-01-05,2,Ada,,2,
2027-01-05,1,Bo,,2,2026-12-02"""
    (game,) = read(text).games
    assert (game.weight, game.away) == (2, Away(date(2026, 12, 2)))


def test_a_house_game_comes_back_with_its_chips_and_hands():
    text = """Date,Game,Place,Player,Given points,Chips,Hands,Won draw,Dead chips
2027-01-29,2,1,Ada,,9000,As Ks Qs Js Ts; 2c 2d 2h 5s 5d,yes,100
2027-01-29,2,,Bo,,,,no,"""
    (game,) = read(text, features={Feature.NIGHTS}).games
    ada, bo = game.lines
    assert (game.number, game.dead_chips, ada.chips, bo.chips) == (2, 100, 9000, None)
    assert (len(ada.hands), ada.won_draw, bo.won_draw) == (2, True, False)


def test_a_cell_that_has_been_spoilt_is_an_error():
    rows = [["soon", 1, "Ada", ""], ["2027-01-05", "x", "Bo", ""], ["2027-01-05", 1, "Cy", "y"]]
    errors = read(as_csv([HEADINGS, *rows])).errors
    assert said(errors) == [("bad_cell", f"Row {row}") for row in (2, 3, 4)]
