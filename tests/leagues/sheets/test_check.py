"""Every cell is accounted for, and a reading in doubt is a question."""

import io
import zipfile

import pytest
import xlsxwriter
import xlwt

from leagues.sheets.layout import Layout
from leagues.sheets.meanings import Cells, Meaning
from leagues.sheets.refusals import no_names
from scoring.scheme import Feature
from tests.leagues.sheets.readings import THREE, doubt, games, order, question, read, refusal, said
from tests.leagues.sheets.test_workbooks import RESULT, ods, xlsx

FOUR = "Player,Place\nCy,3\nAda,1\nDi,4\nBo,2\n"
GRID = "Player,W1,W2\nAda,1,2\nBo,2,3\nCy,3,1\nDi,4,\n"
POINTS = "Player,W1,W2\nAda,100,20\nBo,20,300\nCy,5,7\nDi,1,1\n"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{FOUR}Teilnehmer,4", '"Teilnehmer" was read as a player, but may be a total'),
        (f"{FOUR}Tables,1", '"Tables" was read as a player'),
        (f"{GRID}Bodies,4,3", '"Bodies" was read as a player'),
        (f"{POINTS}Summe,126,328", '"Summe" was read as a player'),
        (f"{POINTS}Bodies,4,4", '"Bodies" was read as a player'),
        (f"{POINTS}Tables,2,2", '"Tables" was read as a player'),
        ("Date,Ada,Bo\n#REF!,90,50\n5 Jan,50,90\n9 Jan,70,90", '"#REF!" was left out'),
        (f"{GRID}Sarah Field,5,4", '"Sarah Field" was left out'),
        (f"{FOUR}\n,,1,Ed\n,,2,Flo", "may be the winner of another game"),
        ("Player,Place,Place\nAda,1,2\nBo,2,1", 'a second column headed "Place"'),
        ("Pos,Name,Finish\n1,Ada,2\n2,Bo,1", 'a second column headed "Finish"'),
        ("Game,ID,Cashout,Name\n1,1,£0,Bo\n1,2,£45,Ada", 'the most "Cashout" won'),
        ("Date,Player,Net\n5 Jan,Ada,30\n5 Jan,Bo,-30", 'the rows decided, and not "Net"'),
        ("#,Player\n1,Ada\n2,Bo", '"#" was taken as the place'),
        ("1,Ada,Quill\n2,Bo,\n3,Cy,Reed", '"Ada" was taken as a name, and not "Quill"'),
        ("Player,W1,W2,W3\nAda,5,5,5\nBo,5,5,5\nCy,5,,5", "may be money"),
        ("Player,W1,W2\nAda,20,-10\nBo,-20,10", "may be money"),
        (POINTS.replace("Ada", "Division 1\nAda").replace("Cy", "Division 2\nCy"), "Division 2"),
        ("Player,W1,W2\nAda,1st,1st\nBo,1st,\nCy,2nd,\nDi,2nd,2nd", "top places repeat"),
        ("Place,Player\n1,ada@example.com\n2,Bo", '"ada@example.com" was read as a player'),
        ("1) Ada\n2) Bo\n#REF!", "#REF! is a formula's error"),
    ],
)
def test_a_reading_in_doubt_is_a_question_until_it_is_accepted(text, reason):
    assert reason in doubt(text)
    accepted = read(text, as_guessed=True)
    assert accepted.games
    assert any(reason in warning.detail for warning in accepted.warnings)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_grid_without_its_names_is_not_a_list_of_players(separator):
    rows = ["05/01/2026,12/01/2026", "1st,2nd", "2nd,3rd", "3rd,1st"]
    assert refusal("\n".join(rows).replace(",", separator)) == no_names().problems[0]


def test_the_rosters_names_are_not_taken_for_games():
    text = "Player,Ada,Bo,Cy\nThe Crown,1,2,3\nThe Swan,2,3,1\nRed Lion,3,1,2"
    roster = ("Ada", "Bo", "Cy")
    assert '"Ada" is a player' in doubt(text, cells=Cells.PLACES, known_names=roster)
    hosted = "Player,Ada,Bo\nAda,1,2\nBo,2,3\nCy,3,1"
    assert len(read(hosted, cells=Cells.PLACES, known_names=roster).games) == 2


