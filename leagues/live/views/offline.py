"""The service worker, which lets the organiser's pages work offline."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from pubpoker.config.folders import bundled


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the addresses below its own, so it cannot stay under `static/`."""
    script = (bundled("static") / "js/live/service-worker.js").read_bytes()
    return HttpResponse(script, "text/javascript", headers={"Cache-Control": "no-cache"})
