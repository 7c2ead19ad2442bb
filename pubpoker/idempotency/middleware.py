"""Answers a repeated request with the first one's response."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from http import HTTPStatus

from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils import timezone

from pubpoker.api.errors import error_response
from pubpoker.idempotency.keys import HEADER, Key
from pubpoker.idempotency.models import Receipt
from pubpoker.pages.limits import is_upload

ALREADY_SENT = "That form was sent twice, and counts once."
GIVEN_UP_FOR_DEAD = timedelta(minutes=1)


class IdempotencyMiddleware:
    """It stands outside the session and the messages, so that a repeat gets their cookies too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if (key := Key.of(request)) is None:
            return self.get_response(request)
        # The receipt is committed with the write, and its row makes a repeat wait for the first.
        is_atomic = not _is_slow(request)
        with transaction.atomic() if is_atomic else _in_turn(key):
            with transaction.atomic():
                receipt, _ = Receipt.objects.select_for_update().get_or_create(pk=key.receipt_id)
            if receipt.request_hash == key.request_hash:
                return _replay(request, key, receipt)
            if receipt.request_hash and not key.from_form:
                return _key_reused()
            response = self.get_response(request)
            if _succeeded(key, response):
                receipt.request_hash, receipt.response = key.request_hash, key.encrypt(response)
                receipt.at = timezone.now()
                receipt.save()
            elif response.status_code >= 500 and is_atomic:
                transaction.set_rollback(True)
            else:
                Receipt.objects.filter(pk=receipt.pk, request_hash="").delete()
        return response


@contextmanager
def _in_turn(key: Key) -> Iterator[None]:
    """With no transaction to hold the receipt's row, a repeat waits for the first's claim on it."""
    row = Receipt.objects.filter(pk=key.receipt_id)
    while True:
        Receipt.objects.get_or_create(pk=key.receipt_id)
        now = timezone.now()
        if row.exclude(claimed_at__gt=now - GIVEN_UP_FOR_DEAD).update(claimed_at=now):
            break
        time.sleep(0.1)
    try:
        yield
    finally:
        row.filter(claimed_at=now).update(claimed_at=None)


def _is_slow(request: HttpRequest) -> bool:
    """Reading a file, hashing a password or previewing an import must not hold the write lock.

    Such a view, or API action, is marked `transaction.non_atomic_requests`.
    """
    try:
        view = resolve(request.path_info).func
    except Resolver404:
        return False
    if actions := getattr(view, "actions", None):
        view = getattr(vars(view)["cls"], actions.get(str(request.method).lower(), ""), view)
    is_marked = hasattr(view, "_non_atomic_requests")
    return is_marked or view.__module__.startswith("allauth.") or is_upload(request)


def _succeeded(key: Key, response: HttpResponse) -> bool:
    """A page that answers 200 is showing its form again, with errors or a question."""
    if key.from_form:
        return response.status_code in (HTTPStatus.CREATED, HTTPStatus.FOUND, HTTPStatus.SEE_OTHER)
    return response.status_code < HTTPStatus.MULTIPLE_CHOICES


def _replay(request: HttpRequest, key: Key, receipt: Receipt) -> HttpResponse:
    response = key.decrypt(bytes(receipt.response))
    response["Idempotent-Replayed"] = "true"
    if (said := response.cookies.get(CookieStorage.cookie_name)) and said.value:
        # Someone who went back to do it again on purpose must not read "Added" alone.
        request.COOKIES[said.key] = said.value
        storage = CookieStorage(request)
        storage.add(messages.INFO, ALREADY_SENT)
        storage.update(response)
    return response


def _key_reused() -> HttpResponse:
    detail = f"That {HEADER} was used for another body. Give each new request a new key."
    return error_response(HTTPStatus.CONFLICT, "idempotency_key_reused", detail)
