"""Telling a full disk, or a busy database, from a fault in the code."""

import errno
import shutil
import sqlite3
from pathlib import Path

from django.core.cache.backends.locmem import LocMemCache
from django.db import connection

LEAST_FREE = 1024 * 1024
"""In bytes. With less, an ordinary write may not fit."""
DISK_FULL = "The disk is full. Make room on it, then run this again."

_recent = LocMemCache("disk", {"TIMEOUT": 60})
# SQLite reports a quota, or a log that cannot grow, as a failure to write.
_SQLITE_FULL = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
)
_POSTGRESQL_FULL = "53100"
_POSTGRESQL_DEADLOCK = "40P01"


def is_out_of_space(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return error is not None and (
        getattr(error, "sqlite_errorcode", None) in _SQLITE_FULL
        or getattr(error, "sqlstate", None) == _POSTGRESQL_FULL
        or is_out_of_space(error.__cause__ or error.__context__)
    )


def is_busy(error: BaseException | None) -> bool:
    """A write gave up waiting for a lock, and would work if it were sent again."""
    cause = error and error.__cause__
    return (
        getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        or getattr(cause, "sqlstate", None) == _POSTGRESQL_DEADLOCK
    )


def note_full() -> None:
    """A quota, or a database on another machine, shows only when a write fails."""
    _recent.set("full", True)


def is_full() -> bool:
    if _recent.get("full"):
        return True
    if connection.vendor != "sqlite":
        return False
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < LEAST_FREE
