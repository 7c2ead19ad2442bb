"""Requests that are turned away before anything reads them."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from leagues.sheets.limits import MAX_BYTES
from pubpoker.pages.limits import allows_upload, body_size

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_unreadable_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if body_size(request) > (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0):
            detail = f"That is too big. The limit is {MAX_BYTES // 1024**2} MB."
            return _refuse(request, 413, "too_big", detail)
        # PostgreSQL cannot compare text that holds NUL, and no id or search ever does.
        if "%00" in request.get_full_path():
            return _refuse(request, 400, "invalid", "The address holds a NUL character.")
        if not allows_upload(request):
            detail = (
                f"The limit is {settings.UPLOADS_A_MINUTE} uploads a minute. Send it again soon."
            )
            return _refuse(request, 429, "throttled", detail)
        return get_response(request)

    return middleware


def _refuse(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        errors = [{"code": code, "detail": detail, "attr": None}]
        return JsonResponse({"type": "client_error", "errors": errors}, status=status)
    return render(request, "400.html", {"detail": detail}, status=status)
