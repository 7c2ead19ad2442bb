"""The page that shows a sheet as it was read, and what a league remembers from it."""

import re
from datetime import date
from html import unescape
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from xlsxwriter import Workbook

from leagues.models import Draft
from leagues.models.drafts import ColumnMemory
from leagues.models.imports import Import
from leagues.services.games import publish_games
from leagues.sheets.overrides import excerpt
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.text import text_sheet
from leagues.transfer.services import reviewing
from leagues.transfer.services.preparing import start_import
from scoring.results import Move, MoveReason
from tests.build import entry
from tests.leagues.transfer.files import own_league
from tests.pages import text_of

FORGET = 'name="do" value="forget"'
BLOCKS = """Kneipenliga
,,06/01/2026,,13/01/2026,
Tisch,Wer,Geld,Platz,Geld,Platz,Summe
Rot,Ada Quill,10,2,,3,17
Blau,Bram Oakes,20,1,10,2,19
Rot,Cleo Marsh,,3,20,1,18
,Kasse,30,6,30,6,54
"""
NEXT_WEEK = """Kneipenliga
,,06/01/2026,,13/01/2026,,20/01/2026,
Tisch,Wer,Geld,Platz,Geld,Platz,Geld,Platz,Summe
Rot,Ada Quill,10,2,,3,10,2,27
Blau,Bram Oakes,20,1,10,2,,,19
Rot,Cleo Marsh,,3,20,1,,3,22
Blau,Di Novak,,,,,20,1,12
,Kasse,30,6,30,6,30,6,80
"""
POINTING = {
    "first": "4",
    "game_first": "C",
    "game_last": "D",
    "row-2": "date",
    "row-3": "heading",
    "row-7": "ignore",
    "column-A": "ignore",
    "column-B": "player",
    "column-C": "ignore",
    "column-D": "place",
}
TWO = ["2026-01-06 Bram Ada Cleo", "2026-01-13 Cleo Bram Ada"]


@pytest.fixture
def guard(owner):
    return own_league(owner)


@pytest.fixture
def client(browse, owner):
    return browse(owner)


@pytest.fixture
def bring(client, guard, owner):
    """Starts an import, and opens the page for it."""

    def start(*contents):
        files = [
            (f"{number}.csv", each.encode() if isinstance(each, str) else each)
            for number, each in enumerate(contents, 1)
        ]
        import_ = start_import(guard, files, actor=owner)
        return client.get(reverse("import-reading", args=[import_.pk]))

    return start


def send(page, changes=(), do=""):
    """The form as a browser would send it, with these changes."""
    fields = {field.name: field.value() or "" for field in page.context["form"]}
    shown = unescape(re.search('name="shown" value="(.*?)"', page.text)[1])
    fields |= {"shown": shown, "do": do, **dict(changes)}
    fields |= {"stated": ""} if 'name="stated"' in page.text else {}
    return page.client.post(page.context["here"], fields, follow=True)


def facing(page, *, transposed):
    return page if page.context["form"].layout.transposed == transposed else send(page, do="turn")


def games(page):
    return [
        " ".join([str(game.played_on), *(line.name.split()[0] for line in game.lines)])
        for game in page.context["proposal"].games
    ]


def workbook(**sheets):
    content = BytesIO()
    with Workbook(content) as book:
        for name, text in sheets.items():
            sheet = book.add_worksheet(name)
            for number, line in enumerate(text.splitlines()):
                sheet.write_row(number, 0, line.split(","))
    return content.getvalue()


def test_the_first_games_columns_are_repeated_and_the_rest_is_listed_as_left_out(bring):
    page = send(bring(BLOCKS), POINTING)
    assert games(page) == TWO
    assert "Kasse" in page.context["proposal"].left_out[0]
    assert [page.context["form"][name].value() for name in ("game_first", "game_last")] == [
        "C",
        "D",
    ]
    assert games(send(page)) == TWO
    assert "Import 2 games" in text_of(send(page, do="done"))


