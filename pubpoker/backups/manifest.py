"""What a backup says of itself. It is a ZIP of this, and a file of JSON lines for each table."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.apps.registry import Apps
from django.db.models import Model
from django.utils.crypto import salted_hmac

from pubpoker.shared.problems import Problem, Refused

FORMAT = "pubpoker-backup"
VERSION = 2
MANIFEST = "manifest.json"
SECRET_COLUMNS = {"mfa.authenticator": ["data"]}

TOO_NEW = Problem("too_new", "This backup is from a later version of Pub Poker. Upgrade first.")
UNREADABLE = (
    BadZipFile,
    EOFError,
    KeyError,
    NotImplementedError,
    ValueError,
    msgspec.MsgspecError,
    zlib.error,
)

_LEFT_OUT = (
    "auth.",
    "contenttypes.",
    "audit.heartbeat",
    "idempotency.",
    "sessions.",
    "accounts.session",
)
"""A site fills the first four itself, and a session would let a backup's reader sign in."""


class Heading(msgspec.Struct):
    """All that every version of the format is sure to have."""

    format: str
    version: int


class Contents(msgspec.Struct):
    columns: list[str]
    rows: int
    encrypted: list[str] = []

    def convert_secrets(self, row: Sequence[Any], convert: Callable[[Any], Any]) -> Sequence[Any]:
        if not self.encrypted:
            return row
        cells = zip(self.columns, row, strict=True)
        return [convert(value) if name in self.encrypted else value for name, value in cells]


class Manifest(Heading):
    made_at: datetime
    migrations: list[tuple[str, str]]
    """The last of each app's, which say what the columns mean."""
    key_check: str
    tables: dict[str, Contents]
    secret_key: str = ""
    """Encrypted. Version 1 has none."""

    @property
    def has_secret_rows(self) -> bool:
        return any(each.encrypted and each.rows for each in self.tables.values())


def read_manifest(archive: ZipFile) -> Manifest:
    heading = msgspec.json.decode(archive.read(MANIFEST), type=Heading)
    if heading.format != FORMAT:
        raise ValueError(heading.format)
    if heading.version > VERSION:
        raise Refused(TOO_NEW)
    return msgspec.json.decode(archive.read(MANIFEST), type=Manifest)


def backed_up(apps: Apps) -> Iterator[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return (each for each in models if not each._meta.label_lower.startswith(_LEFT_OUT))


def file_of(label: str) -> str:
    return f"{label}.jsonl"


def key_check() -> str:
    """Tells one SECRET_KEY from another, and gives away neither."""
    return salted_hmac(FORMAT, "").hexdigest()[:8]
