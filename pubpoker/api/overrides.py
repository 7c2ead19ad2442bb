"""Setting a rule aside: `override: {codes, reason}` on a write."""

from typing import Any

from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from pubpoker.api.fields import ReasonField
from pubpoker.shared.problems import NO_OVERRIDE, Override


class OverrideSerializer(serializers.Serializer[Override]):
    codes = serializers.ListField(
        child=serializers.CharField(max_length=50),
        max_length=20,
        help_text="The refusals to set aside. A code that cannot be overridden has no effect.",
    )
    reason = ReasonField()


class OverridingSerializer(serializers.Serializer[Any]):
    """A write whose validated data always holds an `Override`, empty if none was sent."""

    override = OverrideSerializer(default=None, allow_null=True)

    def validate_override(self, sent: dict[str, Any] | None) -> Override:
        return Override(frozenset(sent["codes"]), sent["reason"]) if sent else NO_OVERRIDE


def sends_override(request: Request) -> bool:
    """Asked before the body is validated, so it holds for a malformed override too."""
    return request.method not in SAFE_METHODS and request.data.get("override") is not None