@pytest.mark.parametrize("footer", ["No of players,4", "Entries:,4", "Rebuys,3", "\nHigh hand,Bo"])
def test_a_footer_is_no_player(footer):
    assert order(FOUR + footer) == [*THREE, (4, "Di")]


def test_games_under_a_heading_that_we_do_not_know_are_not_run_together():
    text = "Art,Place,Player\nTurbo,1,Ada\nTurbo,2,Bo\nStud,1,Bo\nStud,2,Ada"
    assert said(read(text).errors) == [("places_restart", "Row 4")]


def test_a_tie_for_last_in_order_of_places_needs_no_question():
    assert order("Place,Player\n1,Ada\n2,Bo\n3,Cy\n3,Max")[-1] == (3, "Max")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Level,SB,BB\n1,25,50\n2,50,100", "blinds"),
        ("Week,Date,Venue\n1,5 Jan,The Crown\n2,12 Jan,The Swan", "a schedule of dates"),
        ("Member ID,Name,Email\n1,Ada,a@b.c\n2,Bo,b@c.d", "roster"),
        ("Player,Fees paid,Prizes earned,Net\nAda,1,2,1\nBo,2,1,-1", "summary of money"),
        ("Place,Player\n1,17\n2,4", "numbers, not names"),
        ("Friday\n3 1 0 2\nTurbo\n0 2 1", "numbers, not names"),
        ('{"players": ["Ada", "Bo"]}', "JSON"),
        ('[["Ada", 1, 2], ["Bo", 2, 1]]', "JSON"),
        (b"SQLite format 3\0", "a database"),
    ],
)
def test_a_file_with_no_result_is_refused_as_what_it_is(text, kind):
    assert kind in refusal(text).detail


def test_whatever_was_not_read_is_listed():
    text = "Spring\nPlace,Player,Seat,Buy-in,Rebuys,Killer\n1,Ada,4,£5,1,\n2,Bo,2,£5,0,Ada\nTotal,2"
    assert read(text).left_out == (
        'Left out, as these rules make no use of it: column D ("Buy-in"), column E ("Rebuys") and '
        'column F ("Killer").',
        'Left out: column C ("Seat").',
    )
    wanted = read(text, features={Feature.REBUYS, Feature.KNOCKOUTS})
    assert wanted.games[0].lines[0].rebuys == 1
    assert "Rebuys" not in wanted.left_out[0]
    assert read("Hi all\n1. Ada\n2. Bo").left_out == ('Left out: line 1 ("Hi all").',)
    assert read("Date,1st,2nd\n5 Jan,Ada,Bo\nSubs due").left_out == (
        'Left out: row 3 ("Subs due").',
    )
    assert read(f"{GRID}Rebuys,2,1").left_out == ('Left out: row 6 ("Rebuys 2 1").',)
    assert "Old" in read(xlsx(New=RESULT, Old=RESULT), sheet="New").left_out[0]


def test_one_games_points_are_kept_to_compare_with_ours():
    (game,) = read("Place,Player,Points\n1,Ada,€9.50\n2,Bo,€5".encode()).games
    assert [(each.name, each.written_points) for each in game.lines] == [("Ada", 9.5), ("Bo", 5)]


def test_divisions_are_a_question_and_only_one_is_kept():
    text = "Name,Flight,W1,W2\nAda,A,90,5\nBo,B,70,5\nCy,A,40,50\nDi,B,10,60"
    assert [choice.value for choice in question(text).choices] == ["A", "B", "*"]
    assert games(text, division="a") == ["week 1: Ada 90, Cy 40", "week 2: Cy 50, Ada 5"]
    assert 'row 3 ("Bo B 70 5")' in read(text, division="A").left_out[0]
    assert len(read(text, division="*").games[0].lines) == 4


