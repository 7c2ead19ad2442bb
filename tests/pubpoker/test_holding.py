"""The handler's holding of requests, round a view that watches a dictionary."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.http import HttpResponse
from django.utils import timezone

from pubpoker.pages.waiting import LONGEST_WAIT, Unchanged, Watch, seconds_to_wait
from pubpoker.server import watching
from pubpoker.server.handler import Handler


class Site:
    def __init__(self):
        self.version, self.page, self.until, self.runs, self.is_down = 1, None, None, 0, False
        self.handler = Handler()
        self.handler.get_response = self.view

    def read(self, keys):
        if self.is_down:
            raise ConnectionError
        return dict.fromkeys(keys, self.version)

    def view(self, request):
        watch = Watch(self.read, "key", self.version)
        response = HttpResponse(self.page) if self.page else Unchanged(watch, until=self.until)
        response.delete_cookie("sessionid")
        self.runs += 1
        return response

    async def ask(self, wait=LONGEST_WAIT, hangs_up=None):
        """The status and the headers' names, or None if nothing was sent."""
        arriving, sent = [{"type": "http.request"}], []

        async def receive():
            if arriving:
                return arriving.pop()
            await (hangs_up or asyncio.Event()).wait()
            return {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)

        headers = [(b"prefer", f"wait={wait}".encode())]
        await self.handler({"method": "GET", "path": "/", "headers": headers}, receive, send)
        return (sent[0]["status"], set(dict(sent[0]["headers"]))) if sent else None

    async def has_run(self, times):
        while self.runs < times:
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)


@pytest.fixture
def site(db, monkeypatch):
    monkeypatch.setattr(watching, "SECONDS_APART", 0.01)
    return Site()


def run(story):
    """On a thread of its own, as Playwright may have a loop on this one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(story, LONGEST_WAIT - 5)).result()


def test_a_change_that_the_page_does_not_show_is_waited_through(site):
    async def story():
        asking = asyncio.create_task(site.ask())
        await site.has_run(1)
        site.version = 2
        await site.has_run(2)
        assert not asking.done()
        site.page, site.version = "New", 3
        return await asking

    status, headers = run(story())
    assert (status, site.runs) == (200, 3)
    assert b"Server-Timing" in headers
    assert b"Set-Cookie" not in headers


def test_a_wait_runs_out(site):
    assert (run(site.ask(wait=1))[0], site.runs) == (204, 2)


@pytest.mark.parametrize("cause", ["the clock", "a lost database"])
def test_the_view_also_runs_again_for(site, cause):
    if cause == "the clock":
        site.until = timezone.now() + timedelta(seconds=0.2)
    site.is_down = cause == "a lost database"

    async def story():
        asking = asyncio.create_task(site.ask())
        await site.has_run(1)
        site.page = "New"
        return await asking

    assert run(story())[0] == 200


def test_past_the_limit_a_screen_polls_until_another_hangs_up(site, monkeypatch):
    monkeypatch.setattr(watching, "MOST_WAITERS", 1)

    async def story():
        hangs_up = asyncio.Event()
        first = asyncio.create_task(site.ask(hangs_up=hangs_up))
        while site.handler.watcher.has_room:
            await asyncio.sleep(0.01)
        status, headers = await site.ask()
        assert (status, b"Server-Timing" in headers) == (204, False)
        hangs_up.set()
        assert await first is None
        await asyncio.sleep(0)
        assert site.handler.watcher.has_room

    run(story())


@pytest.mark.parametrize(
    ("prefer", "seconds"),
    [("", 0), ("wait=-1", 0), ("respond-async, wait=7", 7), ("wait=9999", LONGEST_WAIT)],
)
def test_the_wait_that_is_asked_for(rf, prefer, seconds):
    assert seconds_to_wait(rf.get("/", headers={"Prefer": prefer})) == seconds
