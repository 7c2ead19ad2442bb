"""Decorators that name a handler's serializer once, for both the view and the OpenAPI schema."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.fields import empty

from pubpoker.api.views import SerializerClass

Handler = TypeVar("Handler", bound=Callable[..., Any])


def accepts(
    request: SerializerClass | None, responses: Any = empty
) -> Callable[[Handler], Handler]:
    """The serializer of the request's body, which `ApiViewSet.validated` then uses."""

    def decorate(handler: Any) -> Any:
        handler.request_serializer = request
        return extend_schema(request=request, responses=responses)(handler)

    return decorate


def post_action(
    request: SerializerClass | None = None, responses: Any = empty, **options: Any
) -> Callable[[Handler], Handler]:
    """A POST `action` that `accepts` this body, or none."""
    return lambda handler: accepts(request, responses)(_action(handler, "post", **options))


def list_action(
    row: SerializerClass, *parameters: Any, **options: Any
) -> Callable[[Handler], Handler]:
    """A GET `action` that answers with a page of rows, and ignores the viewset's filters."""
    schema = extend_schema(parameters=[*parameters], responses=row(many=True), filters=False)
    return lambda handler: schema(_action(handler, "get", serializer_class=row, **options))


def ok_or_created(serializer_class: SerializerClass) -> dict[int, SerializerClass]:
    """The `responses` of a write that answers 200 if its row was already there."""
    return {200: serializer_class, 201: serializer_class}


def _action(handler: Any, method: Any, detail: bool = True, **options: Any) -> Any:
    options.setdefault("url_path", handler.__name__.replace("_", "-"))
    return action(methods=[method], detail=detail, **options)(handler)
