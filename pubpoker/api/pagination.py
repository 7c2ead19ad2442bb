from typing import Any

from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

PAGE_SIZE = 200
MAX_PAGE_SIZE = 1000
MAX_OFFSET = 10**9


class WindowSerializer(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, default=PAGE_SIZE)
    offset = serializers.IntegerField(min_value=0, max_value=MAX_OFFSET, default=0)


class NextPagination(BasePagination):
    """`{"next", "results"}`. One row too many shows whether there is more, without a count."""

    next: str | None = None

    def paginate_queryset(
        self, queryset: Any, request: Request, view: APIView | None = None
    ) -> list[Any]:
        window = WindowSerializer(data=request.query_params)
        window.is_valid(raise_exception=True)
        limit = min(window.validated_data["limit"], MAX_PAGE_SIZE)
        start = window.validated_data["offset"]
        limit = self.rows_that_fit(queryset, start, limit)
        rows = list(queryset[start : start + limit + 1])
        if len(rows) > limit:
            self.next = replace_query_param(request.build_absolute_uri(), "offset", start + limit)
        return rows[:limit]

    def rows_that_fit(self, queryset: Any, start: int, limit: int) -> int:
        """For rows that hold lists of their own, and so can make a page too costly."""
        return limit

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.next, "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": ["string", "null"], "format": "uri"}
        return {
            "type": "object",
            "required": ["next", "results"],
            "properties": {"next": link, "results": schema},
        }

    def get_schema_operation_parameters(self, view: APIView) -> list[dict[str, Any]]:
        return [
            {
                "name": "limit",
                "in": "query",
                "description": f"Rows on a page. No page holds more than {MAX_PAGE_SIZE:,}.",
                "schema": {"type": "integer", "minimum": 1, "default": PAGE_SIZE},
            },
            {
                "name": "offset",
                "in": "query",
                "description": "Rows to skip.",
                "schema": {"type": "integer", "minimum": 0, "maximum": MAX_OFFSET},
            },
        ]
