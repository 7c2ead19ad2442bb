"""`make bench`: sites of 1, 200 and 2,000 leagues on PostgreSQL and Redis, measured in turns."""

import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

from benchmarks.national.client import Client, warm
from benchmarks.national.night import hold_a_night
from tests.ports import free_port
from tests.system import servers
from tests.system.processes import CELERY, CHECKOUT, Host

SIZES = (1, 200, 2000)
WORKERS = 2
TURNS, SLOW_TURNS = 40, 3
CONNECTIONS, BURST = 4, 1.0


class Site:
    def __init__(self, stack: ExitStack, host: Host, database_url: str) -> None:
        self.port = free_port()
        serving = host.serve(self.port, f"--workers={WORKERS}", DATABASE_URL=database_url)
        self.server = stack.enter_context(serving)
        self.visitor = Client(self.port)
        self.bench = self.visitor.read("/bench/set-up/")
        cookies = self.visitor.response.headers.get_all("Set-Cookie") or ()
        self.office = Client(
            self.port, Cookie="; ".join(each.partition(";")[0] for each in cookies)
        )
        self.organiser = Client(self.port, Authorization=f"Token {self.bench['token']}")
        self.times: defaultdict[str, list[float]] = defaultdict(list)

    def after_a_result(self) -> dict[str, float]:
        season, players = self.bench["season"], self.bench["players"]
        game = {
            "played_on": self.bench["today"],
            "placings": [{"player": each} for each in players],
        }
        baseline = f"/bench/baseline/{self.bench['league']}/"
        times = {
            "publish": self.organiser.time(f"/api/v1/seasons/{season}/games/", game),
            "table": self.visitor.time(f"/seasons/{season}/"),
            "national": self.visitor.time("/tables/"),
            "player": self.visitor.time(f"/players/{players[0]}/"),
            "baseline": median(self.visitor.time(baseline) for _ in range(5)),
            "board": self.office.time("/office/"),
            "search": self.visitor.time("/leagues/?q=hop"),
        }
        self.visitor.time(f"/bench/take-back/{self.organiser.answer['id']}/")
        return times

    def head_office_work(self) -> dict[str, float]:
        work = ("opening", "sweeping", "awarding")
        return {each: self.visitor.read(f"/bench/rehearse/{each}/")["seconds"] for each in work}

    def requests_a_second(self, address: str) -> float:
        ends_at = time.monotonic() + BURST

        def ask(_: int) -> int:
            client, leagues, asked = Client(self.port), cycle(self.bench["leagues"]), 0
            while time.monotonic() < ends_at:
                client.time(address.format(next(leagues)))
                asked += 1
            return asked

        with ThreadPoolExecutor(CONNECTIONS) as threads:
            return sum(threads.map(ask, range(CONNECTIONS))) / BURST

    def bursts(self) -> dict[str, float]:
        return {
            "kept": self.requests_a_second("/leagues/{}/"),
            "bare": self.requests_a_second("/bench/baseline/{}/"),
        }

    def megabytes(self) -> float:
        listing = subprocess.check_output(["ps", "-A", "-o", "pgid=,rss="], text=True)  # noqa: S607
        rows = (map(int, line.split()) for line in listing.splitlines())
        return max(size for group, size in rows if group == self.server.process.pid) / 1024


def in_turns(
    sites: list[Site], measure: Callable[[Site], dict[str, float]], turns: int, warm_up: int
) -> None:
    for turn in range(warm_up + turns):
        for site in sites:
            for name, figure in measure(site).items():
                if turn >= warm_up:
                    site.times[name].append(figure)


def rows(
    one: Site, some: Site, many: Site
) -> Iterator[tuple[str, list[float], list[float], float]]:
    """The work, its figures, what they are divided by, and the target."""
    big = many.times
    yield "An unchanged table: requests a second ÷ the baseline's", big["kept"], big["bare"], 0.8
    yield "A table just after a result ÷ the baseline", big["table"], big["baseline"], 6
    for name, work in {
        "table": "That table",
        "player": "A player's page",
        "publish": "Publishing",
    }.items():
        yield f"{work}: 2,000 leagues ÷ one", big[name], one.times[name], 1.3
    yield "The national top 50 ÷ a pub's fresh table", big["national"], big["table"], 2
    office = {
        "board": "The board",
        "search": "Search",
        "opening": "Opening a round",
        "sweeping": "The sweep",
        "awarding": "Awarding all regionals",
    }
    for name, work in office.items():
        yield f"{work}: 2,000 leagues ÷ 200", big[name], some.times[name], 12
    for name in ("board", "search"):
        yield f"{office[name]} ÷ the baseline", big[name], big["baseline"], 100


def report(*sites: Site) -> None:
    print("\n| Work | Median | Quartiles | Target | Met | Medians |", "| --- " * 6 + "|", sep="\n")
    for work, figures, against, target in rows(*sites):
        ratios = [each / other for each, other in zip(figures, against, strict=True)]
        low, middle, high = quantiles(ratios, method="inclusive")
        is_rate = target < 1
        met = middle >= target if is_rate else middle <= target
        scale, unit = (1, "a second") if is_rate else (1000, "ms")
        print(
            f"| {work} | {middle:.2f} | {low:.2f}–{high:.2f} | {'≥' if is_rate else '≤'} {target} "
            f"| {'yes' if met else 'NO'} | {median(figures) * scale:,.1f} and "
            f"{median(against) * scale:,.1f} {unit} |"
        )


def measure(stack: ExitStack, host: Host, databases: list[str]) -> None:
    port = free_port()
    host.environment.update(
        REDIS_URL=f"redis://127.0.0.1:{port}/0",
        DJANGO_SETTINGS_MODULE="benchmarks.national.settings",
        PYTHONPATH=str(CHECKOUT),
    )
    stack.enter_context(servers.redis(host, port))
    stack.enter_context(
        host.start(*CELERY, "worker", "--concurrency=1", DATABASE_URL=databases[-1])
    )
    *_, some, many = sites = [Site(stack, host, each) for each in databases]
    in_turns(sites, Site.after_a_result, TURNS, warm_up=3)
    warm(many.port, [f"/leagues/{each}/" for each in many.bench["leagues"]])
    in_turns([many], Site.bursts, turns=9, warm_up=1)
    serving_pages = many.megabytes()
    in_turns([some, many], Site.head_office_work, SLOW_TURNS, warm_up=0)
    report(*sites)
    hold_a_night(many.port, many.bench["today"])
    print(
        f"\nThe largest web worker held {serving_pages:.0f} MB before head office's work, and "
        f"{many.megabytes():.0f} MB after the whole run. The target is under 150."
    )


def main() -> None:
    with ExitStack() as stack:
        host = Host(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        postgres, databases = stack.enter_context(servers.postgres()), []
        for size in SIZES:
            databases.append(postgres.create(f"leagues_{size}"))
            started = time.monotonic()
            command = [host.programs / "pubpoker", "demo", f"--leagues={size}", "--no-serve"]
            environment = {**host.environment, "DATABASE_URL": databases[-1]}
            subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)  # noqa: S603
            with postgres.connect(f"leagues_{size}") as connection:
                connection.execute("VACUUM ANALYZE")  # As autovacuum soon would, mid-measurement.
                players, placings = (
                    connection.execute(f"SELECT count(*) FROM leagues_{table}").fetchone()[0]  # noqa: S608
                    for table in ("player", "placing")
                )
            seconds = time.monotonic() - started
            print(f"{seconds:.0f} s for {size:,}: {players:,} players, {placings:,} placings")
        measure(stack, host, databases)


if __name__ == "__main__":
    main()
