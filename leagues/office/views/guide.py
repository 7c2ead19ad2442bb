"""The set-up guide's own page, which still opens once the guide has left the board."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from leagues.office.queries.guide import guide_is_offered, setup_guide
from leagues.office.services.guide import set_guide_dismissed
from pubpoker.pages.views import SignedInRequest, require_head_office


@require_safe
def guide(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    context = {"guide": setup_guide(), "is_offered": guide_is_offered()}
    return render(request, "office/guide/page.html", context)


@require_POST
def dismiss(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    set_guide_dismissed(True)
    messages.success(request, f"The guide is hidden. You can still open it at {reverse('guide')}")
    return redirect("board")
