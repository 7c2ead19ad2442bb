import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import ConnectionHandler, OperationalError

from pubpoker.shared.disk import is_busy
from pubpoker.shared.write_lock import begin_promptly
from tests.system.processes import PATIENCE


@pytest.fixture
def holder(tmp_path):
    with closing(sqlite3.connect(tmp_path / "site", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def connect(folder, seconds):
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "site"}
    connection = ConnectionHandler({"default": own | {"OPTIONS": {"timeout": seconds}}})["default"]
    connection.execute_wrappers.append(begin_promptly)
    return closing(connection)


@pytest.fixture
def waiter(tmp_path, django_db_blocker):
    with django_db_blocker.unblock(), connect(tmp_path, seconds=20) as connection:
        yield connection


def limit_of(connection):
    return connection.cursor().execute("PRAGMA busy_timeout").fetchone()[0]


def test_a_writer_keeps_trying_until_the_lock_is_free(holder, waiter):
    tries = []

    def free_at_the_third(execute, *arguments):
        tries.append(arguments[0])
        if len(tries) == 3:
            holder.rollback()
        return execute(*arguments)

    with waiter.execute_wrapper(free_at_the_third):
        waiter.cursor().execute("BEGIN IMMEDIATE")
    assert (len(tries), waiter.connection.in_transaction, limit_of(waiter)) == (3, True, 20_000)


def test_it_gives_up_as_busy_at_the_usual_limit(holder, waiter):
    waiter.cursor().execute("PRAGMA busy_timeout = 30")
    with pytest.raises(OperationalError) as raised:
        waiter.cursor().execute("BEGIN IMMEDIATE")
    assert (is_busy(raised.value), limit_of(waiter)) == (True, 30)


def test_one_with_a_short_limit_does_not_wait_out_those_ahead(holder, waiter, tmp_path):
    def in_a_hurry():
        with connect(tmp_path, seconds=0.03) as connection:
            connection.cursor().execute("BEGIN IMMEDIATE")

    def once_the_other_has_given_up(execute, *arguments):
        assert is_busy(threads.submit(in_a_hurry).exception(PATIENCE))
        holder.rollback()
        return execute(*arguments)

    with ThreadPoolExecutor() as threads, waiter.execute_wrapper(once_the_other_has_given_up):
        waiter.cursor().execute("BEGIN IMMEDIATE")
    assert waiter.connection.in_transaction


def test_any_other_error_is_raised_at_once(waiter):
    waiter.cursor().execute("BEGIN IMMEDIATE")
    with pytest.raises(OperationalError, match="within a transaction"):
        waiter.cursor().execute("BEGIN IMMEDIATE")
