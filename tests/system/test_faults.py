"""Real processes under load, with one thing after another going wrong.

FAULT_ROUNDS repeats the whole series. Nothing here is timed: each step waits for its outcome.
"""

import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from http.client import HTTPConnection, HTTPException
from itertools import count, cycle
from threading import Event

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from leagues.rules.weeks import monday_of
from leagues.transfer.services.running import STEP
from tests.leagues.transfer.files import rows, weekly
from tests.ports import free_port
from tests.system import servers
from tests.system.processes import CELERY, CHECKOUT, PATIENCE, fetch, wait_until

pytestmark = [pytest.mark.postgres, pytest.mark.redis]

ROUNDS = int(os.environ.get("FAULT_ROUNDS", "1"))
HISTORY = {"codes": ["history"], "reason": "From the old spreadsheet"}


class MailServer:
    def __init__(self):
        self.refusing, self.refused, self.taken = False, 0, []

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refusing:
            self.refused += 1
            return "451 Try later"
        self.taken.append(envelope.content.decode())
        return "250 OK"


class Site:
    """Two web servers, two workers and two beats."""

    def __init__(self, stack, host):
        self.stack, self.host, self.running = stack, host, {}
        self.postgres, self.mail = stack.enter_context(servers.postgres()), MailServer()
        self.ports = {name: free_port() for name in ("web0", "web1", "redis", "smtp")}
        smtp = Controller(self.mail, "127.0.0.1", self.ports["smtp"])
        smtp.start()
        stack.callback(smtp.stop)
        host.environment.update(
            DATABASE_URL=self.postgres.create("site"),
            REDIS_URL=f"redis://127.0.0.1:{self.ports['redis']}/0",
            EMAIL_URL=f"smtp://127.0.0.1:{self.ports['smtp']}",
            DJANGO_SETTINGS_MODULE="tests.system.hurried_settings",
            PYTHONPATH=str(CHECKOUT),
        )
        self.token = host.run("pubpoker", "token", "office@example.com", "--admin").stdout.split()[
            -1
        ]
        for name in ("redis", "web0", "web1", "worker0", "worker1", "beat0", "beat1"):
            self.start(name)

    def start(self, name):
        port = self.ports.get(name)
        command = {
            "redis": ("redis-server", "--bind", "127.0.0.1", "--port", str(port)),
            "web": ("pubpoker", "serve", f"--port={port}"),
            "worker": (
                *CELERY,
                "worker",
                "--concurrency=1",
                f"--hostname={name}",
                "--without-mingle",
            ),
            "beat": (*CELERY, "beat", f"--schedule={name}"),
        }[name.rstrip("01")]
        self.running[name] = self.stack.enter_context(self.host.start(*command, PGAPPNAME=name))

    def kill(self, name):
        os.killpg(self.running[name].process.pid, signal.SIGKILL)

    def sql(self, query, *values):
        with self.postgres.connect("site") as connection:
            cursor = connection.execute(query, values or None)
            return [row[0] for row in cursor] if cursor.description else None

    def wait_for(self, condition):
        wait_until(
            condition, lambda: {name: each.output[-3000:] for name, each in self.running.items()}
        )

    def post(self, path, **body):
        """As a patient client would: try each server in turn until one gives an answer."""
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        give_up_at = time.monotonic() + PATIENCE
        for name in cycle(("web0", "web1")):
            client = HTTPConnection("127.0.0.1", self.ports[name], timeout=PATIENCE)
            with suppress(OSError, HTTPException):
                client.request("POST", f"/api/v1/{path}", json.dumps(body, default=str), headers)
                if (response := client.getresponse()).status < 500:
                    return json.load(response)
            assert time.monotonic() < give_up_at
            time.sleep(0.1)
        return None

    def league(self, rules, players=0, **more):
        league = self.post("leagues/", name="The Crown", rules=rules, visibility="public", **more)[
            "id"
        ]
        added = (
            self.post(f"leagues/{league}/players/", name=f"Player {n}", adult=True)
            for n in range(players)
        )
        return league, [{"player": each["id"]} for each in added]

    @contextmanager
    def killing_whoever_writes_to(self, table, kind):
        """The table is locked, so the victim is caught with the first half of its work done."""
        blocked = """
            SELECT application_name FROM pg_stat_activity JOIN pg_locks USING (pid)
            WHERE NOT granted AND relation = %s::regclass AND backend_xid IS NOT NULL
            AND application_name LIKE %s
        """
        with self.postgres.connect("site") as connection, connection.transaction():
            connection.execute(f"LOCK TABLE {table} IN EXCLUSIVE MODE")
            yield
            self.wait_for(lambda: self.sql(blocked, table, f"{kind}_"))
            victim = self.sql(blocked, table, f"{kind}_")[0]
            self.kill(victim)
        self.start(victim)


