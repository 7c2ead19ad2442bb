"""What the finals' routes share: who may call them, and trying a write without keeping it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.db.models import Model
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from finals.access import require_manager
from finals.models import Final
from finals.services.locking import FINALS
from pubpoker.api.permissions import HeadOfficeOverrides
from pubpoker.api.views import ApiViewSet
from pubpoker.shared.dry_run import dry_run

M = TypeVar("M", bound=Model)
Handler = Callable[..., Response]


class FinalsViewSet(ApiViewSet[M]):
    """Anyone may read the finals, and only head office may override their rules."""

    permission_classes: Any = [IsAuthenticatedOrReadOnly, HeadOfficeOverrides]


class FinalScopedViewSet(FinalsViewSet[Any]):
    """Routes below one final's address."""

    kind = Final.Kind.REGIONAL

    def final(self) -> Final:
        return get_object_or_404(FINALS, kind=self.kind, pk=self.kwargs["pk"])

    def managed_final(self) -> Final:
        final = self.final()
        require_manager(final, self.actor)
        return final


class PreviewSerializer(serializers.Serializer[Any]):
    preview = serializers.BooleanField(
        default=False, help_text="Answer with what would follow, and change nothing."
    )


def previewable(handler: Handler) -> Handler:
    @extend_schema(parameters=[PreviewSerializer])
    @wraps(handler)
    def handle(view: ApiViewSet[Any], request: Request, **arguments: str) -> Response:
        # As a plain dict, so that an empty `?preview=` is an error and not a real write.
        query = PreviewSerializer(data=request.query_params.dict())
        query.is_valid(raise_exception=True)
        if not query.validated_data["preview"]:
            return handler(view, request, **arguments)
        response = dry_run(lambda: handler(view, request, **arguments))
        response.status_code = status.HTTP_200_OK
        return response

    return handle
