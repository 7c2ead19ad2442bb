"""Getting the database ready for a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection


@contextmanager
def database_in_turn() -> Iterator[None]:
    """Commands that start together take turns, or each would try to create the same tables."""
    with (settings.DATA_DIR / "migration-lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        try:
            connection.ensure_connection()
        except DatabaseError as error:
            name = connection.settings_dict["NAME"]
            raise CommandError(f"Cannot open the database {name}: {error}") from error
        yield


def migrate() -> None:
    with database_in_turn():
        call_command("migrate", interactive=False, verbosity=0)
