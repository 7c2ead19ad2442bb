"""Querysets whose SQL is written once, for the few that the busiest requests run.

The ORM takes about ten times as long to write a small query as the database takes to answer it.
"""

import json
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.models import Expression, Model, QuerySet
from django.db.models.sql.compiler import SQLCompiler
from django.db.transaction import TransactionManagementError
from django.http import Http404

from pubpoker.shared.sql import run

M = TypeVar("M", bound=Model)
Row = TypeVar("Row")

Statement = tuple[str, list[Any]]


class Given(Expression):
    """Stands for the argument of this name: some text, a number, a date or an instant."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: SQLCompiler, connection: Any) -> Statement:
        return "%s", [self]

    def value_in(self, arguments: Mapping[str, Any], connection: Any) -> Any:
        value = arguments[self.name]
        is_instant = isinstance(value, datetime)
        return connection.ops.adapt_datetimefield_value(value) if is_instant else value


class GivenIds(Given):
    """For `__in`. They travel as one value, so the SQL is the same for any number of them."""

    def as_sqlite(self, compiler: SQLCompiler, connection: Any) -> Statement:
        return "(SELECT value FROM json_each(%s))", [self]

    def as_postgresql(self, compiler: SQLCompiler, connection: Any) -> Statement:
        return "(SELECT unnest(%s::text[]))", [self]

    def value_in(self, arguments: Mapping[str, Any], connection: Any) -> Any:
        ids = list(arguments[self.name])
        return json.dumps(ids) if connection.vendor == "sqlite" else ids


class Prepared(Generic[Row]):
    """A queryset with `Given` in place of each value that varies. Keep it at a module's top."""

    def __init__(self, rows: QuerySet[Any, Row]) -> None:
        self._rows = rows

    def all(self, **arguments: Any) -> list[Row]:
        rows = _shallow_copy(self._rows)
        rows._query = _shallow_copy(rows.query)
        rows.query.get_compiler = lambda *_, **__: _Rerun(self._written, arguments)
        return list(rows)

    def first(self, **arguments: Any) -> Row | None:
        """It adds no order and no limit, so give the queryset its own."""
        return next(iter(self.all(**arguments)), None)

    def of(self, **arguments: Any) -> list[Row]:
        """An argument that is a row is named for a foreign key, which then needs no query."""
        parents = {name: each for name, each in arguments.items() if isinstance(each, Model)}
        rows = self.all(**arguments | {name: parent.pk for name, parent in parents.items()})
        for name, parent in parents.items():
            key = self._rows.model._meta.get_field(name)
            for row in rows:
                key.set_cached_value(row, parent)
        return rows

    @cached_property
    def _written(self) -> "_Written":
        return _Written(self._rows.all())


_BY_KEY: WeakKeyDictionary[QuerySet[Any], Prepared[Any]] = WeakKeyDictionary()


def by_key(rows: QuerySet[M], pk: object) -> M | None:
    """The row with that primary key. Its SQL is kept for as long as `rows` is."""
    if rows not in _BY_KEY:
        _BY_KEY[rows] = Prepared(rows.filter(pk=Given("pk")).order_by())
    return _BY_KEY[rows].first(pk=rows.model._meta.pk.get_prep_value(pk))


def by_key_or_404(rows: QuerySet[M], pk: object) -> M:
    if (row := by_key(rows, pk)) is None:
        raise Http404
    return row


def _shallow_copy(original: object) -> Any:
    """`copy` would run a queryset, and its own `all` copies every part of its query."""
    copy = object.__new__(type(original))
    vars(copy).update(vars(original))
    return copy


class _Written:
    """A query's SQL, and the compiler that learned in writing it how to read its rows."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self.compiler = rows.query.get_compiler(rows.db)
        try:
            self.sql, self.params = self.compiler.as_sql()
        except EmptyResultSet:
            self.sql, self.params = "", ()
        columns = [each[0] for each in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        self.has_composites = self.compiler.has_composite_fields(columns)


class _Rerun(SQLCompiler):
    """That compiler again, with new values and on this thread's connection."""

    def __init__(self, written: _Written, arguments: Mapping[str, Any]) -> None:
        vars(self).update(vars(written.compiler))
        self.connection = connections[written.compiler.connection.alias]
        self.written, self.arguments = written, arguments

    def execute_sql(self, *_: Any, **__: Any) -> Any:
        """All of its rows, as one chunk."""
        connection, written = self.connection, self.written
        locks = self.query.select_for_update and connection.features.has_select_for_update
        if locks and connection.get_autocommit():
            raise TransactionManagementError("A row cannot be locked outside a transaction.")
        values = [
            each.value_in(self.arguments, connection) if isinstance(each, Given) else each
            for each in written.params
        ]
        rows = run(connection, written.sql, values) if written.sql else []
        return [[row[: self.col_count] for row in rows] if self.has_extra_select else rows]

    def get_converters(self, expressions: Any) -> Any:
        return self.written.converters

    def has_composite_fields(self, expressions: Any) -> Any:
        return self.written.has_composites
