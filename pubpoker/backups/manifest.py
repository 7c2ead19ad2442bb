"""What a backup says of itself. It is a ZIP of this, and a file of JSON lines for each table."""

from collections.abc import Iterator
from datetime import datetime

import msgspec
from django.apps.registry import Apps
from django.db.models import Model
from django.utils.crypto import salted_hmac

FORMAT = "pubpoker-backup"
VERSION = 1
MANIFEST = "manifest.json"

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


class Manifest(Heading):
    made_at: datetime
    migrations: list[tuple[str, str]]
    """The last of each app's, which say what the columns mean."""
    key_check: str
    tables: dict[str, Contents]


def backed_up(apps: Apps) -> Iterator[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return (each for each in models if not each._meta.label_lower.startswith(_LEFT_OUT))


def file_of(label: str) -> str:
    return f"{label}.jsonl"


def key_check() -> str:
    """Tells one SECRET_KEY from another, and gives away neither."""
    return salted_hmac(FORMAT, "").hexdigest()[:8]
