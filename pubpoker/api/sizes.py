"""Lengths are checked before anything else, as DRF would first validate every item of a list."""

from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail

MAX_ITEMS = 1000
"""In a list or an object that sets no limit of its own."""


def refuse_long_lists(serializer: serializers.BaseSerializer[Any]) -> None:
    if errors := _too_long(serializer, serializer.initial_data):
        raise serializers.ValidationError(errors)


def _too_long(field: Any, data: Any) -> Any:
    """The first list that is too long, nested as DRF nests its errors, or nothing."""
    if not isinstance(data, list | dict):
        return None
    if isinstance(field, serializers.Serializer) and isinstance(data, dict):
        parts = [(name, each, data.get(name)) for name, each in field.fields.items()]
    elif hasattr(field, "child"):
        most = getattr(field, "max_length", None) or MAX_ITEMS
        if len(data) > most:
            wording = field.error_messages.get("too_many", "Send at most {most:,} of these.")
            return [ErrorDetail(wording.format(most=most), "max_length")]
        items = data.items() if isinstance(data, dict) else enumerate(data)
        parts = [(str(key), field.child, item) for key, item in items]
    else:
        return None
    for key, part, value in parts:
        if not part.read_only and (errors := _too_long(part, value)):
            return {key: errors}
    return None
