"""What each place earns."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


@login_not_required
def calculator(request: HttpRequest) -> HttpResponse:
    return redirect("home")
