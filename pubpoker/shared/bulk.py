"""Reading a whole database at one instant, and writing rows by the million."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from types import NoneType
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import (
    BooleanField,
    CharField,
    Field,
    ForeignKey,
    IntegerField,
    Model,
    TextField,
)

from pubpoker.shared.sql import planned_once

_PLAIN = {BooleanField: bool, CharField: str, IntegerField: int, TextField: str}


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
    prepared = _prepared(fields, rows)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            blanks = ", ".join(["%s"] * len(fields))
            cursor.cursor.executemany(f"INSERT INTO {table} VALUES ({blanks})", prepared)  # noqa: S608
        else:
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in prepared:
                    copy.write_row(row)


def insert_objects(objects: Sequence[Model]) -> None:
    """`bulk_create` by way of `insert_rows`, for one model's rows whose serial ids are unwanted."""
    if objects:
        model = type(objects[0])
        fields = [field for field in model._meta.fields if field is not model._meta.auto_field]
        insert_rows(model, fields, map(attrgetter(*(field.attname for field in fields)), objects))


def insert_values(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """`insert_rows` for just these columns. The others share their defaults, or get serial ids."""
    given: list[Any] = [model._meta.get_field(name) for name in columns]
    others = [f for f in model._meta.fields if f not in given and f is not model._meta.auto_field]
    defaults = [field.get_default() for field in others]
    insert_rows(model, [*given, *others], ((*row, *defaults) for row in rows))


def update_rows(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], *, by: Sequence[str]
) -> None:
    """Each row has values for `columns` and then for `by`. `bulk_update` builds SQL for each."""
    connection = connections[DEFAULT_DB_ALIAS]
    quoted = connection.ops.quote_name
    fields: list[Any] = [model._meta.get_field(name) for name in (*columns, *by)]
    terms = [f"{quoted(field.column)} = %s" for field in fields]
    changes, matches = ", ".join(terms[: len(columns)]), " AND ".join(terms[len(columns) :])
    statement = f"UPDATE {quoted(model._meta.db_table)} SET {changes} WHERE {matches}"  # noqa: S608
    with planned_once(connection), connection.cursor() as cursor:
        cursor.executemany(statement, list(_prepared(fields, rows)))


def upsert_rows(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], *, by: Sequence[str]
) -> None:
    """As `update_rows`, but it adds those that are missing. `by` must be a unique constraint."""
    connection = connections[DEFAULT_DB_ALIAS]
    quoted = connection.ops.quote_name
    fields: list[Any] = [model._meta.get_field(name) for name in (*columns, *by)]
    names = [quoted(field.column) for field in fields]
    changes = ", ".join(f"{name} = EXCLUDED.{name}" for name in names[: len(columns)])
    statement = (
        f"INSERT INTO {quoted(model._meta.db_table)} ({', '.join(names)}) "  # noqa: S608
        f"VALUES ({', '.join(['%s'] * len(names))}) "
        f"ON CONFLICT ({', '.join(names[len(columns) :])}) DO UPDATE SET {changes}"
    )
    with planned_once(connection), connection.cursor() as cursor:
        cursor.executemany(statement, list(_prepared(fields, rows)))


def _prepared(
    fields: Sequence["Field[Any, Any]"], rows: Iterable[Sequence[Any]]
) -> Iterator[list[Any]]:
    connection = connections[DEFAULT_DB_ALIAS]
    steps = [(_as_they_are(field), field.get_db_prep_save) for field in fields]
    for row in rows:
        yield [
            value if type(value) in as_they_are else prepare(value, connection)
            for (as_they_are, prepare), value in zip(steps, row, strict=True)
        ]


def _as_they_are(field: "Field[Any, Any]") -> tuple[type, ...]:
    """The types of value that need no converting for this column."""
    column = field.target_field if isinstance(field, ForeignKey) else field
    return NoneType, *(kind for family, kind in _PLAIN.items() if isinstance(column, family))


def analyse() -> None:
    """Until the database has looked at a table that was just filled, it plans for an empty one."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute("ANALYZE")