def test_a_remembered_layout_reads_a_longer_file_but_no_other_and_can_be_forgotten(bring):
    send(bring(BLOCKS), POINTING)
    assert "Kasse" not in str(ColumnMemory.objects.get().layouts)
    page = bring(NEXT_WEEK)
    assert games(page) == [*TWO, "2026-01-20 Di Ada Cleo"]
    assert (page.context["is_remembered"], FORGET in page.text) == (True, True)
    other = bring(NEXT_WEEK.replace("Geld,Platz", "Platz,Geld"))
    assert (other.context["is_remembered"], FORGET in other.text) == (False, False)

    for forgotten in (send(page, do="forget"), bring(NEXT_WEEK)):
        assert "One question" in text_of(forgotten)
        assert (forgotten.context["is_remembered"], FORGET in forgotten.text) == (False, False)


def test_the_layout_on_the_page_is_the_one_used_whatever_was_saved_meanwhile(bring):
    page = send(bring(BLOCKS), POINTING)
    send(page, {"column-F": "ignore"})
    assert "Import 2 games" in text_of(send(page, do="done"))


def test_a_remembered_layout_is_still_checked(bring):
    send(bring(BLOCKS), POINTING)
    page = bring(NEXT_WEEK.replace("Di Novak", "di@example.com"))
    assert "was read as a player" in page.context["asked"].question.wording


def test_an_unknown_total_after_the_games_is_not_next_weeks_game(bring):
    grid = "Wer,06/01/2026,13/01/2026,Summe\nAda,1,2,1\nBo,2,1,2"
    said = {"first": "2", "row-1": "date", "column-A": "player", "column-B": "place"}
    page = send(bring(grid), said | {"game_first": "B", "game_last": "B"})
    assert len(games(send(page, {"column-D": "ignore"}))) == 2
    longer = "Wer,06/01/2026,13/01/2026,20/01/2026,Summe\nAda,1,2,2,1\nBo,2,1,1,2"
    assert games(bring(longer)) == ["2026-01-06 Ada Bo", "2026-01-13 Bo Ada", "2026-01-20 Bo Ada"]


def test_one_file_of_an_import_speaks_for_those_of_its_shape_alone(bring):
    later = BLOCKS.replace("/01/", "/02/")
    page = bring(BLOCKS, later, "Date,Place,Player\n3/3/2026,1,Ed\n,2,Flo")
    page = send(page.client.get(page.context["links"].reading + "?sheet=1"), POINTING)
    assert games(page) == [
        *TWO,
        *(each.replace("-01-", "-02-") for each in TWO),
        "2026-03-03 Ed Flo",
    ]


def test_using_a_doubtful_reading_as_it_is_accepts_it(bring):
    page = send(bring("Wer;Name;Platz\nx;Bo;2\nx;Ada;1"))
    assert page.context["asked"]
    assert send(page, do="done").templates[0].name == "transfer/preview.html"


def test_a_sheet_can_be_turned(bring):
    page = facing(bring("Wann,Ada,Bo\nx,y,z\n06/01/2026,2,1\n13/01/2026,1,2"), transposed=False)
    page = send(page, do="turn")
    page = send(page, {"game_first": "3", "game_last": "3", "row-2": "ignore", "row-3": "place"})
    assert games(page) == ["2026-01-06 Bo Ada", "2026-01-13 Ada Bo"]


def test_one_division_is_kept_now_and_next_week(bring):
    text = "Date,Place,Player,Liga\n6/1/2026,1,Ada,Rot\n,2,Bo,Rot\n,1,Cy,Blau\n,2,Di,Blau"
    page = send(bring(text), {"column-D": "division"})
    assert page.context["asked"].question.code == "which_division"
    assert games(send(page, {"division": "Blau"})) == ["2026-01-06 Cy Di"]
    assert games(bring(text.replace("6/1", "13/1"))) == ["2026-01-13 Cy Di"]


