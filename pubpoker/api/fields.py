from collections.abc import Callable, Mapping
from copy import copy, deepcopy
from decimal import Decimal
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from pubpoker.api.errors import ProblemSerializer

M = TypeVar("M", bound=Model)
T = TypeVar("T")

MAX_IDS = 1000
MAX_REASON_LENGTH = 500
_PLAIN_FIELDS = (
    serializers.BooleanField,
    serializers.CharField,
    serializers.DateField,
    serializers.DecimalField,
    serializers.IntegerField,
)
UNKNOWN_ID = "Nothing that you can use here has the id “{pk_value}”."


class QuickSerializer(serializers.Serializer[T]):
    # For a busy route's serializers. No docstring, as every schema without one would inherit it.

    def get_fields(self) -> dict[str, Any]:
        """DRF builds each field anew for every request. One that holds no others can be copied."""
        return {
            name: copy(field) if isinstance(field, _PLAIN_FIELDS) else deepcopy(field)
            for name, field in self._declared_fields.items()
        }


class IdField(serializers.PrimaryKeyRelatedField[M]):
    """One row, by id. A row outside `among` gets the same error as one that does not exist."""

    default_error_messages = {"does_not_exist": UNKNOWN_ID}

    def __init__(self, among: Callable[[Mapping[str, Any]], QuerySet[M]], **kwargs: Any) -> None:
        """`among` is given the serializer's context."""
        self.among = among
        super().__init__(pk_field=serializers.CharField(), **kwargs)

    def get_queryset(self) -> QuerySet[M]:
        return self.among(self.context)

    def to_internal_value(self, data: Any) -> M:
        return super().to_internal_value(serializers.CharField(max_length=50).run_validation(data))


class IdsField(serializers.ListField):
    """Many rows, by id, fetched in one query."""

    child = serializers.CharField(max_length=50)
    default_error_messages = {"does_not_exist": UNKNOWN_ID}

    def __init__(self, model: type[Model], **kwargs: Any) -> None:
        self.model = model
        super().__init__(allow_empty=False, max_length=MAX_IDS, **kwargs)

    def to_internal_value(self, data: Any) -> list[Any]:
        ids = super().to_internal_value(data)
        rows = self.model._default_manager.in_bulk(ids)
        if unknown := [each for each in ids if each not in rows]:
            self.fail("does_not_exist", pk_value=unknown[0])
        return list(rows.values())


class ReasonField(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_REASON_LENGTH, **kwargs)


@extend_schema_field(OpenApiTypes.NUMBER)
class NumberField(serializers.DecimalField):
    """A `Decimal` as a JSON number, with no decimal point if it is whole."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_digits=None, decimal_places=None, **kwargs)

    def to_representation(self, value: Decimal) -> int | float:  # type: ignore[override]
        return int(value) if value == int(value) else float(value)


@extend_schema_field(OpenApiTypes.URI)
class PageField(serializers.ReadOnlyField):
    """The address of a row's page, on the host and port that the request came to."""

    def __init__(self, source: str | None = "get_absolute_url", **kwargs: Any) -> None:
        super().__init__(source=source, **kwargs)

    def to_representation(self, value: str) -> str | None:
        return self.context["request"].build_absolute_uri(value) if value else None


@extend_schema_field(ProblemSerializer(many=True))
class WarningsField(serializers.ReadOnlyField):
    """The `warnings` in the context, since they belong to the request and not to the row."""

    def get_attribute(self, instance: object) -> Any:
        return ProblemSerializer(self.context.get("warnings", ()), many=True).data


class HasMailServerField(serializers.BooleanField):
    """For the reply to a request that would send mail."""

    def __init__(self) -> None:
        super().__init__(read_only=True, help_text="If false, this site sends no e-mail.")

    def get_attribute(self, instance: object) -> bool:
        return settings.HAS_MAIL_SERVER
