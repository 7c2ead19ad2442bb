"""A league night: readers, screens, uploads and knockouts at once, against each on an idle site."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from random import Random
from statistics import median
from typing import Any

from benchmarks.national.client import Client, warm
from benchmarks.national.report import RatioRow, milliseconds, paired, percentile_95
from benchmarks.national.screens import CHECK_EVERY, TV, BenchGame, PlayersPhone, Scene
from benchmarks.national.sites import Site

READERS, UPLOADS_A_SECOND, KNOCKOUTS_A_SECOND = 50, 10, 10
GAMES = 80
"""Each has a TV and its organiser's phone, and half have a player's phone: 200 screens."""
IDLE_TURNS, POLLED_TURNS, POLLING_TVS = 9, 4, 10
TABLES_EACH = 20
UNCHANGED, FRESH = "Unchanged tables", "Tables after a result"
KINDS = (UNCHANGED, FRESH, "Uploads", "Knockouts", "A TV's new state", "A player's new page")
SETTLING = 3
"""In seconds, for the screens to begin waiting, and afterwards for the last knockout to arrive."""

Timetable = list[tuple[float, Callable[[float], None]]]


class BenchNight:
    def __init__(self, site: Site, seconds: int) -> None:
        self.port, self.today, self.seconds = site.port, site.bench["today"], seconds
        cast = site.call("league_night", seconds * UPLOADS_A_SECOND + IDLE_TURNS, GAMES + 1)
        if min(len(cast["pubs"]), len(cast["games"])) < 2:
            raise SystemExit("Too few pubs owe a game for a night. Give more --leagues.")
        self.idle_game, *self.games = (BenchGame(self.port, each) for each in cast["games"])
        turns = min(IDLE_TURNS, len(cast["pubs"]) // 2)
        self.idle_pubs, self.pubs = cast["pubs"][:turns], cast["pubs"][turns:]
        self.share = len(self.pubs) / (seconds * UPLOADS_A_SECOND)
        self.uploaded: set[str] = set()
        self.random = Random(1)

    def idle(self) -> Scene:
        """One thing at a time."""
        scene, game, reader = Scene(), self.idle_game, Client(self.port)
        for screen in (TV(game), PlayersPhone(game)):
            scene.repeat(partial(screen.follow, scene), after=0)
        for pub in self.idle_pubs:
            self._upload(scene, pub, time.monotonic())
            scene.note(FRESH, reader.time(_table_of(pub)))
            time.sleep(0.1)  # As on the night, a request finds the server at rest.
            scene.note(UNCHANGED, reader.time(_table_of(pub)))
            game.knock_out(scene, time.monotonic())
            time.sleep(CHECK_EVERY + self.random.random() / 5)
        scene.over.set()
        return scene

    def idle_and_polling(self) -> Scene:
        """TVs that each ask once a second, at moments spread evenly over it."""
        scene, game = Scene(), self.idle_game
        for number, tv in enumerate([TV(game, waits=False) for _ in range(POLLING_TVS)]):
            scene.repeat(partial(tv.follow, scene), after=number / POLLING_TVS)
        for _ in range(POLLED_TURNS):
            game.knock_out(scene, time.monotonic())
            time.sleep(CHECK_EVERY + 0.2 + self.random.random() / POLLING_TVS)
        scene.over.set()
        return scene

    def busy(self) -> Scene:
        """Each wait counts from when the request was due, so a slow server cannot thin the load."""
        scene, tables = Scene(), [_table_of(each) for each in self.pubs[::3]]
        warm(self.port, tables)
        players = [PlayersPhone(each) for each in self.games if each.details["own_page"]]
        screens = [*self.games, *map(TV, self.games), *players]
        starts_at = time.monotonic() + SETTLING
        for game, due in zip(cycle(self.games), self._moments(starts_at, KNOCKOUTS_A_SECOND)):
            game.due.append(due)
        for screen in screens:
            scene.repeat(partial(screen.follow, scene), after=self.random.random())
        readers = max(round(READERS * self.share), 1)
        timetables = [self._reader(scene, tables, starts_at) for _ in range(readers)]
        for pub, due in zip(self.pubs, self._moments(starts_at, UPLOADS_A_SECOND), strict=True):
            timetables.append([(due, partial(self._upload, scene, pub))])
        print(f"\n{self.share:.0%} of a night: {readers} readers and {len(screens)} screens")
        with ThreadPoolExecutor(len(timetables)) as threads:
            list(threads.map(partial(_keep_to, scene), timetables))
        self._let_finish(scene)
        return scene

    def _let_finish(self, scene: Scene) -> None:
        give_up_at = time.monotonic() + self.seconds + SETTLING
        while len(scene.times["reach"]) < len(self.pubs) * KNOCKOUTS_A_SECOND / UPLOADS_A_SECOND:
            if time.monotonic() > give_up_at:
                scene.errors.append(TimeoutError("A knockout never reached its TV."))
                break
            time.sleep(0.1)
        scene.over.set()

    def _moments(self, starts_at: float, a_second: int) -> list[float]:
        count = round(self.seconds * a_second * self.share)
        return sorted(starts_at + self.random.random() * self.seconds for _ in range(count))

    def _reader(self, scene: Scene, tables: list[str], starts_at: float) -> Timetable:
        """A page a second."""
        client, seen = Client(self.port), set()

        def read(table: str, due: float) -> None:
            is_news = table in self.uploaded and table not in seen
            client.time(table)
            scene.note(FRESH if is_news else UNCHANGED, time.monotonic() - due)
            if is_news:
                seen.add(table)

        own = cycle(self.random.sample(tables, min(TABLES_EACH, len(tables))))
        first = starts_at + self.random.random()
        return [(first + second, partial(read, next(own))) for second in range(self.seconds)]

    def _upload(self, scene: Scene, pub: dict[str, Any], due: float) -> None:
        game = {"played_on": self.today, "placings": [{"player": pk} for pk in pub["players"]]}
        client = Client(self.port, Authorization=f"Token {pub['token']}")
        client.time(f"/api/v1/seasons/{pub['season']}/games/", game)
        scene.note("Uploads", time.monotonic() - due)
        self.uploaded.add(_table_of(pub))


def against_an_idle_site(site: Site, seconds: int) -> Iterator[RatioRow]:
    night = BenchNight(site, seconds)
    scenes = idle, polling, busy = night.idle(), night.idle_and_polling(), night.busy()
    if errors := [error for scene in scenes for error in scene.errors]:
        print(f"{len(errors)} requests FAILED, among them:", *errors[:3])
    for kind in KINDS:
        if times := busy.times[kind]:
            worst, usual = percentile_95(times), median(idle.times[kind])
            detail = (
                f"{milliseconds(worst)} and {milliseconds(usual)}; "
                f"{len(times):,} requests, median {milliseconds(median(times))}"
            )
            yield RatioRow(f"{kind}: 95th percentile ÷ the idle median", worst / usual, 5, detail)
    for name, figure in {"median": median, "95th percentile": percentile_95}.items():
        work = f"A knockout reaching its TV ÷ polling an idle site: {name}"
        yield paired(work, [figure(busy.times["reach"])], [figure(polling.times["reach"])], 1)


def _keep_to(scene: Scene, timetable: Timetable) -> None:
    for due, ask in timetable:
        time.sleep(max(due - time.monotonic(), 0))
        scene.attempt(partial(ask, due))


def _table_of(pub: dict[str, Any]) -> str:
    return f"/seasons/{pub['season']}/"
