"""Screens that ask as the real ones in `static/js` do, each on a thread of its own."""

import re
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from secrets import token_hex
from threading import Event, Thread
from typing import Any

from benchmarks.national.client import PATIENCE, Client, Failed

CHECK_EVERY = 1
HOLD = "wait=20"
EARLY = 0.998
"""Linux lets a socket's timeout run a thousandth over, which would make a tap late."""


class Scene:
    """The threads of one stretch of time, and what they measured."""

    def __init__(self) -> None:
        self.times: defaultdict[str, list[float]] = defaultdict(list)
        self.errors: list[Exception] = []
        self.over = Event()

    def note(self, kind: str, seconds: float) -> None:
        if not self.over.is_set():
            self.times[kind].append(seconds)

    def repeat(self, step: Callable[[], None], after: float) -> None:
        """At most once a second. A request that is still held at the end is left behind."""

        def run() -> None:
            next_at = time.monotonic() + after
            while not self.over.wait(max(next_at - time.monotonic(), 0)):
                next_at = time.monotonic() + CHECK_EVERY
                self.attempt(step)

        Thread(target=run, daemon=True).start()

    def attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except (Failed, OSError) as error:
            self.errors.append(error)


class BenchGame:
    """The phone that runs it. A tap ends the phone's wait, and is sent at once."""

    def __init__(self, port: int, details: dict[str, Any]) -> None:
        self.port, self.details, self.left = port, details, list(details["players"])
        self.phone = Client(port, **details["browser"], Prefer=HOLD)
        self.seen = self.phone.read(f"{details['phone']}state/")["screen"]["tag"]
        self.tapped: list[float] = []
        self.due: list[float] = []
        """When each knockout to come is tapped."""

    def follow(self, scene: Scene) -> None:
        """A wait, and the tap that ends it. A tap is never put off for the next check."""
        wait = (self.due[0] - time.monotonic()) * EARLY if self.due else PATIENCE
        if wait > 0:
            try:
                self.phone.time(f"{self.details['phone']}state/?seen={self.seen}", patience=wait)
            except TimeoutError:
                pass
            else:
                if self.phone.response.status == 200:
                    self.seen = self.phone.answer["screen"]["tag"]
        while self.due and self.due[0] < time.monotonic() + CHECK_EVERY:
            time.sleep(max(self.due[0] - time.monotonic(), 0))
            self.knock_out(scene, self.due.pop(0))

    def knock_out(self, scene: Scene, due: float) -> None:
        self.tapped.append(due)
        action = {"kind": "knockout", "outs": [{"player": self.left.pop(), "by": self.left[0]}]}
        sent = {"id": token_hex(8), "at": datetime.now(UTC).isoformat(), "action": action}
        self.phone.time(f"{self.details['phone']}actions/", sent)
        scene.note("Knockouts", time.monotonic() - due)
        screen = self.phone.answer["screen"]
        if len(screen["exits"]) != len(self.tapped):
            raise Failed("A knockout did not count.")
        self.seen = screen["tag"]


class TV:
    def __init__(self, game: BenchGame, *, waits: bool = True) -> None:
        self.game, self.path = game, f"{game.details['tv']}state/"
        self.client = Client(game.port, Prefer=HOLD if waits else "")
        screen = self.client.read(self.path)["screen"]
        self.seen, self.shown = screen["tag"], len(screen["exits"])

    def follow(self, scene: Scene) -> None:
        seconds = self.client.time(f"{self.path}?seen={self.seen}")
        if self.client.response.status == 200:
            screen = self.client.answer["screen"]
            scene.note("A TV's new state", seconds)
            for tapped in self.game.tapped[self.shown : len(screen["exits"])]:
                scene.note("reach", time.monotonic() - tapped)
            self.seen, self.shown = screen["tag"], len(screen["exits"])


class PlayersPhone:
    def __init__(self, game: BenchGame) -> None:
        self.path, self.client = game.details["own_page"], Client(game.port, Prefer=HOLD)
        self.client.time(self.path)
        self.seen = self._version()

    def follow(self, scene: Scene) -> None:
        seconds = self.client.time(f"{self.path}?seen={self.seen}")
        if self.client.response.status == 200:
            scene.note("A player's new page", seconds)
            self.seen = self._version()

    def _version(self) -> str:
        return re.findall(r"\?seen=(\w+)", self.client.text)[0]
