"""The health checks, and the responses to requests that no other view could serve."""

import sys
from contextlib import suppress
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache

from leagues.office.queries.board import upkeep_warnings
from leagues.sheets.limits import MAX_BYTES
from pubpoker.api.errors import error_response
from pubpoker.branding.models import Brand
from pubpoker.pages.limits import limit_passed
from pubpoker.pictures.cleaning import MAX_MEGABYTES
from pubpoker.shared import disk


def failure(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    """A page, or the API's usual errors."""
    if request.path.startswith("/api/"):
        return error_response(status, code, detail)
    is_ours = status >= HTTPStatus.INTERNAL_SERVER_ERROR
    # With no request, the page needs no session.
    context = {"detail": detail, "brand": _brand_if_readable()}
    page = render_to_string("500.html" if is_ours else "400.html", context)
    return HttpResponse(page, status=status)


def _brand_if_readable() -> Brand:
    """A database that has just failed is not waited for again."""
    if not isinstance(sys.exception(), DatabaseError):
        with suppress(DatabaseError):
            return Brand.current()
    return Brand()


def too_big(request: HttpRequest) -> HttpResponse:
    detail = (
        f"That is too big. The limit is {MAX_MEGABYTES} MB for a picture, "
        f"and {MAX_BYTES // 1024**2} MB for any other file."
    )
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


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while this process can reach its database, and has room to write."""
    if disk.is_full():
        return JsonResponse({"database": "full"}, status=503)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503)
    return JsonResponse({"database": "up"})


@login_not_required
@never_cache
def jobs_health(request: HttpRequest) -> JsonResponse:
    """200 while the sweep runs and mail goes out. It is for alerts, and not for restarts."""
    try:
        faults = [each.code for each in upkeep_warnings()]
    except DatabaseError:
        faults = ["database_down"]
    return JsonResponse({"faults": faults}, status=503 if faults else 200)
