"""The stylesheet, icons and manifest that give the site the company's look."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from pubpoker.branding.addresses import icon_path
from pubpoker.branding.drawing import as_png, draw_icon, draw_mark
from pubpoker.branding.models import Brand
from pubpoker.branding.rules.shades import stylesheet_of
from pubpoker.pages.caching import kept_for_a_year
from pubpoker.pages.views import public_page
from pubpoker.pictures.models import Picture


@public_page
@kept_for_a_year
def stylesheet(request: HttpRequest, colour: str, digest: str) -> HttpResponse:
    return HttpResponse(stylesheet_of(f"#{colour}"), "text/css")


@public_page
@kept_for_a_year
def icon(request: HttpRequest, colour: str, source: str, side: str) -> HttpResponse:
    picture = draw_icon(_drawn_from(source), f"#{colour}", int(side))
    return HttpResponse(as_png(picture), "image/png")


@public_page
@kept_for_a_year
def mark(request: HttpRequest, colour: str, source: str) -> HttpResponse:
    return HttpResponse(as_png(draw_mark(_drawn_from(source), f"#{colour}")), "image/png")


@public_page
def manifest(request: HttpRequest) -> HttpResponse:
    brand = Brand.current()
    small = {"src": icon_path(brand, 192), "sizes": "192x192", "type": "image/png"}
    large = {"src": icon_path(brand, 512), "sizes": "512x512", "type": "image/png"}
    content = {
        "name": brand.name,
        "short_name": brand.name,
        "description": "Run the night and send the result.",
        "lang": "en-GB",
        "start_url": reverse("due"),
        "scope": "/",
        "display": "standalone",
        "background_color": brand.colour,
        "theme_color": brand.colour,
        "icons": [small, large | {"purpose": "any maskable"}],
    }
    return JsonResponse(content, content_type="application/manifest+json")


def _drawn_from(source: str) -> bytes | str:
    """An initial as it stands, or the logo that has this id."""
    if len(source) == 1:
        return source
    logos = Picture.objects.filter(pk__in=Brand.objects.values("logo"))
    return bytes(get_object_or_404(logos, pk=source).content)
