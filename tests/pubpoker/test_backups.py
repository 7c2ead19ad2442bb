import errno
import json
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from zipfile import ZipFile

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from finals.queries.season_finals import prizes_of
from finals.services.answers import decline_offer
from finals.services.results import enter_title_result
from leagues.models import Game, Region, Venue
from leagues.office.services.places import add_region, set_venue_picture
from pubpoker.audit.models import AuditEntry
from pubpoker.backups import writing
from pubpoker.backups.archive import MANIFEST
from pubpoker.branding.models import Brand
from pubpoker.branding.services import change_brand, set_logo
from pubpoker.pictures.cleaning import clean_picture
from tests.backups import contents_of
from tests.finals.season_finals.club import played_club
from tests.leagues.steps import send
from tests.pictures import picture_file

pytestmark = pytest.mark.django_db(transaction=True)


def run(*command):
    call_command(*map(str, command), stdout=(output := StringIO()))
    return output.getvalue()


@pytest.fixture
def backup(season, players, owner, tmp_path):
    """Of a site with one game, which is then emptied."""
    send(season, players, owner)
    path = tmp_path / "site.zip"
    assert "format version 2" in run("backup", path)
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
    add_region(actor=office, name="South")
    with pytest.raises(CommandError, match="is in use"):
        run("restore", backup)


def test_a_clubs_own_final_comes_back_whole(owner, tmp_path):
    club = played_club(owner)
    club.award()
    decline_offer(club.offer(2), actor=None)
    enter_title_result(club.final, club.ids(3, 0, 1), actor=owner)
    run("backup", path := tmp_path / "site.zip")
    run("flush", "--no-input")
    run("restore", path)
    run("backup", again := tmp_path / "again.zip")
    assert contents_of(again) == contents_of(path)
    assert (club.holders(), prizes_of(club.final)) == ([0, 1, 3], [533, 319, 212])
    run("verify")


def test_a_picture_comes_back_byte_for_byte(league, office, browse, tmp_path):
    picture = clean_picture(picture_file())
    address = set_venue_picture(league.venue, actor=office, picture=picture).picture_path
    run("backup", path := tmp_path / "site.zip")
    run("flush", "--no-input")
    run("restore", path)
    assert Venue.objects.get().picture_path == address
    assert browse().get(address).content == picture


def test_the_company_keeps_its_name_and_look(office, tmp_path):
    change_brand(actor=office, name="Northern Poker", colour="#a3162a", contact="jo@example.org")
    logo = set_logo(actor=office, picture=clean_picture(picture_file())).logo
    before = Brand.objects.values().get()
    run("backup", path := tmp_path / "site.zip")
    run("flush", "--no-input")
    run("restore", path)
    assert Brand.objects.values().get() == before
    assert bytes(Brand.current().logo.content) == logo.content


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
        lambda f: with_manifest(f, version=3),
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

    def interrupted(archive, model, cipher):
        if model._meta.label == Game._meta.label:
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(publish).result()
        return write_table(archive, model, cipher)

    monkeypatch.setattr(writing, "_write_table", interrupted)
    run("backup", path := tmp_path / "site.zip")
    assert (Game.objects.count(), contents_of(path)["leagues.game"]) == (1, [])


TOTP_KEY = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


@pytest.fixture
def moved(office, region, tmp_path, settings):
    """A backup with two-factor keys, its passphrase and the keys, on a site with another key."""
    TOTP.activate(office, TOTP_KEY)
    RecoveryCodes.activate(office)
    keys, passphrase = dict(Authenticator.objects.values_list("type", "data")), run("passphrase")
    path = tmp_path / "site.zip"
    assert passphrase.strip() not in run("backup", path)
    run("flush", "--no-input")
    settings.SECRET_KEY, settings.DATA_DIR = "another", tmp_path
    return path, passphrase, keys


def test_two_factor_keys_are_encrypted_and_the_passphrase_brings_them_back(moved, monkeypatch):
    path, passphrase, keys = moved
    with pytest.raises(CommandError, match="needs its passphrase"):
        run("restore", path)
    monkeypatch.setenv("PUBPOKER_PASSPHRASE", "not-this-one")
    with pytest.raises(CommandError, match="not this backup's passphrase"):
        run("restore", path)
    assert not Region.objects.exists()

    monkeypatch.setenv("PUBPOKER_PASSPHRASE", passphrase.upper().replace("-", " "))
    monkeypatch.setenv("SECRET_KEY", "another")
    assert "SECRET_KEY is set to another key" in run("restore", path)
    assert dict(Authenticator.objects.values_list("type", "data")) == keys
    with ZipFile(path) as archive:
        text = b"".join(map(archive.read, archive.namelist())).decode()
    secrets = [TOTP_KEY, keys["recovery_codes"]["seed"], path.with_name("secret-key").read_text()]
    assert [each for each in secrets if each in text] == []


def test_a_person_is_asked_for_the_passphrase(moved, monkeypatch):
    path, passphrase, keys = moved
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("pubpoker.management.commands.restore.getpass", lambda _: passphrase)
    run("restore", path)
    assert Authenticator.objects.count() == len(keys)


def test_a_lost_passphrase_costs_only_the_secrets(moved):
    assert "now off for everyone" in run("restore", moved[0], "--lost-passphrase")
    assert (Region.objects.count(), Authenticator.objects.count()) == (1, 0)


def test_with_no_two_factor_keys_a_script_needs_no_passphrase(backup, settings):
    settings.SECRET_KEY = "another"
    assert "links that were sent out will not open" in run("restore", backup)
    assert Game.objects.count() == 1


def assert_is_kept(path, words):
    before = path.read_bytes()
    with pytest.raises(CommandError, match=words):
        run("backup", path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_backup_is_replaced_by_a_later_one_but_not_an_older_or_empty_one(office, tmp_path):
    (path := tmp_path / "site.zip").touch()
    for name in ("South", "West"):
        add_region(actor=office, name=name)
        run("backup", path)
    assert len(contents_of(path)["leagues.region"]) == 2
    AuditEntry.objects.latest("pk").delete()
    assert_is_kept(path, "holds changes that the database")
    run("flush", "--no-input")
    assert_is_kept(path, "holds changes that the database")


def test_a_backup_is_not_replaced_by_one_with_the_wrong_key(office, client, tmp_path, settings):
    client.force_login(office)
    (folder := tmp_path / "kept").mkdir()
    run("backup", path := folder / "site.zip")
    settings.SECRET_KEY = "another"
    assert_is_kept(path, "another secret key")
    call_command("backup", tmp_path / "new.zip", stdout=StringIO(), stderr=(errors := StringIO()))
    assert "seems to run with another secret key" in errors.getvalue()
    type(client)().force_login(office)  # Now the site itself has changed its key.
    run("backup", path)


def test_a_failure_or_a_later_database_leaves_the_old_backup(region, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    run("backup", path := tmp_path / "site.zip")
    (recorder := MigrationRecorder(connection)).record_applied("leagues", "9999")
    try:
        assert_is_kept(path, "later version")
    finally:
        recorder.record_unapplied("leagues", "9999")
    monkeypatch.setattr("os.fsync", full)
    assert_is_kept(path, "No space left")
