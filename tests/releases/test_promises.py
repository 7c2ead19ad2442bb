import gzip
import json
import sqlite3
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from pubpoker.backups.restoring import decrypted_key, manifest_of
from tests.api import openapi
from tests.backups import contents_of, migrations_of
from tests.releases.freeze import TEST_KEY
from tests.system.processes import Host

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/openapi.json"))
RENAMED = {("leagues.draft", "landed_at"): "result_path"}
for_each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)


def facts(schema):
    """What a program may rely on, and apart from that, what it is made to send."""
    offered, demanded = set(), set()

    def walk(part, where, seen):
        if name := part.get("$ref", "").rpartition("/")[2]:
            if name not in seen:
                walk(schema["components"]["schemas"][name], where, {*seen, name})
            return
        types = part.get("type", [])
        offered.update(
            (*where, "type", each) for each in ([types] if isinstance(types, str) else types)
        )
        offered.update((*where, "value", each) for each in part.get("enum", ()))
        required = {(*where, "has", each) for each in part.get("required", ())}
        (demanded if where[2] == "request" else offered).update(required)
        for name, inner in part.get("properties", {}).items():
            walk(inner, (*where, name), seen)
        alternatives = [each for key in ("oneOf", "anyOf", "allOf") for each in part.get(key, ())]
        for inner in [*alternatives, *filter(None, [part.get("items")])]:
            walk(inner, where, seen)

    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            for each in operation.get("parameters", ()):
                offered.add((path, method, "takes", each["name"]))
                demanded.update(
                    [(path, method, "needs", each["name"])] * each.get("required", False)
                )
            bodies = {"request": operation.get("requestBody", {}), **operation["responses"]}
            for side, body in bodies.items():
                offered.add((path, method, side))
                for media in body.get("content", {}).values():
                    walk(media["schema"], (path, method, side), set())
    return offered, demanded


def breaks(released, now):
    (was_offered, was_demanded), (offered, demanded) = facts(released), facts(now)
    # A new route, or a new optional part of a body, may demand what it likes.
    known = {each[:-2] for each in was_offered if each[-2] == "type"} | {e[:2] for e in was_offered}
    # A route that always creates has no use for the 200 that meant "that was already there".
    always_new = {
        each for each in was_offered if (*each[:2], "201") in offered and each[2] == "200"
    }
    always_new = {each for each in always_new if each[:3] not in offered}
    return (was_offered - offered - always_new) | {
        each for each in demanded - was_demanded if each[:-2] in known
    }


def lost(released, now):
    """The tables in which a row, or a value, is not as it was. They may have gained columns."""

    def is_kept(table, was, row):
        return all(row[RENAMED.get((table, name), name)] == value for name, value in was.items())

    return [
        name
        for name, rows in released.items()
        if len(rows) != len(now[name])
        or any(not is_kept(name, was, row) for was, row in zip(rows, now[name], strict=True))
    ]


def test_there_is_a_release_to_check():
    assert RELEASES


@for_each_release
def test_every_route_and_field_is_still_there(release):
    assert breaks(json.loads((release / "openapi.json").read_text()), openapi()) == set()


def test_a_lost_field_and_a_new_demand_are_both_noticed():
    changed = json.loads(json.dumps(openapi()))
    del changed["components"]["schemas"]["Region"]["properties"]["name"]
    changed["components"]["schemas"]["VenueRequest"]["required"].append("town")
    found = breaks(openapi(), changed)
    assert ("/api/v1/regions/", "post", "201", "name", "type", "string") in found
    assert ("/api/v1/venues/", "post", "request", "has", "town") in found


@for_each_release
def test_its_backup_restores_whole(release, restored, tmp_path):
    """It was made on SQLite, so on PostgreSQL this is also a move from one to the other."""
    for command in (("verify",), ("backup", tmp_path / "now")):
        call_command(*command, stdout=StringIO())
    assert lost(contents_of(release / "backup.zip"), contents_of(tmp_path / "now")) == []


@for_each_release
@pytest.mark.standalone
def test_its_database_opens_whole(release, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "pubpoker.sqlite3")) as database:
        database.executescript(gzip.decompress((release / "database.sql.gz").read_bytes()).decode())
    host, stored = Host(tmp_path), tmp_path / "data" / "pubpoker.sqlite3"
    untouched = stored.read_bytes()
    host.run("pubpoker", "backup", "as-it-was")
    verifying = host.run("pubpoker", "verify", check=False)
    assert verifying.returncode == 0 or "pubpoker migrate" in verifying.stderr
    assert stored.read_bytes() == untouched
    assert contents_of(tmp_path / "as-it-was") == contents_of(release / "backup.zip")
    assert migrations_of(tmp_path / "as-it-was") == migrations_of(release / "backup.zip")

    host.run("pubpoker", "migrate")
    host.run("pubpoker", "backup", "now")
    assert lost(contents_of(release / "backup.zip"), contents_of(tmp_path / "now")) == []


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda each: each.name)
def test_its_passphrase_still_opens_its_backups_key(release):
    """The first release's backups hold no key."""
    passphrase = (release / "passphrase.txt").read_text().strip()
    assert decrypted_key(manifest_of(release / "backup.zip"), passphrase) == TEST_KEY
