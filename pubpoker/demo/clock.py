"""The demo's past is played out at the times when it would have happened."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from types import SimpleNamespace
from unittest.mock import patch

from django.utils import timezone


@contextmanager
def at(day: date, hour: int, minute: int = 0) -> Iterator[None]:
    """Stop `timezone.now()` for the whole process, so never use this while it serves.

    No service takes a time, as nobody may choose theirs, and only a season that was made in the
    past can have missed a deadline. Fields' defaults hold `now` itself, hence the patch inside it.
    """
    moment = timezone.make_aware(datetime.combine(day, time(hour, minute))).astimezone(UTC)
    with patch.object(timezone, "datetime", SimpleNamespace(now=lambda tz: moment)):
        yield
