import json
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from leagues.models import Game, Region
from leagues.services import setup
from pubpoker.backups import writing
from pubpoker.backups.manifest import MANIFEST
from tests.backups import contents_of
from tests.leagues.steps import send

pytestmark = pytest.mark.django_db(transaction=True)


def run(*command):
    call_command(*map(str, command), stdout=(output := StringIO()))
    return output.getvalue()


@pytest.fixture
def backup(season, players, owner, tmp_path):
    """Of a site with one game, which is then emptied."""
    send(season, players, owner)
    path = tmp_path / "site.zip"
    assert "format version 1" in run("backup", path)
    run("flush", "--no-input")
    return path


def rewritten(backup, name, change):
    with ZipFile(backup) as archive:
        files = {each: archive.read(each) for each in archive.namelist()}
    with ZipFile(backup, "w") as archive:
        for each, content in (files | {name: change(files[name])}).items():
            archive.writestr(each, content)


def with_manifest(backup, **changes):
    rewritten(backup, MANIFEST, lambda text: json.dumps(json.loads(text) | changes))


def test_a_restored_site_is_the_same_and_can_be_added_to(backup, tmp_path, office):
    assert backup.stat().st_mode & 0o077 == 0
    assert "another secret key" not in run("restore", backup)
    run("backup", again := tmp_path / "again.zip")
    assert contents_of(again) == contents_of(backup)
    setup.add_region(actor=office, name="South")
    with pytest.raises(CommandError, match="is in use"):
        run("restore", backup)


DAMAGE = {
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-200]),
    "a flipped byte": lambda file: file.write_bytes(
        (data := file.read_bytes())[: (at := data.index(b"leagues.standing") + 60)]
        + bytes([data[at] ^ 1])
        + data[at + 1 :]
    ),
    "a lost row": lambda file: rewritten(
        file, "leagues.standing.jsonl", lambda t: t.partition(b"\n")[2]
    ),
    "a broken link": lambda file: rewritten(
        file, "leagues.region.jsonl", lambda t: b'["x","North"]\n'
    ),
}


def test_a_damaged_or_later_file_restores_nothing(backup):
    whole = backup.read_bytes()
    later = [
        lambda f: with_manifest(f, version=2),
        lambda f: with_manifest(f, migrations=[["leagues", "9999"]]),
    ]
    for words, harms in {"damaged": DAMAGE.values(), "later version": later}.items():
        for harm in harms:
            backup.write_bytes(whole)
            harm(backup)
            with pytest.raises(CommandError, match=words):
                run("restore", backup)
            assert not Region.objects.exists()


def test_a_backup_is_of_one_instant_and_holds_up_no_writer(
    season, players, owner, tmp_path, monkeypatch
):
    write_table = writing._write_table

    def publish():
        send(season, players, owner)
        connection.close()

    def interrupted(archive, model):
        if model is Game:
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(publish).result()
        return write_table(archive, model)

    monkeypatch.setattr(writing, "_write_table", interrupted)
    run("backup", path := tmp_path / "site.zip")
    assert (Game.objects.count(), contents_of(path)["leagues.game"]) == (1, [])
