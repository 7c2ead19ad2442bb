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


def test_json_gives_each_game_and_the_standings(score):
    status, out, err = score("5 Jan 2027\n1. Zed\n2. ?\n3. Cy\n3. Bo")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "games": [
            {
                "played_on": "2027-01-05",
                "placings": [
                    {"name": "Zed", "place": 1, "points": 1660},
                    {"name": None, "place": 2, "points": 0},
                    {"name": "Bo", "place": 3, "points": 685},
                    {"name": "Cy", "place": 3, "points": 685},
                ],
            }
        ],
        "standings": [
            {"rank": 1, "name": "Zed", "points": 1660, "played": 1},
            {"rank": 2, "name": "Bo", "points": 685, "played": 1},
            {"rank": 2, "name": "Cy", "points": 685, "played": 1},
        ],
    }


def test_points_in_json_are_not_rounded(score):
    _, out, _ = score("1. Ada\n1. Bo\n1. Cy")
    assert json.loads(out)["standings"][0]["points"] == pytest.approx(3490 / 3, abs=1e-8)


def test_without_json_there_is_a_table_for_each_game_and_for_the_season(score):
    _, out, _ = score("5 Jan 2027\nAda K\nBo", "ada k.\nBo", flags=())
    assert out.startswith("Tue 5 Jan 2027\nPlace  Player  Points\n    1  Ada K    1,580\n")
    assert out.endswith("   1  Ada K    3,160       2\n   2  Bo       2,080       2\n")


def test_a_date_in_one_file_settles_the_order_in_another(score):
    _, out, err = score("02/01/2027\nAda\nBo", "01/19/2027\nBo\nAda")
    assert [game["played_on"] for game in json.loads(out)["games"]] == ["2027-01-19", "2027-02-01"]
    assert err == ""


def test_every_error_in_every_file_is_given_and_nothing_is_scored(score):
    status, out, err = score("1. Ada\n3. Bo", "", "1. Ada\n2. Bo\n3. ADA", flags=["missing.csv"])
    assert (status, out) == (2, "")
    assert "1.csv: Line 2: Bo is 3rd, but nobody is 2nd" in err
    assert "2.csv: This is empty" in err
    assert "3.csv: Line 3: ADA is listed twice" in err
    assert "(--re-entries)" in err
    assert "missing.csv: No such file" in err


@pytest.mark.parametrize(
    ("flag", "content", "expected"),
    [
        ("--first-out-first", "Bo\nAda", None),
        ("--re-entries", "Ada\nAda\nBo", None),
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
