import io
import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from pubpoker.management.commands.score import Command


@pytest.fixture
def score(tmp_path, monkeypatch, capsys):
    """Score files with the given contents, and give the exit status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(*contents, flags=("--json",)):
        names = [f"{number}.csv" for number in range(1, len(contents) + 1)]
        for name, content in zip(names, contents, strict=True):
            (tmp_path / name).write_text(content, encoding="utf-8")
        try:
            call_command(Command(), *names, *flags)
        except CommandError as error:
            out, err = capsys.readouterr()
            return error.returncode, out, f"{err}{error}"
        return 0, *capsys.readouterr()

    return run


def fields(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_json_gives_each_game_and_the_standings(score):
    status, out, err = score("5 Jan 2027\n1. Zed\n2. ?\n3. Cy\n3. Bo")
    assert (status, err) == (0, "")
    card = json.loads(out)
    (game,) = card["games"]
    assert game["played_on"] == "2027-01-05"
    assert fields(game["placings"], "name", "place", "points") == [
        ("Zed", 1, 1660),
        (None, 2, 0),
        ("Bo", 3, 685),
        ("Cy", 3, 685),
    ]
    assert fields(card["standings"], "rank", "name", "points", "played") == [
        (1, "Zed", 1660, 1),
        (2, "Bo", 685, 1),
        (2, "Cy", 685, 1),
    ]


def test_points_in_json_are_not_rounded(score):
    _, out, _ = score("1. Ada\n1. Bo\n1. Cy")
    assert json.loads(out)["standings"][0]["points"] == pytest.approx(3490 / 3, abs=1e-8)


def test_without_json_there_is_a_table_for_each_game_and_for_the_season(score):
    _, out, _ = score("5 Jan 2027\nAda K\nBo", "ada k.\nBo", flags=())
    assert out.startswith("1.csv is a list of names, winner first: 1 game and 2 players, on Tue")
    assert "\n\nTue 5 Jan 2027\nPlace  Player  Points\n    1  Ada K    1,580\n" in out
    assert out.endswith("   1  Ada K    3,160       2\n   2  Bo       2,080       2\n")


def test_a_date_in_one_file_settles_the_order_in_another(score):
    _, out, err = score("02/01/2027\nAda\nBo", "01/19/2027\nBo\nAda")
    assert [game["played_on"] for game in json.loads(out)["games"]] == ["2027-01-19", "2027-02-01"]
    assert err == ""


def test_every_error_in_every_file_is_given_and_nothing_is_scored(score):
    status, out, err = score("1. Ada\n3. Bo", "", "1. Ada\n2. Bo\n3. ADA", flags=["missing.csv"])
    assert (status, out) == (2, "")
    assert "Line 2 of 1.csv: Bo is 3rd, but nobody is 2nd" in err
    assert "2.csv: This is empty" in err
    assert "Line 3 of 3.csv: ADA is listed twice" in err
    assert "(--re-entries)" in err
    assert "missing.csv: No such file" in err


@pytest.mark.parametrize(
    ("flag", "content", "expected"),
    [
        ("--first-out-first", "Bo\nAda", None),
        ("--re-entries", "Ada\nAda\nBo", None),
        ("--re-entries", "Ada\nBo (2nd entry)\nAda (rebuy)\nBo - re-entry", None),
        ("--month-first", "01/02/2027\nAda\nBo", "2027-01-02"),
    ],
)
def test_a_flag_settles_what_the_file_cannot(score, flag, content, expected):
    (game,) = json.loads(score(content, flags=["--json", flag])[1])["games"]
    assert game["played_on"] == expected
    assert [(each["place"], each["name"]) for each in game["placings"]] == [(1, "Ada"), (2, "Bo")]


def test_similar_names_are_a_warning_unless_they_share_a_game(score):
    status, _, err = score("Ada Quill\nBo R\nBo S", "Ada Qiull\nBo R")
    assert status == 0
    (warning,) = err.splitlines()
    assert "Ada Quill and Ada Qiull" in warning


def test_two_games_of_one_file_with_the_same_order_are_two_games(score):
    order = "1. Ada\n2. Bo\n3. Cy\n4. Di\n5. Ed\n"
    _, out, err = score(
        f"8 Jan 2027\nGame 1\n{order}Game 2\n{order}", flags=["--rules", "casa", "--json"]
    )
    assert fields(json.loads(out)["standings"], "played") == [(2,)] * 5
    assert "given twice" not in err


def test_a_game_given_twice_is_a_warning(score):
    assert "given twice" in score("Ada\nBo", "Ada\nBo")[2]


def test_a_dash_is_standard_input(score, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Zoë\nBo".encode())))
    assert json.loads(score(flags=["-", "--json"])[1])["standings"][0]["name"] == "Zoë"


@pytest.mark.parametrize(("content", "status"), [("Zoë\nBo", 0), ("Zoë", 2)])
def test_the_installed_command_needs_no_settings_and_stores_nothing(tmp_path, content, status):
    environment = {**os.environ, "PUBPOKER_DATA_DIR": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    run = subprocess.run(
        [sys.executable, "-c", "from pubpoker.cli import main; main()", "score", "-"],
        input=content.encode(),
        env=environment,
        capture_output=True,
    )
    assert run.returncode == status
    assert b"Traceback" not in run.stderr
    assert list(tmp_path.iterdir()) == []


HOUSE = ["--rules", "house"]
OTHERS = "Out: Di, Ed, Flo"
FIRST = f"29 Jan 2027\nAda 8,000\nBo 5,000\nCy 2,000\n{OTHERS}\nBest hand: Ed 8c 8d 8h 2s 2d"
SECOND = f"29 Jan 2027\nBo 8,000\nAda 5,000\nCy 1,900\n{OTHERS}\nDead chips 100"


def test_a_house_night_in_several_files_is_numbered_ranked_and_paid(score):
    status, out, err = score(FIRST, SECOND, flags=[*HOUSE, "--json"])
    card = json.loads(out)
    assert (status, err) == (0, "")
    assert fields(card["games"], "number", "dead_chips") == [(1, 0), (2, 100)]
    (night,) = card["nights"]
    assert night["pot_pence"] == 6000
    assert fields(night["players"], "rank", "name", "points", "chips", "pence")[:4] == [
        (1, "Ada", 5, 13000, 2500),
        (1, "Bo", 5, 13000, 2500),
        (3, "Cy", 2, 3900, 1000),
        (4, "Ed", 1, 0, 0),
    ]


def test_the_house_tables_show_chips_hands_and_payouts(score):
    _, out, _ = score(FIRST, SECOND, flags=HOUSE)
    assert "  out  Ed           1         8h 8d 8c 2s 2d\n" in out
    assert "Dead chips: 100\n\nThe night of Fri 29 Jan 2027, for a pot of £60\n" in out
    assert "   1  Ada          5  13,000   £25\n" in out


def test_the_books_warnings_stop_nothing_and_its_errors_stop_everything(score):
    status, _, err = score(FIRST.replace("8,000", "7,000"), flags=HOUSE)
    assert status == 0
    assert "Line 2: The chips add up to 14,000" in err

    six_games = [FIRST.replace("2,000", f"2,00{n}") for n in range(6)]
    for contents, complaint in [
        ([FIRST.replace("8d", "8c")], "has 8c twice"),
        (six_games, "Line 2 of 6.csv: A night has at most 5 games"),
        ([f"Game 1\n{FIRST}", f"Game 1\n{SECOND}"], "game 1 of this night is given twice"),
    ]:
        status, out, err = score(*contents, flags=HOUSE)
        assert (status, out) == (2, "")
        assert complaint in err


def test_casa_takes_a_file_as_history_and_says_which_matches_are_unranked(score):
    tuesday = "5 Jan 2027\n1. Ada\n2. Bo (out to Ada)\n3. Cy (out to Bo)\n4. Di (out to Bo)\n5. Ed"
    status, out, err = score(tuesday, "8 Jan 2027\nBo\nAda", flags=["--rules", "casa"])
    assert status == 0
    assert "Nothing says who knocked out Ed" in err
    # 8/31 of 350 for position, 20 each for two bounties, and 10 for joining.
    assert "    2  Bo      140.32  Ada\n" in out
    assert out.count("Unranked.") == 1
    assert "Unranked. It had fewer than 5 players" in out


def test_a_collector_who_was_already_out_is_an_error(score):
    status, _, err = score("1. Ada\n2. Bo (out to Cy)\n3. Cy", flags=["--rules", "casa"])
    assert status == 2
    assert "Line 2: Cy (3rd) was already out" in err


def test_a_scheme_file_scores_knockouts_and_drops_the_worst_games(score, tmp_path):
    scheme = "places = [5, 2.5]\r\nper_knockout = 1\r\nbest = 1\r\n"
    (tmp_path / "ours.toml").write_text(scheme, encoding="utf-8-sig")
    games = ("1. Ada\n2. Bo (out to Ada)", "1. Bo\n2. Ada")
    _, out, _ = score(*games, flags=["--rules", "ours.toml"])
    assert "    2  Ada        2.5  dropped\n" in out
    assert out.endswith("   1  Ada          6       2\n   2  Bo           5       2\n")


def test_rules_that_cannot_be_used_are_named(score, tmp_path):
    (tmp_path / "ours.toml").write_text("places = [5]\nper_ko = 1")
    for rules, complaint in [("ours.toml", "“per_ko”"), ("hose", "takes pub, house, casa or")]:
        status, out, err = score("Ada\nBo", flags=["--rules", rules])
        assert (status, out) == (2, "")
        assert complaint in err
