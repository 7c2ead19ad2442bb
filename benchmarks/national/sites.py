"""A running site, with a visitor, head office and an organiser connected to it."""

import json
import subprocess
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from benchmarks.national.client import Client
from tests.ports import free_port
from tests.system.processes import Host

Timings = dict[str, list[float]]


class Site:
    def __init__(self, stack: ExitStack, host: Host, leagues: int, workers: int) -> None:
        self.host, self.leagues, self.port = host, leagues, free_port()
        self.server = stack.enter_context(host.serve(self.port, f"--workers={workers}"))
        self.bench = self.call("set_up")
        self.visitor = Client(self.port)
        self.office = Client(self.port, **self.bench["office"])
        self.signed_in = Client(self.port, **self.bench["organiser"])
        self.program = Client(self.port, Authorization=f"Token {self.bench['token']}")

    def call(self, function: str, *arguments: int) -> Any:
        """One of `preparing`'s, in a process of its own so that no web worker grows for it."""
        code = (
            f"import json; from benchmarks.national.preparing import {function}; "
            f"print(json.dumps({function}(*{arguments}), default=str))"
        )
        done = self.host.run("pubpoker", "shell", "--no-imports", "--command", code)
        return json.loads(done.stdout.splitlines()[-1])

    def megabytes(self) -> float:
        """Of the largest web worker. Granian's workers are `serve`'s children."""
        listing = subprocess.check_output(["ps", "-A", "-o", "ppid=,rss="], text=True)  # noqa: S607
        rows = (map(int, line.split()) for line in listing.splitlines())
        return max(size for parent, size in rows if parent == self.server.process.pid) / 1024


def in_turns(
    sites: Sequence[Site], measure: Callable[[Site], dict[str, float]], turns: int, warm_up: int
) -> list[Timings]:
    """So that whatever else the machine does falls on each site alike."""
    timings: list[Timings] = [defaultdict(list) for _ in sites]
    for turn in range(warm_up + turns):
        for site, own in zip(sites, timings, strict=True):
            for name, seconds in measure(site).items():
                if turn >= warm_up:
                    own[name].append(seconds)
    return timings
