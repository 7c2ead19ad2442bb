from functools import cache
from threading import Lock
from typing import Any

from drf_spectacular import openapi
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import OpenApiParameter

from pubpoker.api.errors import FailureSerializer
from pubpoker.idempotency.keys import HEADER

_MAKING = Lock()
_ANY_REQUEST = {
    "400": "Bad input.",
    "401": "The token is missing or wrong.",
    "403": "The caller may not do this.",
    "404": "There is no such thing, or it is hidden from the caller.",
}
_WRITES = {
    "409": "It conflicts with what is stored.",
    "413": "The body is too big.",
    "415": "The body's type is not one that this route reads.",
    "429": "Too many uploads, or reports, in a short time.",
}


_IDEMPOTENCY_KEY = OpenApiParameter(
    HEADER,
    location=OpenApiParameter.HEADER,
    description="Any text. A repeat with the same key gets the first reply, and changes nothing.",
)


class AutoSchema(openapi.AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        return [] if self.method == "GET" else [_IDEMPOTENCY_KEY]

    def get_filter_backends(self) -> list[Any]:
        """django-filter's extension wants a model, which a view with no filters may not have."""
        return super().get_filter_backends() if hasattr(self.view, "filterset_class") else []

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        """Adds the failures that every route shares, unless it describes one itself."""
        operation = super().get_operation(*args, **kwargs)
        if operation:
            failure = self.resolve_serializer(FailureSerializer(), "response").ref
            content = {"application/json": {"schema": failure}}
            for code, why in (_ANY_REQUEST | ({} if self.method == "GET" else _WRITES)).items():
                operation["responses"].setdefault(code, {"description": why, "content": content})
        return operation


class CachedGenerator(SchemaGenerator):
    """The document takes a second to make, and is the same for every request."""

    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        with _MAKING:
            return _document()


@cache
def _document() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
