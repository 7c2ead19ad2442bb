from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from pubpoker.branding.models import Brand


def lazy_brand() -> object:
    """It is read only if it is used, so a fragment of a page costs no query."""
    return SimpleLazyObject(Brand.current)


def brand(request: HttpRequest) -> dict[str, object]:
    return {"brand": lazy_brand()}
