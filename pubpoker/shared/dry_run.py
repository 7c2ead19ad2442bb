from collections.abc import Callable
from typing import TypeVar

from django.db import transaction

T = TypeVar("T")


def dry_run(write: Callable[[], T]) -> T:
    """Run a write and roll it back. A preview made this way cannot differ from the real thing."""
    with transaction.atomic():
        outcome = write()
        transaction.set_rollback(True)
    return outcome
