"""JSON for the phone and the TV. Every reply gives the time, as their clocks may be wrong."""

from typing import Any

import msgspec
from django.http import HttpResponse
from django.utils import timezone


def server_time() -> int:
    return round(timezone.now().timestamp() * 1000)


def reply(body: Any, status: int = 200) -> HttpResponse:
    content = b"" if body is None else msgspec.json.encode(body)
    headers = {"Server-Time": server_time(), "Cache-Control": "no-store"}
    return HttpResponse(content, "application/json", status, headers=headers)


def unchanged() -> HttpResponse:
    return reply(None, 204)


def opening(screen: dict[str, Any] | None, **more: Any) -> Any:
    """For `json_script`, so that a page is whole before its first check."""
    return msgspec.to_builtins({"screen": screen, "now": server_time(), **more})
