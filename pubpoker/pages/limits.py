"""Rate limits on links and uploads. A whole pub on one address stays well inside them."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from pubpoker.shared.write_lock import waiting_at_most

View = Callable[..., HttpResponse]

WRONG_LINKS = 50
"""Different ones, from one address in an hour. A TV that polls a revoked link counts once."""
LONG_PASTE = 100_000
"""In bytes. It counts as an upload."""
MAX_ANONYMOUS_BODY = 1024 * 1024
"""Merely parsing the largest body that an organiser can send takes seconds."""


def opened_by_link(view: View) -> View:
    """For a view whose address is a secret. A 404 from it is a wrong guess."""

    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if len(cache.get(_guesses_key(request), ())) >= WRONG_LINKS:
            return render(request, "429.html", status=429)
        try:
            response = view(request, *args, **kwargs)
        except Http404:
            note_wrong_link(request)
            raise
        if response.status_code == 404:
            note_wrong_link(request)
        return response

    return limited


def note_wrong_link(request: HttpRequest) -> None:
    key, guess = _guesses_key(request), sha256(request.path.encode()).hexdigest()[:8]
    if guess not in (guesses := cache.get(key, set())):
        # Better an uncounted guess than a reader's thread that waits for writers.
        with waiting_at_most(100, connection):
            cache.set(key, guesses | {guess}, 3600)


def body_size(request: HttpRequest) -> int:
    length = request.headers.get("Content-Length", "")
    return int(length) if length.isdecimal() else 0


def limit_passed(error: Exception) -> str:
    """The limit on a form that Django's error is about, in words, if it is about one."""
    if isinstance(error, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        return f"Send at most {most} files at once, and the rest afterwards."
    if isinstance(error, TooManyFieldsSent):
        return f"Send at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields at once."
    return ""


def is_upload(request: HttpRequest) -> bool:
    return request.content_type == "multipart/form-data" or body_size(request) >= LONG_PASTE


def allows_upload(request: HttpRequest) -> bool:
    if not is_upload(request):
        return True
    sender = request.headers.get("Authorization") or request.COOKIES.get(
        settings.SESSION_COOKIE_NAME
    )
    key = _key("uploads", f"{sender or _address(request)} {timezone.now():%F %H:%M}")
    sent: int = cache.get(key, 0)
    cache.set(key, sent + 1, 60)
    return sent < settings.UPLOADS_A_MINUTE


def _guesses_key(request: HttpRequest) -> str:
    return _key("wrong-links", f"{_address(request)} {timezone.now():%F %H}")


def _address(request: HttpRequest) -> str:
    return str(get_adapter().get_client_ip(request))


def _key(limit: str, who_and_when: str) -> str:
    return f"{limit}:{salted_hmac(limit, who_and_when).hexdigest()}"
