"""Copying the database as it stands, whichever release last migrated it."""

import os
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from pubpoker.backups.encryption import Cipher, site_passphrase
from pubpoker.backups.manifest import (
    FORMAT,
    MANIFEST,
    SECRET_COLUMNS,
    VERSION,
    Contents,
    Manifest,
    backed_up,
    file_of,
    key_check,
)
from pubpoker.backups.replacing import refuse_to_replace
from pubpoker.shared.bulk import snapshot
from pubpoker.shared.problems import Problem, Refused

UNFINISHED = ".unfinished-"


def write_backup(path: Path) -> Manifest:
    """Only its owner can read the file, and it appears only once it is whole and on the disk."""
    refuse_to_replace(path)
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=path.parent) as folder:
        unfinished = Path(folder) / "backup"
        unfinished.touch(0o600)
        with unfinished.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, snapshot():
                manifest = _write_site(archive)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    return manifest


def _write_site(archive: ZipFile) -> Manifest:
    made_at, loader = timezone.now(), MigrationLoader(connection)
    migrations, cipher = _last_applied(loader), Cipher(site_passphrase())
    tables = {
        model._meta.label_lower: _write_table(archive, model, cipher)
        for model in backed_up(loader.project_state(migrations).apps)
    }
    secret_key = cipher.encrypt(settings.SECRET_KEY)
    manifest = Manifest(FORMAT, VERSION, made_at, migrations, key_check(), tables, secret_key)
    archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def _last_applied(loader: MigrationLoader) -> list[tuple[str, str]]:
    applied = {each for each in loader.applied_migrations if each[0] in loader.migrated_apps}
    if not applied <= loader.disk_migrations.keys():
        detail = "This database is from a later version of Pub Poker. Back it up with that one."
        raise Refused(Problem("too_new", detail))
    followed = {
        parent.key
        for each in applied & loader.graph.nodes.keys()
        for parent in loader.graph.node_map[each].parents
        if parent.key[0] == each[0]
    }
    return sorted(applied & loader.graph.nodes.keys() - followed)


def _write_table(archive: ZipFile, model: type[Model], cipher: Cipher) -> Contents:
    label = model._meta.label_lower
    columns = [each.attname for each in model._meta.concrete_fields]
    contents = Contents(columns, 0, SECRET_COLUMNS.get(label, []))
    rows = model._base_manager.order_by("pk").values_list(*columns)
    with archive.open(file_of(label), "w", force_zip64=True) as file:
        for row in rows.iterator():
            file.write(msgspec.json.encode(contents.convert_secrets(row, cipher.encrypt)) + b"\n")
            contents.rows += 1
    return contents
