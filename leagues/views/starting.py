"""Starting a league of one's own."""

from django.http import HttpResponse
from django.shortcuts import redirect

from pubpoker.pages.views import SignedInRequest


def start_league(request: SignedInRequest) -> HttpResponse:
    return redirect("home")
