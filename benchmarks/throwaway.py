"""Importing this points Django at an empty SQLite site, which goes when the process ends."""

import os
import tempfile

import django
from django.core.management import call_command

_folder = tempfile.TemporaryDirectory(prefix="pubpoker-benchmark-")
os.environ.update(
    DJANGO_SETTINGS_MODULE="pubpoker.settings",
    PUBPOKER_DATA_DIR=_folder.name,
    DATABASE_URL="",
    REDIS_URL="",
    EMAIL_URL="",
)
django.setup()
call_command("migrate", verbosity=0)
