"""Logs that can be shared: they say where and what, and never who."""

import logging
import re
import traceback
from collections.abc import Iterator

from django.db import InterfaceError, OperationalError

_ADDRESS = re.compile(r"[^\s<>'\"(]+@[^\s<>'\")]+")
_ABOUT_A_CONNECTION = (ConnectionError, TimeoutError, InterfaceError, OperationalError)
_BROKER_ERROR = "kombu.exceptions.OperationalError"
"""By name, as a web worker does not load Celery."""


class DiscreetFormatter(logging.Formatter):
    """A request's path can be a secret link, and an error's text can quote a row."""

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name == "celery.app.trace":  # Its message quotes the error.
            message = message.partition(" raised ")[0]
        if path := getattr(getattr(record, "request", None), "path", ""):
            match = getattr(vars(record)["request"], "resolver_match", None)
            message = message.replace(path, f"/{match.route}" if match else "an address")
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"]
        if record.exc_info and record.exc_info[1]:
            lines += _chain(record.exc_info[1])
        return _ADDRESS.sub("[address]", "\n".join(lines))


def _chain(error: BaseException) -> Iterator[str]:
    if cause := error.__cause__ or error.__context__:
        yield from _chain(cause)
    yield "Traceback (most recent call last):"
    yield "".join(traceback.format_tb(error.__traceback__)).rstrip()
    name = f"{type(error).__module__}.{type(error).__qualname__}"
    is_about_a_connection = isinstance(error, _ABOUT_A_CONNECTION) or name == _BROKER_ERROR
    yield f"{name}: {error}" if is_about_a_connection else name
