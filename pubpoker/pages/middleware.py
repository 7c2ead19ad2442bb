"""Middleware that requires a sign-in, and that turns an uncaught refusal into a message."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth import middleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from pubpoker.pages.views import next_page
from pubpoker.shared.problems import Refused


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    """Django's own reads the session first, which costs an open page two needless queries."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *rest: Any) -> Any:
        if getattr(view, "login_required", True):
            return super().process_view(request, view, *rest)
        return None


class NothingChosen(Exception):
    """An action on a list, with no row to act on."""


class RefusalMiddleware(MiddlewareMixin):
    """Shows the error and redirects, for a button or a list that has no form to show it on."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, NothingChosen | Refused):
            return None
        messages.error(request, str(exception))
        return redirect(next_page(request, "/"))
