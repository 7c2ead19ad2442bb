from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from pubpoker.pages.caching import kept_for_a_year
from pubpoker.pages.views import public_page
from pubpoker.pictures.models import Picture


@public_page
@kept_for_a_year
def picture(request: HttpRequest, pk: str) -> HttpResponse:
    """Open to whoever has its address, which a new picture never shares."""
    content = get_object_or_404(Picture, pk=pk).content
    return HttpResponse(content, content_type="image/webp")
