"""Real programs, started as someone who hosts the site would start them."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

from django.db import connection

CHECKOUT = Path(__file__).parents[2]
CELERY = ("celery", "-A", "pubpoker.celery")
PATIENCE = 180
"""Seconds, after which something has hung. No test measures speed."""


def wait_until(condition, explain):
    give_up_at = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up_at, explain()
        time.sleep(0.05)


def fetch(port, path, headers=None, *, method="GET", body=None):
    client = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        client.request(method, path, body, headers or {})
        response = client.getresponse()
        response.text = response.read().decode(errors="replace")
        return response
    finally:
        client.close()


def shared_database_url():
    """The running test's own database, for another process to open."""
    if connection.vendor == "sqlite":
        return f"sqlite:///{quote(str(connection.settings_dict['NAME']))}"
    server, _, _ = os.environ["TEST_DATABASE_URL"].rpartition("/")
    return f"{server}/{connection.settings_dict['NAME']}"


class Running:
    def __init__(self, process, log):
        self.process, self._log = process, log

    @property
    def output(self):
        return self._log.read_text()

    def wait_for(self, text):
        wait_until(
            lambda: text in self.output or self.process.poll() is not None, lambda: self.output
        )
        assert text in self.output

    def has_survivors(self):
        listing = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True)
        rows = (line.split() for line in listing.splitlines())
        return any(int(group) == self.process.pid and state[0] != "Z" for group, state in rows)


class Host:
    """An empty folder, and an environment with none of the tests' settings in it."""

    def __init__(self, folder):
        self.folder = folder
        self.programs = Path(sys.executable).parent
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DJANGO_", "DATABASE_URL", "PYTHON"))
        }
        self.environment["PUBPOKER_DATA_DIR"] = str(folder / "data")

    def run(self, *command, check=True, **variables):
        done = subprocess.run(
            command,
            **self._setting(variables),
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    @contextmanager
    def start(self, *command, **variables):
        log = self.folder / f"{len(list(self.folder.glob('*.log')))}.log"
        with log.open("w") as file:
            process = subprocess.Popen(
                command, **self._setting(variables), stdout=file, stderr=file, process_group=0
            )
        try:
            yield Running(process, log)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @contextmanager
    def serve(self, port, *arguments, command="serve", **variables):
        with self.start("pubpoker", command, f"--port={port}", *arguments, **variables) as server:
            server.wait_for("Pub Poker is at")
            yield server

    def _setting(self, variables):
        path = f"{self.programs}{os.pathsep}{self.environment['PATH']}"
        return {"cwd": self.folder, "env": {**self.environment, "PATH": path, **variables}}
