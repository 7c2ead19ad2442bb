"""A league night: readers, watching clocks and uploads, all at once."""

import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random
from statistics import quantiles
from typing import Any

from benchmarks.national.client import Client, Failed, warm

SECONDS, READERS, CLOCKS, UPLOADS_A_SECOND = 60, 50, 200, 10
UPLOADERS = 20
PAUSE = 1
"""In seconds, between one reader's pages and, as on the real screen, between a clock's checks."""


def hold_a_night(port: int, today: str) -> None:
    night = Client(port).read(f"/bench/league-night/{SECONDS * UPLOADS_A_SECOND}/{CLOCKS}/")
    pubs, random = night["pubs"], Random(1)

    tables = [f"/seasons/{each['season']}/" for each in pubs[::3]]
    warm(port, tables)

    def reader() -> Callable[[], float]:
        client, own = Client(port), cycle(random.sample(tables, 20))
        return lambda: client.time(next(own))

    def clock(code: str) -> Callable[[], float]:
        client, seen = Client(port), [""]

        def look() -> float:
            seconds = client.time(f"/tv/{code}/state/?seen={seen[0]}")
            if client.response.status == 200:
                seen[0] = client.answer["screen"]["tag"]
            return seconds

        look()  # The screen was on before the minute began.
        return look

    def uploader(own: list[dict[str, Any]]) -> Callable[[], float]:
        def upload() -> float:
            pub = own.pop(0)
            game = {"played_on": today, "placings": [{"player": each} for each in pub["players"]]}
            client = Client(port, Authorization=f"Token {pub['token']}")
            return client.time(f"/api/v1/seasons/{pub['season']}/games/", game)

        return upload

    crowd = [
        *(("Tables", reader(), PAUSE) for _ in range(READERS)),
        *(("Clocks", clock(code), PAUSE) for code in night["clocks"]),
        *(
            ("Uploads", uploader(pubs[n::UPLOADERS]), UPLOADERS / UPLOADS_A_SECOND)
            for n in range(UPLOADERS)
        ),
    ]
    times: defaultdict[str, list[float]] = defaultdict(list)
    errors: list[Exception] = []
    starts_at = time.monotonic() + 1

    def keep_to_time(kind: str, ask: Callable[[], float], pause: float) -> None:
        """Each wait counts from when the request was due, so a slow server cannot thin the load."""
        first = starts_at + random.random() * pause
        for turn in range(int(SECONDS / pause)):
            due = first + turn * pause
            time.sleep(max(due - time.monotonic(), 0))
            try:
                ask()
            except (Failed, OSError) as error:
                errors.append(error)
            times[kind].append(time.monotonic() - due)

    with ThreadPoolExecutor(len(crowd)) as threads:
        list(threads.map(keep_to_time, *zip(*crowd, strict=True)))
    print(f"\nA league night of {SECONDS} s, with {len(errors)} errors", *errors[:3])
    for kind, seconds in times.items():
        cuts = quantiles(seconds, n=20)
        print(
            f"  {kind}: {len(seconds):,} requests, median {cuts[9] * 1000:.0f} ms, "
            f"95th percentile {cuts[18] * 1000:.0f} ms"
        )
