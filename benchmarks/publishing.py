"""The CPU time of publishing through the API, on throw-away SQLite sites.

.venv/bin/python -m benchmarks.publishing [REVISION]

It compares a CASA season's 500th match with its 50th and, given a git revision, the last game of a
pub's season with the same game at that revision.
"""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

PROJECT = Path(__file__).parent.parent
PAIRS = 31
WARM_UP = 2

Turn = Callable[[], float]


@contextmanager
def site_of(source: Path) -> Iterator[Callable[[str], float]]:
    """Gives a function that has that code publish a kind of game, and returns the seconds taken."""
    with subprocess.Popen(  # noqa: S603
        [sys.executable, "-P", PROJECT / "benchmarks" / "publisher.py", str(WARM_UP + PAIRS)],
        env={**os.environ, "PYTHONPATH": str(source)},
        cwd=source,  # Celery puts this folder first on the path.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def publish(kind: str) -> float:
            print(kind, file=process.stdin, flush=True)
            return float(next(process.stdout or iter(())))

        yield publish


@contextmanager
def checked_out(revision: str) -> Iterator[Path]:
    with TemporaryDirectory(prefix="pubpoker-revision-") as folder:
        archive = subprocess.check_output(["git", "archive", revision], cwd=PROJECT)  # noqa: S603, S607
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)  # noqa: S607
        yield Path(folder)


def compare(work: str, measured: Turn, against: Turn, target: float) -> None:
    pairs = [(measured(), against()) for _ in range(WARM_UP + PAIRS)][WARM_UP:]
    low, median, high = statistics.quantiles(one / other for one, other in pairs)
    one, other = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    print(
        f"{work}: {median:.2f} (quartiles {low:.2f} to {high:.2f}, {PAIRS} pairs, "
        f"{one:.0f} ms against {other:.0f}). The target is at most {target}."
    )


def main(revision: str = "") -> None:
    with site_of(PROJECT) as today:
        compare(
            "CASA's 500th match ÷ its 50th",
            partial(today, "casa 500"),
            partial(today, "casa 50"),
            target=2,
        )
        if revision:
            with checked_out(revision) as source, site_of(source) as before:
                compare(
                    f"A pub's last game ÷ the same at {revision}",
                    partial(today, "pub"),
                    partial(before, "pub"),
                    target=0.5,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