def test_sheets_are_left_out_and_taken_back_one_by_one(bring):
    one, two = (f"Date,Place,Player\n{day}/1/2026,1,Ada\n,2,Bo" for day in (6, 13))
    page = send(bring(workbook(One=one, Two=two)), do="leave-out")
    assert games(page) == ["2026-01-13 Ada Bo"]
    assert "Left out, as you asked: One" in text_of(page)
    assert len(games(send(page, do="take"))) == 2


def test_two_sheets_of_a_remembered_shape_with_the_same_games_are_a_question(bring):
    send(bring(BLOCKS), POINTING)
    page = bring(workbook(Eins=BLOCKS, Zwei=BLOCKS.replace("Ada Quill", "Ed Stone")))
    assert page.context["asked"].question.code == "which_sheet"


def test_a_second_table_can_be_added(bring):
    page = bring("Tag,Wer,Platz,,Tag,Wer,Platz\n6/1/2026,Ada,1,,13/1/2026,Cy,2\n,Bo,2,,,Di,1")
    page = facing(page, transposed=False)
    blank = {f"column-{letter}": "ignore" for letter in "ABCDEFG"}
    blank |= {"first": "2", "row-1": "heading", "game_first": "", "game_last": ""}
    left = {"column-A": "date", "column-B": "player", "column-C": "place"}
    right = {"column-E": "date", "column-F": "player", "column-G": "place"}
    page = send(send(page, blank | left, do="add"), blank | right)
    assert games(page) == ["2026-01-06 Ada Bo", "2026-01-13 Di Cy"]


def test_a_long_sheet_is_shown_in_part_and_the_rest_is_kept(bring):
    rows = (f"{1 + n // 50}/1/2026,{1 + n % 50},Name{n % 50}" + ",x" * 40 for n in range(1200))
    page = bring("\n".join(["Tag,Platz,Wer", *rows]))
    assert (len(page.context["rows"]), len(page.context["columns"])) == (30, 26)
    said = {"column-A": "date", "column-B": "place", "column-C": "player", "row-1": "heading"}
    page = send(page, said)
    far = page.client.get(page.context["here"] + "&row=40&column=27")
    found = send(far, {"row-51": "ignore"}).context["proposal"].games
    assert [len(game.lines) for game in found] == [49] + [50] * 23


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"first": "B"}, "Give a row's number"),
        ({"last": "2"}, "comes before the start"),
        ({"game_first": "ZZ", "game_last": ""}, "Say what the first game holds"),
        ({f"row-{number}": "ignore" for number in range(1, 8)}, "nothing to read"),
        ({"column-B": "ignore"}, "no column is the player"),
    ],
)
def test_a_layout_that_cannot_be_used_says_why_and_is_not_remembered(bring, changes, message):
    assert message in text_of(send(bring(BLOCKS), POINTING | changes))
    assert not ColumnMemory.objects.exists()


def test_a_title_dates_the_game_unless_it_is_left_out(bring):
    page = bring("Tue 6 Jan 2026\nPlace,Player\n1,Ada\n2,Bo")
    assert games(page) == ["2026-01-06 Ada Bo"]
    page = send(page, {"row-1": "ignore"})
    assert games(page) == ["None Ada Bo"]
    assert games(send(page, {"row-1": "title"})) == ["2026-01-06 Ada Bo"]


def test_a_list_keeps_its_reading_when_only_an_option_changes(bring):
    page = send(bring("Tue 6 Jan 2026\nBo\nAda\nCy"), {"first_out_first": "on"})
    assert games(page) == ["2026-01-06 Cy Ada Bo"]
    assert not ColumnMemory.objects.exists()


def test_a_refused_roster_is_entered_by_saying_which_column_is_the_place(client, season):
    file = SimpleUploadedFile("a.csv", b"MemberNo,FullName\n2,Ada Quill\n1,Bram Oakes\n3,Cy Dunn")
    address = reverse("enter", args=[season.pk]) + "?way=upload"
    preview = client.post(address, {"file": file, "played_on": "2027-01-05"}, follow=True)
    reading = reverse("draft-reading", args=[Draft.objects.get().pk])
    assert reading in preview.text
    assert games(send(client.get(reading), {"column-A": "place"})) == ["2027-01-05 Bram Ada Cy"]


