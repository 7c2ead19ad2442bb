import re

import pytest

from tests.system.processes import CHECKOUT, fetch

pytestmark = pytest.mark.standalone


def test_the_deployment_checks_are_clean_behind_https(host):
    check = ("pubpoker", "check", "--deploy", "--fail-level", "WARNING")
    done = host.run(*check, PUBPOKER_URL="https://poker.example.org")
    assert "no issues (2 silenced)" in done.stdout


def test_every_variable_that_the_settings_read_is_in_the_hosting_guide():
    settings = (CHECKOUT / "pubpoker/settings.py").read_text()
    read = set(re.findall(r'\benv(?:\.\w+)?\(\s*"(\w+)"', settings))
    guide = (CHECKOUT / "docs/hosting.md").read_text()
    assert "DATABASE_URL" in read
    assert read - set(re.findall(r"^\| `(\w+)` \|", guide, re.MULTILINE)) == set()


def test_the_secret_key_is_made_once_and_only_its_owner_can_read_it(host):
    show = (
        "pubpoker",
        "shell",
        "-v0",
        "-c",
        "import django.conf as c; print(c.settings.SECRET_KEY)",
    )
    first, second = (host.run(*show).stdout.strip() for _ in range(2))
    stored = host.folder / "data/secret-key"
    assert first == second == stored.read_text()
    assert stored.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("variables", "advice"),
    [
        ({"PUBPOKER_URL": "poker.example.org"}, "Write it as https://"),
        ({"PUBPOKER_DATA_DIR": __file__}, "Set PUBPOKER_DATA_DIR"),
        ({"DATABASE_URL": "sqlite:///no/such/folder/site.sqlite3"}, "Cannot open the database"),
        ({"DATABASE_URL": "localhost/pubpoker"}, "DATABASE_URL must begin"),
    ],
)
def test_a_wrong_setting_gets_a_sentence_and_no_traceback(host, variables, advice):
    done = host.run("pubpoker", "sweep", check=False, **variables)
    assert done.returncode == 1
    assert advice in done.stderr
    assert "Traceback" not in done.stderr


def test_a_setting_that_begins_with_a_dollar_is_taken_as_it_is(host):
    show = "from django.conf import settings as s; print(s.SECRET_KEY, s.DEFAULT_FROM_EMAIL)"
    variables = {"SECRET_KEY": "$x9!k", "PUBPOKER_FROM_EMAIL": "$PATH", "PUBPOKER_DATA_DIR": "$5"}
    done = host.run("pubpoker", "shell", "-v0", "-c", show, **variables)
    assert done.stdout.split() == ["$x9!k", "$PATH"]
    assert (host.folder / "$5").is_dir()


def open_to_others(folder):
    return {each.name for each in folder.rglob("*") if each.stat().st_mode & 0o077}


def test_data_is_private_in_a_folder_that_was_already_there(host, port):
    (folder := host.folder / "data").mkdir()
    folder.chmod(0o755)
    with host.serve(port):
        assert fetch(port, "/health/").status == 200
        assert (folder / "pubpoker.sqlite3").exists()
        assert open_to_others(folder) == set()


@pytest.mark.usefixtures("migrated")
def test_data_that_others_could_read_is_made_private_and_their_files_are_left_alone(host):
    folder = host.folder / "data"
    (folder / "notes.txt").touch()
    (folder / "elsewhere.db").write_bytes((folder / "pubpoker.sqlite3").read_bytes())
    for each in folder.iterdir():
        each.chmod(0o644)
    host.run("pubpoker", "check", DATABASE_URL=f"sqlite:///{folder}/elsewhere.db")
    assert open_to_others(folder) == {"notes.txt"}
