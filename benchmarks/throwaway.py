"""Importing this points Django at an empty SQLite site, which goes when the process ends."""

import os
import tempfile

import django

from pubpoker.management.database import migrate

_folder = tempfile.TemporaryDirectory(prefix="pubpoker-benchmark-")
os.environ.update(
    DJANGO_SETTINGS_MODULE="pubpoker.settings",
    PUBPOKER_DATA_DIR=_folder.name,
    DATABASE_URL="",
    REDIS_URL="",
    EMAIL_URL="",
)
django.setup()
migrate()
