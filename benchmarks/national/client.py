"""A browser, or an organiser's program, on one kept-alive connection to loopback."""

import gzip
import json
import re
import time
from http.client import HTTPConnection
from typing import Any

PATIENCE = 300


class Failed(Exception):
    """The server's answer was an error."""


class Client:
    def __init__(self, port: int, **headers: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.headers = {"Accept-Encoding": "gzip", "Content-Type": "application/json", **headers}

    def time(self, path: str, body: object = None, *, patience: float = PATIENCE) -> float:
        """Seconds until the whole answer has arrived, less any for which it was held on request.

        With a body, it is a POST.
        """
        sent = None if body is None else json.dumps(body).encode()
        started = time.perf_counter()
        try:
            self._ask(path, sent, patience)
        except ConnectionError:  # The server closes a connection that has been idle.
            started = time.perf_counter()
            self._ask(path, sent, patience)
        seconds = time.perf_counter() - started
        if self.response.status >= 300:
            raise Failed(f"{self.response.status} from {path}")
        held = re.search(r"held;dur=([\d.]+)", self.response.getheader("Server-Timing", ""))
        return seconds - (float(held[1]) / 1000 if held else 0)

    def time_again(self, path: str) -> float:
        """For a page that this connection's worker has just served."""
        self.time(path)
        return self.time(path)

    @property
    def text(self) -> str:
        zipped = self.response.getheader("Content-Encoding") == "gzip"
        return (gzip.decompress(self._content) if zipped else self._content).decode()

    @property
    def answer(self) -> Any:
        return json.loads(self.text)

    def read(self, path: str) -> Any:
        self.time(path)
        return self.answer

    def _ask(self, path: str, body: bytes | None, patience: float) -> None:
        try:
            self.connection.request("GET" if body is None else "POST", path, body, self.headers)
            self.connection.sock.settimeout(patience)
            self.response = self.connection.getresponse()
            self._content = self.response.read()
        except OSError:
            self.connection.close()
            raise


def warm(port: int, paths: list[str]) -> None:
    """Each new connection goes to some worker, so after a few all the workers have these pages."""
    for _ in range(8):
        client = Client(port)
        for path in paths:
            client.time(path)
