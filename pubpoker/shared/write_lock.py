"""Waiting for SQLite's one write lock."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from django.db import OperationalError

from pubpoker.shared.disk import is_busy

MILLISECONDS_A_TRY = 3
_FIRST_IN_LINE = Lock()
"""Only one thread in a process keeps trying. More would starve the one that has the lock."""


@contextmanager
def waiting_at_most(milliseconds: int, connection: Any) -> Iterator[int]:
    """Gives the usual limit. Other databases have no such lock, and are left alone."""
    if connection.vendor != "sqlite":
        yield 0
        return
    connection.ensure_connection()
    [usual] = connection.connection.execute("PRAGMA busy_timeout").fetchone()
    connection.connection.execute(f"PRAGMA busy_timeout = {milliseconds}")
    try:
        yield usual
    finally:
        connection.connection.execute(f"PRAGMA busy_timeout = {usual}")


def begin_promptly(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """An execute wrapper, with which a transaction takes the lock as soon as it is free.

    Left alone, SQLite sleeps longer and longer between tries, so those who came first go last.
    """
    if sql != "BEGIN IMMEDIATE":
        return execute(sql, params, many, context)
    with waiting_at_most(MILLISECONDS_A_TRY, context["connection"]) as usual:
        give_up_at = time.monotonic() + usual / 1000
        with _turn(seconds=usual / 1000):
            while True:
                try:
                    return execute(sql, params, many, context)
                except OperationalError as error:
                    if not is_busy(error) or time.monotonic() > give_up_at:
                        raise


@contextmanager
def _turn(seconds: float) -> Iterator[None]:
    """A thread whose time runs out in the queue still has one try, so SQLite gives the error."""
    is_first = _FIRST_IN_LINE.acquire(timeout=seconds)
    try:
        yield
    finally:
        if is_first:
            _FIRST_IN_LINE.release()
