"""A throw-away PostgreSQL and Redis on loopback, which can be stopped and started again."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.ports import free_port


def postgres_programs():
    """Debian keeps them off the PATH."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    return next((Path(each).parent for each in found if each), None)


class Postgres:
    def __init__(self, folder):
        self.folder, self.port, self.password = folder, free_port(), secrets.token_hex()
        self.owner = {"user": "postgres"} if os.geteuid() == 0 else {}  # It will not run as root.
        if self.owner:
            shutil.chown(folder, **self.owner)

    def url(self, database):
        return f"postgres://pubpoker:{self.password}@127.0.0.1:{self.port}/{database}"

    def connect(self, database="postgres"):
        return psycopg.connect(self.url(database), autocommit=True)

    def create(self, database):
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {database}")
        return self.url(database)

    def initialise(self):
        (self.folder / "password").write_text(self.password)
        self._run(
            "initdb",
            *("--username=pubpoker", "--pwfile=password", "--auth=scram-sha-256"),
            *("--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"),
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.owner
        )


@contextmanager
def postgres():
    with tempfile.TemporaryDirectory(prefix="pubpoker-postgres-") as folder:
        server = Postgres(Path(folder))
        server.initialise()
        server.start()
        try:
            yield server
        finally:
            server.crash()


@contextmanager
def redis(host, port):
    with host.start("redis-server", "--bind", "127.0.0.1", "--port", str(port)) as server:
        server.wait_for("Ready to accept")
        yield server