def upload(client, address, content, **fields):
    file = SimpleUploadedFile("a.csv", content.encode())
    preview = client.post(f"{address}?way=upload", {"file": file, **fields}, follow=True)
    reading = reverse("draft-reading", args=[Draft.objects.get().pk])
    assert reading in preview.text
    return client.get(reading)


def codes(page):
    return [each.code for each in page.context["proposal"].errors]


def test_a_correction_is_one_game_of_a_sheet_that_holds_several(client, season, players, owner):
    game = publish_games(season, [entry(players[:3])], actor=owner)[0].game
    text = "Date,Place,Player\n5 Jan 2027,1,Bo\n,2,Ada\n12 Jan 2027,1,Ada\n,2,Bo"
    page = upload(client, reverse("correct", args=[game.pk]), text, version=game.version)
    assert codes(page) == ["several_games"]
    assert games(send(page, {"last": "3"})) == ["2027-01-05 Bo Ada"]


def test_a_move_waits_for_its_table_to_be_pointed_at(client, casa):
    text = "MemberNo,FullName\n2,Ada Quill\n1,Bram Oakes\n3,Cy Dunn"
    fields = {"played_on": "2026-01-08", "move-reason": "poll", "move-announced_on": "2026-01-02"}
    page = upload(client, reverse("enter", args=[casa.pk]), text, **fields)
    [game] = send(page, {"column-A": "place"}).context["proposal"].games
    assert game.moved == Move(MoveReason.POLL, date(2026, 1, 2))


def test_a_flood_of_new_names_can_be_put_right_on_the_sheet(bring, monkeypatch):
    monkeypatch.setattr(reviewing, "MAX_NEW_NAMES", 2)
    rows = ["5 Jan 2026,1,Quill,Ada", ",2,Oakes,Bo", "12 Jan 2026,1,Dunn,Bo", ",2,Marsh,Ada"]
    page = bring("\n".join(["Date,Place,Player,Called", *rows]))
    assert codes(page) == ["too_many_players"]
    pointed = send(page, {"column-C": "ignore", "column-D": "player"})
    assert games(pointed) == ["2026-01-05 Ada Bo", "2026-01-12 Bo Ada"]


def test_columns_remembered_by_their_headings_still_apply_until_forgotten(bring, guard):
    text = "Date,Wer,Tisch,Platz\n6/1/2026,Ada,1,2\n,Bo,2,1"
    keys = [each.key for each in excerpt(text_sheet(text), ReadOptions()).columns]
    ColumnMemory.objects.create(league=guard, meanings={keys[1]: "player", keys[3]: "place"})
    page = bring(text)
    assert games(page) == ["2026-01-06 Bo Ada"]
    send(page, do="forget")
    assert ColumnMemory.objects.get().meanings == {}


def test_the_api_gives_its_guess_and_is_told_a_layout(bring, as_owner):
    bring("Wer;Name;Platz\nx;Bo;2\nx;Ada;1")
    address = f"imports/{Import.objects.get().pk}/"
    layout = as_owner.get(address)["question"]["layout"]
    layout["fields"] = {"B": "player", "C": "place"}
    assert as_owner.post(f"{address}reading/", 200, layouts=[layout])["question"] is None
    assert games(bring("Wer;Name;Platz\nx;Cy;2\nx;Di;1")) == ["None Di Cy"]
    assert as_owner.post(f"{address}reading/", 200, forget=True)["question"]
    assert ColumnMemory.objects.get().layouts == []


def test_a_doubtful_reading_shows_its_games_beside_the_question(bring):
    page = bring("Date,Player,Cashout\n06/01/2026,Bram Oakes,5\n06/01/2026,Ada Quill,30")
    question = page.context["asked"].question
    assert (question.code, question.option) == ("unclear_layout", "as_guessed")
    assert question.wording in text_of(page)
    assert games(page) == ["2026-01-06 Ada Bram"]
