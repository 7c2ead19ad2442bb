"""Dead ends that deserve a sentence and a way back, not an error page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from pubpoker.pages.views import next_page
from pubpoker.problems import Refused


class NothingChosen(Exception):
    """An action on a list, with no row to act on."""


class DeadEndMiddleware(MiddlewareMixin):
    """Also catches a refusal of a lone button, which has no form to show it on."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, NothingChosen | Refused):
            return None
        messages.error(request, str(exception))
        return redirect(next_page(request, "/"))