def test_an_error_in_a_workbooks_cell_is_no_blank():
    with xlsxwriter.Workbook(file := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([["Player", "W1", "W2"], ["Ada", 1, 2], ["Bo", 2]], 2):
            sheet.write_row(number, 1, row)
        sheet.write_formula("D5", "=A1", value="#REF!")
    (error,) = read(file.getvalue(), cells=Cells.PLACES).errors
    assert error.detail.startswith('Row 5, column D: "#REF!"')


def test_an_error_in_an_old_workbook_is_no_blank():
    sheet = (workbook := xlwt.Workbook()).add_sheet("Games")
    for number, row in enumerate([["Player", "W1", "W2"], ["Ada", 1, 2], ["Bo", 2]], 2):
        for column, value in enumerate(row, 1):
            sheet.write(number, column, value)
    sheet.row(4).set_cell_error(3, "#REF!")
    workbook.save(file := io.BytesIO())
    (error,) = read(file.getvalue(), cells=Cells.PLACES).errors
    assert error.detail.startswith('Row 5, column D: "#REF!"')


def test_an_error_in_an_open_document_is_no_blank():
    blank = b'office:string-value="" office:value-type="string" c:value-type="error" xmlns:c="c"'
    saved = zipfile.ZipFile(io.BytesIO(ods(Week=[[], *RESULT[:2], [2, "#REF!"], RESULT[3]])))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as spoilt:
        for name in saved.namelist():
            cell = b"><text:p>#REF!"
            spoilt.writestr(
                name, saved.read(name).replace(b'office:value-type="string"' + cell, blank + cell)
            )
    assert said(read(file.getvalue()).errors) == [("bad_name", "Row 4")]


DAYS = "Player,13 Jan 2027,20 Jan 2027,27 Jan 2027\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Seat draw\n1. Ada\n2. Bo\n3. Cy", 'under "Seat draw"'),
        ("Who's in on Friday?\nAda\nBo\nCy", "were read as a result"),
        ("Order of elimination\n1. Cy\n2. Bo\n3. Ada", "read as the winner"),
        ("Knocked out in this order:\nCy\nBo\nAda", "read as the winner"),
        ("14 players tonight\n1st Ada\n2nd Bo\n3rd Cy", 'says "14 players"'),
        ("Entrants,14\nPlace,Player\n1,Ada\n2,Bo", 'says "Entrants 14"'),
        (f"Winnings\n{DAYS}Ada,50,0,20\nBo,20,60,0\nCy,0,25,45", 'under "Winnings"'),
        (f"{DAYS}Ada,30,-10,-10\nBo,-10,20,-10\nCy,-10,-10,35", "may be money"),
        (f"{DAYS}Ada,10,17,22\nBo,7,17,24\nCy,5,10,20", "running totals"),
        ("Name,13 Jan,20 Jan,13 Jan,20 Jan\nAda,1,2,50,35\nBo,2,1,35,50", "dates come again"),
        ("Date,Player,Score\n13 Jan,Ada,1\n13 Jan,Bo,2\n13 Jan,Cy,3", "may be places"),
        ("Place,Player,Status\n1,Ada,cancelled\n2,Bo,cancelled", 'marked "cancelled"'),
        ("Table,Place,Player\nA,1,Ada\nB,1,Di\nA,2,Bo\nB,2,Ed", "top places repeat"),
        ("Player,Finish,Points\nAda,1,10\nBo,2,20\nCy,3,50", "fewest points"),
        ("1st Ada\n2nd Bo (maybe)\n3rd Cy", '"Bo (maybe)" was read as a player'),
        ("1: Ada, still playing\n2: Bo, still playing\n3: Cy", "was read as a player"),
        ("Name Weighted\nAda 4800\nBo 3900\nCy 3000", '"Name Weighted" was read as a player'),
        ("Ada £10\nBo £50\nCy £20", "not their amounts"),
        ("Ada 10 pts\nBo 50 pts\nCy 20 pts", "not their amounts"),
        ("1 Ada   3 Cy\n2 Bo   4 Di", '"Ada 3 Cy" was read as a player'),
        ("Week,Winner\n1,Ada\n2,Bo\n3,Cy", 'under "Week"'),
        ("Weekly winners\n1. Ada\n2. Bo\n3. Cy", "were read as a result"),
        ("13 Jan,Crown,Ada,Bo\n20 Jan,Swan,Bo,Ada\n27 Jan,Crown,Bo,Ada", '"Crown" was taken'),
        ("13 Jan,20 Jan\nAda,Bo\nBo,Cy\nCy,Di\nDi,Ed\nEd,Flo\nFlo,Gus", "alphabetical"),
        ("Name,Date,Cashout,P/L\nAda,13/1/27,26,6\nBo,13/1/27,14,-6", "no column gives places"),
    ],
)
def test_what_only_looks_like_a_result_is_a_question(text, cause):
    assert cause in doubt(text)


