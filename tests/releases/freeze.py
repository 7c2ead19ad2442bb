"""Record a release: `.venv/bin/python tests/releases/freeze.py VERSION`."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

TEST_KEY = "signs only the links in tests/releases"


def freeze(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:

        def run(*command):
            environment = {**os.environ, "PUBPOKER_DATA_DIR": data, "DATABASE_URL": ""}
            environment["SECRET_KEY"] = TEST_KEY
            environment["PYTHONPATH"] = str(Path(__file__).parents[2])
            program = Path(sys.executable).with_name("pubpoker")
            return subprocess.check_output([program, *command], env=environment)

        run("demo", "--leagues=5", "--no-serve")
        run("backup", folder / "backup.zip")
        (folder / "passphrase.txt").write_bytes(run("passphrase"))
        schema = json.loads(run("spectacular", "--format=openapi-json"))
        (folder / "openapi.json").write_text(json.dumps(schema, separators=(",", ":")) + "\n")
        dump = "\n".join(sqlite3.connect(Path(data) / "pubpoker.sqlite3").iterdump())
        (folder / "database.sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))
        record = f"record({str(folder / 'addresses.json')!r})"
        run("shell", "--command", f"from tests.releases.addresses import record; {record}")


if __name__ == "__main__":
    freeze(Path(__file__).with_name(sys.argv[1]))
