"""Requests that are turned away before anything reads them."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse

from pubpoker.accounts.sessions import SessionStore
from pubpoker.pages.limits import MAX_ANONYMOUS_BODY, allows_upload, body_size
from pubpoker.server.views import failure, too_big

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_unreadable_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot compare text that holds NUL, and no id, search or cookie of ours does.
        request.COOKIES = {name: v for name, v in request.COOKIES.items() if "\0" not in v}
        if "%00" in request.get_full_path():
            return failure(request, 400, "invalid", "The address holds a NUL character.")
        if body_size(request) > (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0):
            return too_big(request)
        if body_size(request) > MAX_ANONYMOUS_BODY and _is_a_visitors_form(request):
            return failure(request, 413, "too_big", "Sign in before you send anything so big.")
        # Under WSGI, Django would take the body for an empty one.
        if "Transfer-Encoding" in request.headers and not request.headers.get("Content-Length"):
            return failure(request, 411, "length_required", "Send a Content-Length header.")
        if not allows_upload(request):
            detail = (
                f"The limit is {settings.UPLOADS_A_MINUTE} uploads a minute. Send it again soon."
            )
            return failure(request, 429, "throttled", detail)
        return get_response(request)

    return middleware


def _is_a_visitors_form(request: HttpRequest) -> bool:
    """A form is parsed before `request.user` is set. The API's parser does its own check."""
    if request.path.startswith("/api/"):
        return False
    return SESSION_KEY not in SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
