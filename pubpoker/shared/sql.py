"""Plain SQL, for the few small queries that nearly every request runs."""

from typing import Any

from django.db import connection


def fetch(query: str, **parameters: Any) -> tuple[tuple[Any, ...], ...]:
    """Building such a query with the ORM costs several times as much as running it."""
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return tuple(cursor.fetchall())
