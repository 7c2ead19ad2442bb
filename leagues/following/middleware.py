"""Writing the cookie, and marking what the reader has chosen on a page that was made for anyone."""

import gzip
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from leagues.following import rules, services
from leagues.following.choices import account_of, chosen_by, in_cookie, store
from leagues.following.rules import Choices

Handler = Callable[[HttpRequest], HttpResponse]

SCRIPT_COOKIE_NAME = "pub"
"""Release 0.1 kept one league's id in it."""


def keep_choices(get_response: Handler) -> Handler:
    """Writes the cookie. Once someone has signed in, it moves the cookie to their account."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if SCRIPT_COOKIE_NAME in request.COOKIES:
            store(request, rules.parse(request.COOKIES[SCRIPT_COOKIE_NAME]) | in_cookie(request))
            request.COOKIES[settings.FOLLOWING_COOKIE_NAME] = rules.as_cookie(in_cookie(request))
        response = get_response(request)
        # Only on a write, which signing in is, so that no reader waits for the database's lock.
        wrote = request.method == "POST" and response.status_code < 400
        if wrote and in_cookie(request) and (account := account_of(request)):
            services.adopt(account, in_cookie(request))
            store(request, {})
        if (changed := getattr(request, "changed_choices", None)) is not None:
            _write_cookie(request, response, changed)
        return response

    return middleware


def mark_choices(get_response: Handler) -> Handler:
    """Gives `data-mine` to each element whose `data-choice` is the reader's player or league.

    It works on the finished page, so that followers share the cached copy and never alter it.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        cookies = {settings.FOLLOWING_COOKIE_NAME, settings.SESSION_COOKIE_NAME}
        if cookies & request.COOKIES.keys() and (page := _markable(response)):
            marked = rules.marked(page, chosen_by(request))
            if marked != page:
                response.content = marked
                del response["ETag"], response["Content-Encoding"]  # The shared copy's.
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware


def _markable(response: HttpResponse) -> bytes:
    """The page, if it has anything to mark. The cache keeps its pages compressed."""
    if response.streaming or not response.get("Content-Type", "").startswith("text/html"):
        return b""
    is_zipped = response.get("Content-Encoding") == "gzip"
    page = gzip.decompress(response.content) if is_zipped else response.content
    return page if rules.MARKABLE in page else b""


def _write_cookie(request: HttpRequest, response: HttpResponse, choices: Choices) -> None:
    patch_cache_control(response, private=True)
    if SCRIPT_COOKIE_NAME in request.COOKIES:
        response.delete_cookie(SCRIPT_COOKIE_NAME)
    if choices:
        response.set_cookie(
            settings.FOLLOWING_COOKIE_NAME,
            rules.as_cookie(choices),
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    elif settings.FOLLOWING_COOKIE_NAME in request.COOKIES:
        response.delete_cookie(settings.FOLLOWING_COOKIE_NAME)
