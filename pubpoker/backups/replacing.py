"""Signs that a new backup would be worse than an old one, as when the environment is wrong."""

from collections import deque
from pathlib import Path
from zipfile import ZipFile

import msgspec
from django.conf import settings
from django.core import signing
from django.db import connection

from pubpoker.accounts.models import Session
from pubpoker.accounts.sessions import SessionStore
from pubpoker.audit.models import AuditEntry
from pubpoker.backups.manifest import UNREADABLE, file_of, key_check, read_manifest
from pubpoker.config.folders import sqlite_files
from pubpoker.shared.problems import Problem, Refused

AUDIT_TRAIL = AuditEntry._meta.label_lower


def refuse_to_replace(path: Path) -> None:
    """Raises `Refused` if the file holds anything that a new backup could not."""
    if not path.exists():
        return
    database = connection.settings_dict["NAME"]
    in_use = [settings.DATA_DIR / "secret-key"]
    if connection.vendor == "sqlite":
        in_use += sqlite_files(database)
    if any(each.exists() and each.samefile(path) for each in in_use):
        raise Refused(Problem("in_use", f"{path} is one of the site's own files. Choose another."))
    try:
        with ZipFile(path) as archive:
            manifest = read_manifest(archive)
            last_change = _last_audit_entry(archive, manifest.tables[AUDIT_TRAIL].columns)
    except UNREADABLE:
        return
    if last_change and not AuditEntry.objects.filter(**last_change).exists():
        detail = (
            f"{path} holds changes that the database {database} does not, so it was kept. "
            "Check DATABASE_URL and PUBPOKER_DATA_DIR, or choose another file."
        )
        raise Refused(Problem("not_superseded", detail))
    if manifest.secret_key and manifest.key_check != key_check() and sessions_use_another_key():
        detail = (
            f"{path} holds another secret key than this command was given, so it was kept. "
            "Check SECRET_KEY and PUBPOKER_DATA_DIR, or choose another file."
        )
        raise Refused(Problem("wrong_key", detail))


def sessions_use_another_key() -> bool:
    """The newest session was signed with the key that the site really runs with."""
    if Session._meta.db_table not in connection.introspection.table_names():
        return False  # The database is not migrated yet.
    newest = Session.objects.order_by("expire_date").last()
    try:
        if newest:
            signing.loads(newest.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return True
    return False


def _last_audit_entry(archive: ZipFile, columns: list[str]) -> dict[str, object]:
    """The trail only grows, so another site, or an older copy of this one, lacks this entry."""
    with archive.open(file_of(AUDIT_TRAIL)) as file:
        for line in deque(file, maxlen=1):
            entry = dict(zip(columns, msgspec.json.decode(line), strict=True))
            return {"id": entry["id"], "at": entry["at"]}
    return {}
