"""Letting a screen wait for a change, with `Prefer: wait=20`, instead of asking again and again.

A view answers `Unchanged` at once. `serve` holds that back, and runs the view again after a change.
Any other server sends it, and the screen then polls.
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

LONGEST_WAIT = 25
"""In seconds. Proxies commonly give up on a silent connection after 30 or 60."""

ReadVersions = Callable[[Collection[str]], Mapping[str, object]]
"""Gives the version of each key that still exists, in a fixed number of queries."""


@dataclass(frozen=True)
class Watch:
    read: ReadVersions
    key: str
    version: object
    """Read before whatever the view showed, so that no change can fall between the two."""

    @classmethod
    def from_now(cls, read: ReadVersions, key: str) -> "Watch":
        return cls(read, key, read([key]).get(key))


class Unchanged(HttpResponse):
    """It holds until the watched version moves, or `until`, when the clock alone changes it."""

    status_code = HTTPStatus.NO_CONTENT.value

    def __init__(self, watch: Watch | None, *, until: datetime | None = None) -> None:
        super().__init__(headers={"Cache-Control": "no-store"})
        self.watch, self.until = watch, until


def seconds_to_wait(request: HttpRequest) -> int:
    asked = re.search(r"\bwait=([0-9]{1,9})\b", request.META.get("HTTP_PREFER", ""))
    return min(int(asked[1]), LONGEST_WAIT) if asked else 0
