from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from pubpoker.api.views import ApiViewSet
from pubpoker.audit.queries import AuditLine, audit_lines, trail


class AuditQuerySerializer(serializers.Serializer[Any]):
    league = serializers.CharField(source="scope", required=False, help_text="An id.")
    search = serializers.CharField(max_length=100, required=False)
    overrides = serializers.BooleanField(default=False, help_text="Only rules that were set aside.")


class AuditEntrySerializer(serializers.Serializer[AuditLine]):
    at = serializers.DateTimeField(source="entry.at")
    actor = serializers.CharField(
        source="entry.actor", allow_null=True, help_text="Null for a job."
    )
    action = serializers.CharField(source="entry.action")
    sentence = serializers.CharField(help_text="What the actor did.")
    league = serializers.SerializerMethodField()
    overridden = serializers.ListField(child=serializers.CharField(), source="entry.overridden")
    reason = serializers.CharField(source="entry.reason", allow_blank=True)

    def get_league(self, line: AuditLine) -> str | None:
        return line.entry.scope or None


class AuditViewSet(ApiViewSet[Any]):
    """Who did what and when, newest first. An organiser sees only their own leagues' entries."""

    serializer_class = AuditEntrySerializer
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=[AuditQuerySerializer])
    def list(self, request: Request) -> Response:
        entries = trail(**self.validated(AuditQuerySerializer))
        if not self.actor.is_head_office:
            entries = entries.filter(scope__in=access.organised_by(self.actor).values("pk"))
        return self.paginate(entries, transform=audit_lines)
