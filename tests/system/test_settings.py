import re

import pytest

from tests.system.processes import CHECKOUT

pytestmark = pytest.mark.standalone


def test_the_deployment_checks_are_clean_behind_https(host):
    check = ("pubpoker", "check", "--deploy", "--fail-level", "WARNING")
    done = host.run(*check, PUBPOKER_URL="https://poker.example.org")
    assert "no issues (0 silenced)" in done.stdout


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
