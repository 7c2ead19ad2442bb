"""Pages that keep themselves up to date."""

from datetime import datetime
from hashlib import sha256
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.checkin.queries.versions import night_versions
from pubpoker.pages.waiting import Unchanged, Watch, seconds_to_wait


def watch_night(request: HttpRequest, league_id: str) -> Watch | None:
    """Call it before reading the page's state."""
    return Watch.from_now(night_versions, league_id) if seconds_to_wait(request) else None


def render_polled(
    request: HttpRequest,
    template: str,
    state: dict[str, Any],
    watch: Watch | None,
    *,
    until: datetime | None = None,
) -> HttpResponse:
    """Answers 204 while `state` reads the same, so nothing moves under a thumb."""
    version = sha256(repr(state).encode()).hexdigest()[:12]
    if request.GET.get("seen") == version:
        return Unchanged(watch, until=until)
    return render(request, template, {**state, "version": version})
