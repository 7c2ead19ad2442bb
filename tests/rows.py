"""Every row of the database, in plain SQL, as the ORM would cost more than building them anew."""

import sqlite3
from datetime import time

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection

MADE_BY_MIGRATING = ("auth", "contenttypes")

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
        if added := after[model][len(kept) :]:
            blanks = ", ".join(f"({', '.join(['%s'] * len(row))})" for row in added)
            values = [value for row in added for value in row]
            statements.append((f"INSERT INTO {table} VALUES {blanks}", values))
    next_ids = connection.ops.sequence_reset_sql(no_style(), changed)
    return statements + [(sql, None) for sql in next_ids]
