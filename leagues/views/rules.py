"""How a league scores."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


@login_not_required
def rules(request: HttpRequest, pk: str) -> HttpResponse:
    return redirect("league", pk)
