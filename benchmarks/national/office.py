"""Head office's work, which should grow no faster than the number of leagues."""

from collections.abc import Iterator

from benchmarks.national.report import RatioRow, paired
from benchmarks.national.sites import Site, in_turns

TURNS, LONG_TURNS = 9, 3


def against_a_tenth(some: Site, many: Site) -> Iterator[RatioRow]:
    for measure, turns, warm_up in ((_board, TURNS, 1), (_long_jobs, LONG_TURNS, 0)):
        few, lots = in_turns([some, many], measure, turns, warm_up)
        for work in lots:
            yield paired(work, lots[work], few[work], 12)


def _board(site: Site) -> dict[str, float]:
    return {"The board": site.office.time("/office/")}


def _long_jobs(site: Site) -> dict[str, float]:
    """Each runs where it really would, and is rolled back."""
    return {
        "Opening a round": site.visitor.read("/bench/open-a-round/"),
        "Awarding all regionals": site.visitor.read("/bench/award-regionals/"),
        "The sweep, voiding a week at every pub": site.call("sweep"),
    }
