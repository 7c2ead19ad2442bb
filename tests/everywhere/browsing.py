"""Requests that leave no trace, so that one world and one sign-in serve a whole sweep."""

from contextlib import contextmanager
from copy import deepcopy

from django.db import transaction
from django.urls import reverse

PLAUSIBLE = {"name": "X", "reason": "X", "version": 2, "email": "x@example.com", "adult": "on"}


@contextmanager
def taken_back(client):
    """Whatever is stored inside it, in the database or in the client's cookies."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


def visit(client, method, address):
    return client.post(address, PLAUSIBLE) if method == "post" else client.get(address)


def let_in(response):
    asked_to_sign_in = response.get("Location", "").startswith(f"{reverse('account_login')}?next=")
    return response.status_code not in (403, 404) and not asked_to_sign_in
