from typing import Any

from django.urls import URLPattern, path
from rest_framework.viewsets import ViewSetMixin


def route(address: str, name: str, viewset: type[ViewSetMixin], **handlers: Any) -> URLPattern:
    """An address that a router cannot make. `handlers` maps HTTP methods to the viewset's."""
    return path(address, viewset.as_view(handlers), name=name)
