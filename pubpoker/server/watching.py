"""Waking the requests that wait for a change.

Each web worker reads the versions for all its waiters together, from the database. So a change
arrives whichever process or job made it, and there is no message to lose.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections

from pubpoker.pages.waiting import ReadVersions, Watch

logger = logging.getLogger(__name__)

SECONDS_APART = 0.2
MOST_WAITERS = 512
"""Half of a worker's connections. Any more are answered at once, and so poll."""


class Watcher:
    def __init__(self) -> None:
        self._waiters: dict[asyncio.Future[None], Watch] = {}
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._task: asyncio.Task[None] | None = None
        self._is_closed = False

    @property
    def has_room(self) -> bool:
        return not self._is_closed and len(self._waiters) < MOST_WAITERS

    def change_to(self, watch: Watch) -> asyncio.Future[None]:
        """Cancel it to give up its place."""
        waiter = asyncio.get_running_loop().create_future()
        self._waiters[waiter] = watch
        waiter.add_done_callback(self._waiters.pop)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_watch())
        return waiter

    def close(self) -> None:
        """Wake every waiter and take no more, so that the worker can stop."""
        self._is_closed = True
        _wake(list(self._waiters))

    async def _keep_watch(self) -> None:
        while self._waiters:
            await asyncio.sleep(SECONDS_APART)
            # A copy, since one who comes during the reading may have seen a later version.
            waiters = dict(self._waiters)
            moved = await asyncio.wrap_future(self._thread.submit(_moved, waiters.values()))
            _wake([waiter for waiter, watch in waiters.items() if watch in moved])


def _moved(watches: Collection[Watch]) -> set[Watch]:
    keys: defaultdict[ReadVersions, set[str]] = defaultdict(set)
    for watch in watches:
        keys[watch.read].add(watch.key)
    try:
        versions = {read: read(own) for read, own in keys.items()}
    except Exception:
        logger.exception("Could not look for changes, so each waiting screen will ask for itself")
        return set(watches)
    finally:
        close_old_connections()  # As the end of a request does.
    return {each for each in watches if versions[each.read].get(each.key) != each.version}


def _wake(waiters: list[asyncio.Future[None]]) -> None:
    for waiter in waiters:
        if not waiter.done():
            waiter.set_result(None)
