"""A visitor, or an organiser's program, on one kept-alive connection to loopback."""

import gzip
import json
import time
from http.client import HTTPConnection
from typing import Any


class Failed(Exception):
    """The server's answer was an error."""


class Client:
    def __init__(self, port: int, **headers: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=300)
        self.headers = {"Accept-Encoding": "gzip", "Content-Type": "application/json", **headers}

    def time(self, path: str, body: object = None) -> float:
        """Seconds until the whole answer has arrived. With a body, it is a POST."""
        sent = None if body is None else json.dumps(body).encode()
        started = time.perf_counter()
        try:
            self._ask(path, sent)
        except ConnectionError:  # The server closes a connection that has been idle.
            self.connection.close()
            started = time.perf_counter()
            self._ask(path, sent)
        seconds = time.perf_counter() - started
        if self.response.status >= 300:
            raise Failed(f"{self.response.status} from {path}")
        return seconds

    @property
    def answer(self) -> Any:
        zipped = self.response.getheader("Content-Encoding") == "gzip"
        return json.loads(gzip.decompress(self._content) if zipped else self._content)

    def read(self, path: str) -> Any:
        self.time(path)
        return self.answer

    def _ask(self, path: str, body: bytes | None) -> None:
        self.connection.request("GET" if body is None else "POST", path, body, self.headers)
        self.response = self.connection.getresponse()
        self._content = self.response.read()


def warm(port: int, paths: list[str]) -> None:
    """Each new connection goes to some worker, so after a few all the workers have these pages."""
    for _ in range(8):
        client = Client(port)
        for path in paths:
            client.time(path)
