import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from pubpoker.backups.manifest import (
    FORMAT,
    MANIFEST,
    VERSION,
    Contents,
    Manifest,
    backed_up,
    file_of,
    key_check,
)
from pubpoker.bulk import snapshot


def write_backup(path: Path) -> Manifest:
    """Only its owner can read the file, and it appears only once it is whole."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder) / "backup"
        unfinished.touch(0o600)
        with ZipFile(unfinished, "w", ZIP_DEFLATED, compresslevel=1) as archive, snapshot():
            made_at, migrations = timezone.now(), MigrationLoader(connection).graph.leaf_nodes()
            tables = {
                each._meta.label_lower: _write_table(archive, each) for each in backed_up(apps)
            }
            manifest = Manifest(FORMAT, VERSION, made_at, migrations, key_check(), tables)
            archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        unfinished.replace(path)
    return manifest


def _write_table(archive: ZipFile, model: type[Model]) -> Contents:
    contents = Contents([each.attname for each in model._meta.concrete_fields], 0)
    rows = model._base_manager.order_by("pk").values_list(*contents.columns)
    with archive.open(file_of(model._meta.label_lower), "w", force_zip64=True) as file:
        for row in rows.iterator():
            file.write(msgspec.json.encode(row) + b"\n")
            contents.rows += 1
    return contents
