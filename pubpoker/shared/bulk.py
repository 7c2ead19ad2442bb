"""Reading a whole database at one instant, and writing rows by the million."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Field, Model


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same instant, and no writer waits."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        usual, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            connection.transaction_mode = usual
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            if not connection.savepoint_ids:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def insert_rows(
    model: type[Model], fields: Sequence["Field[Any, Any]"], rows: Iterable[Sequence[Any]]
) -> None:
    """Several times quicker than `bulk_create`, as it makes no objects and builds no SQL."""
    connection = connections[DEFAULT_DB_ALIAS]
    quoted = connection.ops.quote_name
    table = f"{quoted(model._meta.db_table)} ({', '.join(quoted(str(f.column)) for f in fields)})"
    prepared = (
        [
            field.get_db_prep_save(value, connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            blanks = ", ".join(["%s"] * len(fields))
            cursor.cursor.executemany(f"INSERT INTO {table} VALUES ({blanks})", prepared)  # noqa: S608
        else:
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in prepared:
                    copy.write_row(row)


def analyse() -> None:
    """Until the database has looked at a table that was just filled, it plans for an empty one."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute("ANALYZE")
