"""Demo sites of a given size. Each is built once a day, and a run works on a copy."""

import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from tests.system.processes import CHECKOUT, Host
from tests.system.servers import Postgres, postgres_programs

KEPT = CHECKOUT / ".tools" / "benchmark-sites"
SOURCES = ("[flp]*/**/migrations/*.py", "pubpoker/demo/*.py")


def kept_folder() -> Path:
    """The demo plays up to yesterday, so a site lasts a day, or until its source changes."""
    files = sorted(file for pattern in SOURCES for file in CHECKOUT.glob(pattern))
    digest = sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]
    folder = KEPT / f"{datetime.now(UTC):%F}-{digest}"
    if not folder.exists():
        shutil.rmtree(KEPT, ignore_errors=True)
        folder.mkdir(parents=True)
    return folder


def fill_sqlite(host: Host, leagues: int, kept: Path) -> None:
    """In the host's data folder, as on the default install."""
    copy, own = kept / f"{leagues}.sqlite3", host.folder / "data" / "pubpoker.sqlite3"
    if copy.exists():
        own.parent.mkdir()
        shutil.copy(copy, own)
        return
    _build(host, leagues, "SQLite")
    with closing(sqlite3.connect(own)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(own, copy.with_suffix(".part")).rename(copy)


def fill_postgres(host: Host, leagues: int, kept: Path, server: Postgres) -> None:
    name, copy = f"leagues_{leagues}", kept / f"{leagues}.dump"
    url = host.environment["DATABASE_URL"] = server.create(name)
    if copy.exists():
        _run(host, postgres_programs() / "pg_restore", "--jobs=2", f"--dbname={url}", copy)
    else:
        _build(host, leagues, "PostgreSQL")
        part = copy.with_suffix(".unfinished")
        _run(host, postgres_programs() / "pg_dump", "-Fc", "-Z1", f"--file={part}", url)
        part.rename(copy)
    with server.connect(name) as connection:
        connection.execute("VACUUM ANALYZE")  # As autovacuum soon would, mid-measurement.


def _build(host: Host, leagues: int, database: str) -> None:
    started = time.monotonic()
    command = (host.programs / "pubpoker", "demo", f"--leagues={leagues}", "--no-serve")
    _run(host, *command)
    print(f"Built the site of {leagues:,} on {database} in {time.monotonic() - started:.0f} s")


def _run(host: Host, *command: str | Path) -> None:
    """With no time limit, unlike the host's own."""
    subprocess.run(command, env=host.environment, stdout=subprocess.DEVNULL, check=True)  # noqa: S603