@pytest.mark.parametrize(
    "text",
    [
        "3 players tonight\n1st Ada\n2nd Bo\n3rd Cy",
        "Order of elimination\n3rd Cy\n2nd Bo\n1st Ada",
        "Player,Finish,Points\nAda,1,1\nBo,2,2\nCy,3,3",
        "1st Ada\n2nd Bo (out to Ada)\n3rd Cy, ko by Bo",
        "1st Ada (chop)\n2nd Bo (chop)\n3rd Cy (bubble)",
        "1: Ada, 82,875 (65%)\n2: Bo, $44.62 (35%)\n3: Cy,",
        "Place,Player\n1*,Ada\n2 (chop),Bo\n3 of 3,Cy",
        "Ada £50\nBo £20\nCy",
        "Name,Player,Place\nThe Open,Ada,1\nThe Open,Bo,2\nThe Open,Cy,3",
        "Place,Player\n1er,Ada\n2ème,Bo\n3e,Cy",
        "Date,Player,Finish\n13/1/27,Ada,1/3\n13/1/27,Bo,2/3\n13/1/27,Cy,3/3",
        "| Place | Player |\n|---|---|\n| **1** | **Ada** |\n| 2 | [Bo](/bo) |\n| 3 | `Cy` |",
    ],
)
def test_what_only_looks_doubtful_is_read(text):
    assert order(text) == THREE


def test_a_list_that_says_first_out_first_is_read_so_when_asked():
    assert order("First out first:\nCy\nBo\nAda", first_out_first=True) == THREE


def test_current_rankings_are_not_a_game():
    assert "standings" in refusal("Current Rankings\n1 Ada 76.5\n2 Bo 72.1\n3 Cy 55").detail


def test_the_day_on_which_a_row_was_stored_is_not_the_games():
    text = "player,place,created_at\nAda,1,2027-02-20\nBo,2,2027-02-20"
    assert games(text) == ["1 Ada, 2 Bo"]


def test_a_spaced_report_under_unknown_headings_can_be_given_a_layout():
    text = "Navn   Faktor  Point\nAda    0.86    513\nBo     0.94    322\nCy     1.01    205"
    layout = Layout("2", {"A": Meaning.PLAYER, "C": Meaning.SCORE})
    assert order(text, layouts=(layout,)) == THREE


def test_a_column_headed_games_may_hold_their_dates():
    text = "Games,Ada,Bo,Cy\n13 Jan 2027,1,2,3\n20 Jan 2027,2,1,N/A"
    assert games(text) == ["2027-01-13: 1 Ada, 2 Bo, 3 Cy", "2027-01-20: 1 Bo, 2 Ada"]


def test_two_tables_on_a_sheet_keep_their_dates_and_do_not_leave_each_other_out():
    text = "Game 1,13 Jan 2027\n1,Ada\n2,Bo\nGame 2,20 Jan 2027\n1,Bo\n2,Ada\nThanks all,"
    game = ({"A": Meaning.PLACE, "B": Meaning.PLAYER},)
    layouts = (
        Layout("2", {}, game, headings={"1": Meaning.DATE}, last="3"),
        Layout("5", {}, game, headings={"4": Meaning.DATE}, last="6"),
    )
    assert games(text, layouts=layouts) == ["2027-01-13: 1 Ada, 2 Bo", "2027-01-20: 1 Bo, 2 Ada"]
    assert read(text, layouts=layouts).left_out == ('Left out: row 7 ("Thanks all").',)
