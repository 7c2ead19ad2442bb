"""Answers to requests that no view could serve: a page, or the API's usual errors."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from leagues.sheets.limits import MAX_BYTES
from pubpoker.api.errors import error_response
from pubpoker.pages.limits import limit_passed
from pubpoker.shared import disk


def failure(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return error_response(status, code, detail)
    is_ours = status >= HTTPStatus.INTERNAL_SERVER_ERROR
    # With no request, the page needs neither the session nor the database.
    page = render_to_string("500.html" if is_ours else "400.html", {"detail": detail})
    return HttpResponse(page, status=status)


def too_big(request: HttpRequest) -> HttpResponse:
    detail = f"That is too big. The limit is {MAX_BYTES // 1024**2} MB."
    return failure(request, 413, "too_big", detail)


def timed_out(request: HttpRequest) -> HttpResponse:
    detail = "Only part of that arrived, so nothing was saved. Send it again."
    return failure(request, 408, "timed_out", detail)


def disk_full(request: HttpRequest) -> HttpResponse:
    disk.note_full()
    detail = (
        "The site's disk is full, so that was not saved. Tell whoever runs the site, and send it "
        "again once they have made room."
    )
    return failure(request, 507, "disk_full", detail)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if detail := limit_passed(exception):
        return failure(request, 400, "parse_error", detail)
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if disk.is_out_of_space(error):
        return disk_full(request)
    if disk.is_busy(error):
        detail = "The site was too busy, so that was not saved. Send it again soon."
        return failure(request, 503, "busy", detail)
    detail = "The fault is ours, and nothing was half saved. Try again in a moment."
    return failure(request, 500, "error", detail)
