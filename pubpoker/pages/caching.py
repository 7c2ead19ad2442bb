"""A page cache, which can serve neither a stale page nor a private one."""

import gzip
from collections.abc import Callable, Hashable
from datetime import datetime, timedelta
from functools import wraps
from hashlib import sha256
from typing import Any, NamedTuple

from django.contrib.messages import get_messages
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.gzip import re_accepts_gzip
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.text import compress_string
from django.views.decorators.cache import cache_control

from pubpoker.pages.tokens import TOKENS_GO_HERE, with_tokens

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


class KeptPage(NamedTuple):
    zipped: bytes
    etag: str
    needs_tokens: bool


def cache_public_page(key_of: Callable[..., Hashable], *parameters: str) -> Callable[[View], View]:
    """`key_of` is given the reader, the view's arguments and any of `parameters` in the query.

    It returns something that changes whenever that reader's page does, or nothing if the page is
    not to be kept, as for a parameter's unusual value. The view sees no other parameter.
    """

    def decorator(view: View) -> View:
        @wraps(view)
        def cached(request: HttpRequest, **arguments: Any) -> HttpResponse:
            query = _narrow_query(request, parameters)
            page_key = _may_share(request) and key_of(request.user, **arguments, **query)
            if not page_key:
                return with_tokens(view(request, **arguments), request)
            parts = (view.__name__, request.path, query, page_key, period_start())
            key = sha256(repr(parts).encode()).hexdigest()
            if (page := caches["pages"].get(key)) is None:
                response = view(request, **arguments)
                if response.status_code != 200 or request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
                    return with_tokens(response, request)
                page = _to_keep(response.content)
                caches["pages"].set(key, page, PERIOD.total_seconds())
            return _response(request, page)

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


def _narrow_query(request: HttpRequest, parameters: tuple[str, ...]) -> dict[str, str]:
    """So that one reader's `?fbclid=` is in no link on the page that the next is given."""
    query = {name: value for name in parameters if (value := request.GET.get(name))}
    if request.GET:
        narrowed = QueryDict(mutable=True)
        narrowed.update(query)
        request.GET = narrowed  # type: ignore[assignment]
    return query


def _may_share(request: HttpRequest) -> bool:
    """A message is for one reader, and so is whatever their links open."""
    has_links = any(request.user.opened_links.values())  # type: ignore[union-attr]
    return request.method in ("GET", "HEAD") and not has_links and not get_messages(request)


def _to_keep(content: bytes) -> KeptPage:
    etag = f'W/"{sha256(content).hexdigest()[:32]}"'
    return KeptPage(compress_string(content), etag, TOKENS_GO_HERE.encode() in content)


def _response(request: HttpRequest, page: KeptPage) -> HttpResponse:
    if page.needs_tokens:
        return with_tokens(HttpResponse(gzip.decompress(page.zipped)), request)
    headers = {
        "ETag": page.etag,
        "Cache-Control": "private, no-cache" if request.user.is_authenticated else "no-cache",
        "Vary": "Cookie, Accept-Encoding",
    }
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        return HttpResponse(page.zipped, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(page.zipped), headers=headers)