class Load:
    """Uploads that never stop, with a note of each that was acknowledged."""

    def __init__(self, site, today):
        self.site, self.acknowledged, self.over = site, [], Event()
        league, self.placings = site.league("custom", 6, parameters={"places": [5, 3]})
        self.first_day = today - timedelta(days=1000)
        self.season = site.post("seasons/", league=league, starts_on=self.first_day, ends_on=today)[
            "id"
        ]

    def run(self, parity):
        for day in count(parity, 2):
            if self.over.wait(0.5):
                return
            played_on = self.first_day + timedelta(days=day)
            game = self.site.post(
                f"seasons/{self.season}/games/", played_on=played_on, placings=self.placings
            )
            self.acknowledged.append(game["id"])

    def goes_on(self):
        wanted = len(self.acknowledged) + 2
        self.site.wait_for(lambda: len(self.acknowledged) >= wanted)
        table = f"/seasons/{self.season}/"
        self.site.wait_for(lambda: _status(self.site.ports["web1"], table) == 200)


class Pub:
    """Its weeks fall due one at a time, when the test says so."""

    def __init__(self, site, today, region):
        self.site, self.today = site, today
        venue = site.post("venues/", name="The Crown", region=region)["id"]
        league, self.placings = site.league("pub", 3, venue=venue)
        site.post(f"leagues/{league}/organisers/", email="owner@example.com")
        self.season = site.post("seasons/", league=league, starts_on=monday_of(today))["id"]

    def miss(self, week):
        passed = "opens_at = now() - interval '1 day', deadline = now()"
        self.site.sql(
            f"UPDATE leagues_week SET {passed} WHERE season_id = %s AND number = %s",
            self.season,
            week,
        )

    def is_told_of(self, week):
        (pk,) = self.site.sql(
            "SELECT id FROM leagues_week WHERE season_id = %s AND number = %s", self.season, week
        )
        # A retry would otherwise wait for minutes.
        self.site.sql("UPDATE outbox_mail SET next_try_at = now() WHERE attempts > 0")
        return any(pk in letter for letter in self.site.mail.taken)


def _status(port, path):
    with suppress(OSError, HTTPException):
        return fetch(port, path).status
    return None


def suffer_every_fault(site, load, pub):
    with site.killing_whoever_writes_to("leagues_standing", "web"):
        pass
    load.goes_on()

    # With mail still to send, both workers could stop at the lock before either had swept.
    site.wait_for(lambda: not site.sql("SELECT id FROM outbox_mail WHERE state = 'waiting'"))
    with site.killing_whoever_writes_to("outbox_mail", "worker"):
        pub.miss(2)
    site.wait_for(lambda: pub.is_told_of(2))

    league, _ = site.league("pub")
    names = [f"Guest {a}{a}{a} {b}{b}{b}" for a in "abcdefghij" for b in "klmnopqrst"]
    history = weekly(STEP // len(names) + 4, pub.today - timedelta(weeks=40), names)
    import_ = site.post(f"leagues/{league}/imports/", text=rows(history))["id"]
    with site.killing_whoever_writes_to("leagues_placing", "worker"):
        assert (
            site.post(f"imports/{import_}/publish/", adult=True, override=HISTORY)["state"]
            == "running"
        )
    site.sql("UPDATE leagues_import SET claimed_at = claimed_at - interval '1 minute'")
    site.wait_for(lambda: set(site.sql("SELECT state FROM leagues_import")) == {"done"})
    assert site.sql("SELECT count(*) FROM leagues_game WHERE imported_in_id = %s", import_) == [
        len(history)
    ]

    site.kill("redis")
    pub.miss(1)
    late = site.post(f"seasons/{pub.season}/games/", played_on=pub.today, placings=pub.placings)
    assert late["errors"][0]["code"] == "deadline_passed"
    assert _status(site.ports["web1"], "/sign-in/") == 200
    load.goes_on()
    site.start("redis")
    site.wait_for(lambda: pub.is_told_of(1))

    site.postgres.crash()
    site.postgres.start()
    load.goes_on()

    site.mail.refusing, refused = True, site.mail.refused
    pub.miss(3)
    site.wait_for(lambda: site.mail.refused > refused)
    site.mail.refusing = False
    site.wait_for(lambda: pub.is_told_of(3))


def test_nothing_acknowledged_is_lost_or_doubled_whatever_fails(host):
    today = timezone.localdate()
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        site = Site(stack, host)
        region, load = site.post("regions/", name="North")["id"], Load(site, today)
        uploaders = [threads.submit(load.run, parity) for parity in (0, 1)]
        try:
            for _ in range(ROUNDS):
                suffer_every_fault(site, load, Pub(site, today, region))
        finally:
            load.over.set()
        for each in uploaders:
            each.result()

        stored = site.sql("SELECT id FROM leagues_game WHERE season_id = %s", load.season)
        assert sorted(stored) == sorted(load.acknowledged)
        actions = site.sql("SELECT action FROM audit_auditentry")
        assert actions.count("game.published") == len(stored)
        assert actions.count("week.voided") == 3 * ROUNDS
        assert site.sql("SELECT count(*) FROM outbox_mail WHERE template = 'week_voided'") == [
            3 * ROUNDS
        ]
        assert "All is in order" in host.run("pubpoker", "verify").stdout
