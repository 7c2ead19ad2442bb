"""A page cache for anonymous visitors, which can serve neither a stale page nor a private one."""

from collections.abc import Callable, Hashable
from datetime import datetime, timedelta
from functools import wraps
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.text import compress_string
from django.views.decorators.cache import cache_control

View = Callable[..., HttpResponse]
Handler = Callable[[HttpRequest], HttpResponse]

PERIOD = timedelta(minutes=15)
"""Midnight is on a quarter hour in every time zone, so no week opens or falls due inside one."""

kept_for_a_year = cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
"""For a view whose address changes whenever its content does."""


def period_start() -> datetime:
    """The time that a cached page may depend on, as it holds for as long as the page is kept."""
    now = timezone.now()
    return now - (now - now.replace(minute=0, second=0, microsecond=0)) % PERIOD


def cache_public_page(key_of: Callable[..., Hashable]) -> Callable[[View], View]:
    """`key_of` is given the view's arguments, on every request.

    It returns something that changes whenever the page does, or nothing if the page is private.
    """

    def decorator(view: View) -> View:
        @wraps(view)
        def cached(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not _is_anonymous_read(request) or not (page_key := key_of(**arguments)):
                return view(request, **arguments)
            zipped = _wants_zipped_copy(request)
            parts = (request.path, page_key, period_start(), zipped)
            key = sha256(repr(parts).encode()).hexdigest()
            if (page := caches["pages"].get(key)) is None:
                response = view(request, **arguments)
                if response.status_code != 200 or request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
                    return response
                page = _cache_entry(response, zipped)
                caches["pages"].set(key, page, PERIOD.total_seconds())
            content, headers = page
            return HttpResponse(content, headers=headers)

        return cached

    return decorator


def private_by_default(get_response: Handler) -> Handler:
    """Middleware. Unless a page says otherwise, no proxy keeps it and no browser assumes it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware


def _is_anonymous_read(request: HttpRequest) -> bool:
    cookies = {settings.SESSION_COOKIE_NAME, settings.LINKS_COOKIE_NAME, CookieStorage.cookie_name}
    personal = cookies & request.COOKIES.keys()
    return request.method in ("GET", "HEAD") and not personal and not request.GET


def _wants_zipped_copy(request: HttpRequest) -> bool:
    """A follower's rows are marked on the way out, and their page is compressed after that."""
    accepts = re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))
    return bool(accepts) and settings.FOLLOWING_COOKIE_NAME not in request.COOKIES


def _cache_entry(response: HttpResponse, zipped: bool) -> tuple[bytes, dict[str, str]]:
    headers = {
        "Content-Type": response["Content-Type"],
        "ETag": f'W/"{sha256(response.content).hexdigest()[:32]}"',
        "Cache-Control": "no-cache",
        "Vary": "Cookie, Accept-Encoding",
    }
    if zipped:
        return compress_string(response.content), headers | {"Content-Encoding": "gzip"}
    return response.content, headers
