"""`make bench`: a national site on the default install, then on PostgreSQL and Redis."""

import signal
import subprocess
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from benchmarks.national import databases, night, office, pages
from benchmarks.national.report import show
from benchmarks.national.sites import Site
from pubpoker.management.arguments import number_up_to
from tests.ports import free_port
from tests.system import servers
from tests.system.processes import CELERY, CHECKOUT, Host

ON_A_SITE = ("pages", "scale", "night", "office")
ON_THEIR_OWN = ("publishing", "formulas")
DATABASES = ("sqlite", "postgres")
WORKERS = 2
"""One for each core."""
FEWEST_FOR_FINALS = 9
MOST_MEGABYTES = 130

Hosts = dict[int, Host]
"""By the number of leagues."""


def parse_options() -> Namespace:
    parser = ArgumentParser(prog="benchmarks.national", description=__doc__)
    parts, usual = (*ON_A_SITE, *ON_THEIR_OWN), "default: %(default)s"
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--database", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--leagues", type=number_up_to(10_000), default=2000, help=usual)
    parser.add_argument(
        "--seconds", type=number_up_to(90), default=30, help=f"the night's length; {usual}"
    )
    parser.add_argument("--against", metavar="REVISION", help="to compare publishing's CPU with")
    return parser.parse_args()


def a_tenth_of(leagues: int) -> int:
    return max(leagues // 10, FEWEST_FOR_FINALS)


def sizes_for(options: Namespace) -> list[int]:
    sizes = {options.leagues}
    if "scale" in options.only:
        sizes |= {1, a_tenth_of(options.leagues)}
    if "office" in options.only:
        sizes.add(a_tenth_of(options.leagues))
    return sorted(sizes, reverse=True)


def fill(stack: ExitStack, options: Namespace) -> dict[str, Hosts]:
    """Two at a time and the largest first. Nothing is measured until all are ready."""
    kept, hosts = databases.kept_folder(), {database: {} for database in options.database}
    postgres = stack.enter_context(servers.postgres()) if "postgres" in hosts else None
    with ThreadPoolExecutor(2) as threads:
        filling = []
        for size in sizes_for(options):
            for database, own in hosts.items():
                host = own[size] = Host(Path(stack.enter_context(tempfile.TemporaryDirectory())))
                host.environment.update(REDIS_URL="", EMAIL_URL="", PUBPOKER_URL="")
                if database == "sqlite":
                    filling.append(threads.submit(databases.fill_sqlite, host, size, kept))
                else:
                    job = threads.submit(databases.fill_postgres, host, size, kept, postgres)
                    filling.append(job)
    for job in filling:
        job.result()
    return hosts


def start(stack: ExitStack, database: str, hosts: Hosts) -> dict[int, Site]:
    for host in hosts.values():
        host.environment.update(
            DJANGO_SETTINGS_MODULE="benchmarks.national.settings", PYTHONPATH=str(CHECKOUT)
        )
    if database == "postgres":
        port, largest = free_port(), hosts[max(hosts)]
        for number, host in enumerate(hosts.values()):
            host.environment["REDIS_URL"] = f"redis://127.0.0.1:{port}/{number}"
        stack.enter_context(servers.redis(largest, port))
        stack.enter_context(largest.start(*CELERY, "worker", "--concurrency=1"))
    return {size: Site(stack, host, size, WORKERS) for size, host in hosts.items()}


def measure(sites: dict[int, Site], options: Namespace) -> None:
    many, tenth = sites[options.leagues], a_tenth_of(options.leagues)
    if "pages" in options.only:
        show("Against the baseline", pages.against_the_baseline(many))
    if "scale" in options.only:
        rows = pages.against_a_smaller_site(sites[1], sites[tenth], many)
        show("Public pages, against a site of fewer leagues", rows)
    if "night" in options.only:
        show("A league night", night.against_an_idle_site(many, options.seconds))
    if "office" in options.only:
        print(
            f"\nBefore head office's work, the largest web worker held {many.megabytes():.0f} MB."
        )
        show(f"Head office, against {tenth} leagues", office.against_a_tenth(sites[tenth], many))
    held = many.megabytes()
    print(
        f"\nAfter the run, the largest web worker holds {held:.0f} MB. "
        f"Under {MOST_MEGABYTES}: {'yes' if held < MOST_MEGABYTES else 'NO'}."
    )


def run_alone(name: str, *arguments: str) -> None:
    print(f"\n## {name.capitalize()}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)  # noqa: S603


def main() -> None:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers stop too.
    if set(options.only) & set(ON_A_SITE):
        with ExitStack() as storage:
            for database, hosts in fill(storage, options).items():
                print(f"\n## {options.leagues:,} leagues on {database}")
                with ExitStack() as serving:
                    measure(start(serving, database, hosts), options)
    if "publishing" in options.only:
        run_alone("publishing", *([options.against] if options.against else []))
    if "formulas" in options.only:
        run_alone("formulas")


if __name__ == "__main__":
    main()
