"""The busiest pages against the baseline, and every kind of public page against a smaller site."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from secrets import token_hex
from statistics import median

from benchmarks.national.client import Client, Failed
from benchmarks.national.report import RatioRow, paired
from benchmarks.national.sites import Site, in_turns

TURNS, SCALE_TURNS = 30, 9
AGAINST_THE_BASELINE = {
    "A table just after a result": 6,
    "An unchanged table": 3,
    "An unchanged table, signed in": 3,
    "An unchanged table, with a tracking parameter": 3,
    "An unchanged player's page": 3,
    "The unchanged front page": 3,
    "A screen's poll": None,
    "Publishing a pub game": None,
    "The board": 100,
}


def against_the_baseline(site: Site) -> Iterator[RatioRow]:
    [times] = in_turns([site], _round_a_result, TURNS, warm_up=4)
    for work, target in AGAINST_THE_BASELINE.items():
        yield paired(work, times[work], times["baseline"], target)


def _round_a_result(site: Site) -> dict[str, float]:
    bench, visitor = site.bench, site.visitor
    table, baseline = f"/seasons/{bench['season']}/", f"/bench/baseline/{bench['league']}/"
    game = {"played_on": bench["today"], "placings": [{"player": pk} for pk in bench["players"]]}
    times = {
        "Publishing a pub game": site.program.time(f"/api/v1{table}games/", game),
        "A table just after a result": visitor.time(table),
        "An unchanged table": visitor.time(table),
        "An unchanged table, signed in": site.signed_in.time_again(table),
        "An unchanged table, with a tracking parameter": visitor.time(
            f"{table}?fbclid={token_hex()}"
        ),
        "An unchanged player's page": visitor.time_again(f"/players/{bench['players'][0]}/"),
        "The unchanged front page": visitor.time_again("/"),
        "A screen's poll": visitor.time_again(bench["poll"]),
        "baseline": median(visitor.time(baseline) for _ in range(5)),
        "The board": site.office.time("/office/"),
    }
    visitor.time(f"/bench/take-back/{site.program.answer['id']}/")
    return times


def against_a_smaller_site(one: Site, some: Site, many: Site) -> Iterator[RatioRow]:
    """A site of one league has no finals, so their pages are set against the next size."""
    for kind in many.bench["pages"]:
        ways = {site: _way_to(site, kind) for site in (one, some, many)}
        small = one if ways[one] else some
        if not (ways[small] and ways[many]):
            print(f"Not measured, as these sites have none: {kind}")
            continue
        few, lots = in_turns([small, many], partial(_visit, ways), SCALE_TURNS, warm_up=1)
        work = f"`{kind}` against {small.leagues}"
        yield paired(f"{work}, with no kept copy", lots["first"], few["first"], 1.3)
        yield paired(f"{work}, again", lots["next"], few["next"], 1.3)


def _visit(ways: dict[Site, tuple[Client, str]], site: Site) -> dict[str, float]:
    reader, path = ways[site]
    reader.time("/bench/forget-pages/")
    return {"first": reader.time(path), "next": reader.time(path)}


def _way_to(site: Site, kind: str) -> tuple[Client, str] | None:
    """Head office reads a kind that the demo has only in a members' league."""
    for reader, path in product((site.visitor, site.office), site.bench["pages"][kind]):
        try:
            reader.time(path)
        except Failed:
            if reader.response.status >= 500:
                raise
        else:
            return reader, path
    return None
