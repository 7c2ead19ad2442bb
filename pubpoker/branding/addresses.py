"""Where a brand's stylesheet and icons are. Each address names all that its file is made from."""

from hashlib import sha256

from django.templatetags.static import static
from django.urls import reverse

from pubpoker.branding.drawing import initial_of
from pubpoker.branding.models import Brand
from pubpoker.branding.rules.shades import stylesheet_of


def stylesheet_path(brand: Brand) -> str:
    """The digest renews it when a release derives other shades from the same colour."""
    digest = sha256(stylesheet_of(brand.colour).encode()).hexdigest()[:8]
    return reverse("brand-stylesheet", args=[brand.colour[1:], digest])


def icon_path(brand: Brand, side: int = 192) -> str:
    if not brand.has_own_look:
        return static(f"icons/{side}.png")
    return reverse("brand-icon", args=[brand.colour[1:], _source(brand), side])


def favicon_path(brand: Brand) -> str:
    return icon_path(brand) if brand.has_own_look else static("icon.svg")


def mark_path(brand: Brand) -> str:
    if not brand.has_own_look:
        return static("icon.svg")
    return reverse("brand-mark", args=[brand.colour[1:], _source(brand)])


def _source(brand: Brand) -> str:
    return brand.logo_id or initial_of(brand.name)
