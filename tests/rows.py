"""Every row of the database, in plain SQL, as the ORM would cost more than building them anew."""

import sqlite3
from datetime import time

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection

MADE_BY_MIGRATING = ("auth", "contenttypes")
ROWS_AT_ONCE = 500  # SQLite takes 32,766 parameters.

sqlite3.register_adapter(time, str)  # Django has it read a time, but not write one.


def read_rows():
    rows = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.app_label not in MADE_BY_MIGRATING and not model._meta.proxy:
                cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                rows[model] = cursor.fetchall()
    return rows


def statements_between(before, after):
    """As (SQL, parameters). Foreign keys are checked at the end, so any order of tables will do."""
    changed = [model for model in after if after[model] != before.get(model, [])]
    statements = []
    for model in changed:
        table, kept = model._meta.db_table, before.get(model, [])
        if after[model][: len(kept)] != kept:
            statements.append((f"DELETE FROM {table}", None))
            kept = []
        for start in range(len(kept), len(after[model]), ROWS_AT_ONCE):
            statements.append(_insert(table, after[model][start : start + ROWS_AT_ONCE]))
    next_ids = connection.ops.sequence_reset_sql(no_style(), changed)
    return statements + [(sql, None) for sql in next_ids]


def run_statements(statements):
    with connection.cursor() as cursor:
        for sql, parameters in statements:
            cursor.execute(sql, parameters)


def _insert(table, rows):
    blanks = f"({', '.join(['%s'] * len(rows[0]))})"
    values = [value for row in rows for value in row]
    return f"INSERT INTO {table} VALUES {', '.join([blanks] * len(rows))}", values
