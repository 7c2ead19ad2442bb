"""What a web worker does as it starts. It imports this alone, and so none of the jobs."""

import asyncio
import atexit
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from threading import Thread
from typing import Any

from django.utils.module_loading import import_string

APPLICATION = "pubpoker.asgi.application"
SECONDS_TO_FINISH = 8
SECONDS_A_TURN = 0.0005
"""For each thread. A request needs a dozen turns, and by default may wait 5 ms for each."""


def load_worker() -> Any:
    sys.setswitchinterval(SECONDS_A_TURN)
    Thread(target=_stop_with_parent, daemon=True).start()
    application = import_string(APPLICATION)
    # End as a forked worker does, with the interpreter whole. Granian's threads outlast its loop,
    # and one that calls into Python as it is taken down aborts the process.
    atexit.register(os._exit, 0)
    # Once the loop runs, as granian sets its own handlers between now and then.
    asyncio.get_event_loop().call_soon(_before_stopping, application.watcher.close)
    return application


def _before_stopping(callback: Callable[[], None]) -> None:
    """Granian lets requests finish before it tells the site, and a held one would keep it waiting.

    The loop learns of signals through its wake-up file, so granian's handlers still run.
    """
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))


def _stop_with_parent() -> None:
    """A worker that outlived a killed `serve` would hold the port, and run no jobs."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
        time.sleep(SECONDS_TO_FINISH)
        os._exit(1)
