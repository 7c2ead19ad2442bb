"""Running the few small queries that nearly every request runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils.module_loading import import_string

_BINDS_ON_THE_SERVER = "django.db.backends.postgresql.base.ServerBindingCursor"


@contextmanager
def planned_once(connection: Any) -> Iterator[None]:
    """PostgreSQL keeps the plan of each statement inside, as SQLite does of all.

    Planning a small join takes it longer than running it. This is not for every query, as a
    statement that is bound on the server holds at most 65,535 values.
    """
    if connection.vendor != "postgresql":
        yield
        return
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    driver, features = connection.connection, connection.features
    usual = driver.cursor_factory, driver.prepare_threshold, features.uses_server_side_binding
    driver.cursor_factory = import_string(_BINDS_ON_THE_SERVER)
    driver.prepare_threshold = 0
    features.uses_server_side_binding = True  # Or the query log has no SQL for them.
    try:
        yield
    finally:
        driver.cursor_factory, driver.prepare_threshold, features.uses_server_side_binding = usual


def fetch(query: str, **parameters: Any) -> tuple[tuple[Any, ...], ...]:
    """Building such a query with the ORM costs several times as much as running it."""
    return tuple(run(connections[DEFAULT_DB_ALIAS], query, parameters))


def run(connection: Any, query: str, parameters: object) -> list[tuple[Any, ...]]:
    with planned_once(connection), connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return list(cursor.fetchall())
