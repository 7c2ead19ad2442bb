from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from finals.access import require_manager
from finals.api.base import FinalsViewSet
from finals.models import Final
from finals.queries import exports
from pubpoker.api.downloads import FileTypeSerializer, IgnoreAcceptHeader, table_download


class FinalTableSerializer(serializers.Serializer[Any]):
    table = serializers.ChoiceField(list(exports.TABLES), default="field")


class FinalExportViewSet(FinalsViewSet[Final]):
    queryset = Final.objects.select_related("championship")
    content_negotiation_class = IgnoreAcceptHeader

    @extend_schema(parameters=[FinalTableSerializer])
    @table_download
    def retrieve(self, request: Request, pk: str) -> HttpResponse:
        """Any final's field or result or, for its managers, its door list."""
        final, table = self.get_object(), self.validated(FinalTableSerializer)["table"]
        if table == exports.DOOR:
            if not request.user.is_authenticated:
                raise NotAuthenticated
            require_manager(final, request.user)
        filetype = self.validated(FileTypeSerializer)["type"]
        return exports.final_file(final, table, request.user, filetype)
