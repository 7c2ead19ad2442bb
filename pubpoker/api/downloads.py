"""Routes that answer with a spreadsheet."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from pubpoker.shared.exports import CONTENT_TYPES

FILES = {filetype: (200, each.partition(";")[0]) for filetype, each in CONTENT_TYPES.items()}


class FileTypeSerializer(serializers.Serializer[Any]):
    type = serializers.ChoiceField(list(CONTENT_TYPES), default="csv")


class IgnoreAcceptHeader(DefaultContentNegotiation):
    """The query chooses the file, so `Accept: text/csv` is no error. Failures are still JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


table_download = extend_schema(
    parameters=[FileTypeSerializer], responses=dict.fromkeys(FILES.values(), OpenApiTypes.BINARY)
)
workbook_download = extend_schema(responses={FILES["xlsx"]: OpenApiTypes.BINARY})
