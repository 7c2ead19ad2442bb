import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.system.processes import fetch, wait_until

pytestmark = pytest.mark.standalone


@pytest.mark.parametrize("command", [("backup", "site.zip"), ("verify",)], ids=" ".join)
def test_the_wrong_environment_makes_no_database_and_changes_no_file(host, command):
    (host.folder / "site.zip").write_text("Last night's")
    with closing(sqlite3.connect(host.folder / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = {each: each.read_bytes() for each in host.folder.iterdir()}
    for url in ("", "sqlite:///other.db"):
        done = host.run("pubpoker", *command, check=False, DATABASE_URL=url)
        assert (done.returncode, "There is no site in" in done.stderr) == (1, True)
    assert {each: each.read_bytes() for each in host.folder.iterdir() if each.is_file()} == before
    assert list(host.folder.glob("data/*.sqlite3*")) == []


@pytest.mark.usefixtures("migrated")
def test_a_daily_backup_opens_a_sent_link_on_another_machine(host, port):
    link = host.run("pubpoker", "invite", "me@example.com").stdout.splitlines()[-1]
    passphrase = host.run("pubpoker", "passphrase").stdout.strip()
    with host.serve(port) as server:
        wait_until(lambda: any(host.folder.glob("data/backups/*.zip")), lambda: server.output)
    [backup] = host.folder.glob("data/backups/*.zip")
    done = host.run("pubpoker", "backup", "data/pubpoker.sqlite3", check=False)
    assert "the site's own files" in done.stderr

    host.environment["PUBPOKER_DATA_DIR"] = str(host.folder / "elsewhere")
    host.run("pubpoker", "restore", backup, PUBPOKER_PASSPHRASE=passphrase)
    assert len(list(host.folder.glob("elsewhere/secret-key.until-*"))) == 1
    with host.serve(port):
        page = fetch(port, urlsplit(link).path)
    assert (page.status, "me@example.com" in page.text) == (200, True)
