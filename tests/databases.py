"""A pytest plugin that keeps a migrated SQLite database between runs, as migrating is slow."""

import hashlib
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def migrated_copy(pytestconfig):
    """Where it is kept, under a name that changes with any migration. None on PostgreSQL."""
    if os.environ.get("TEST_DATABASE_URL") or not hasattr(pytestconfig, "cache"):
        return None
    apps = ("finals", "leagues", "pubpoker")
    sources = sorted(each for app in apps for each in ROOT.glob(f"{app}/**/migrations/*.py"))
    digest = hashlib.sha256(b"".join(each.read_bytes() for each in [ROOT / "uv.lock", *sources]))
    return pytestconfig.cache.mkdir("databases") / digest.hexdigest()


def database_file():
    return settings.DATABASES["default"]["TEST"]["NAME"]


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings, migrated_copy):
    if migrated_copy and migrated_copy.exists():
        shutil.copy(migrated_copy, database_file())
        return True
    return django_db_keepdb


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, migrated_copy):
    if migrated_copy and not migrated_copy.exists():
        unfinished = migrated_copy.with_suffix(f".{os.getpid()}")
        with closing(sqlite3.connect(database_file())) as database:
            database.execute("VACUUM INTO ?", [str(unfinished)])
        unfinished.replace(migrated_copy)
