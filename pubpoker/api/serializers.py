"""Response serializers whose fields are derived from a dataclass.

`class SumSerializer(DerivedSerializer[Sum])` publishes every field of `Sum` that is not in
`exclude`, including any added later. So a class that holds private data is not derived: its
serializer lists what may be shown. A model becomes its id, and a nested dataclass an object.
Declare a field only to add it, describe it or change its type.

The class has no docstring, because every schema without one would inherit it.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from types import GenericAlias
from typing import Any, TypeVar, get_args

from rest_framework.serializers import ChoiceField
from rest_framework_dataclasses.field_utils import TypeInfo
from rest_framework_dataclasses.serializers import DataclassSerializer, SerializerFieldDefinition
from rest_framework_dataclasses.types import Dataclass

from pubpoker.api.fields import NumberField

T = TypeVar("T", bound=Dataclass)


class DerivedSerializer(DataclassSerializer[T]):
    exclude: Sequence[str] = ()
    serializer_field_mapping = {
        **DataclassSerializer.serializer_field_mapping,
        Decimal: NumberField,
    }

    # DRF's own hook throws the type argument away.
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init_subclass__(cls) -> None:
        [dataclass] = get_args(cls.__orig_bases__[0])  # type: ignore[attr-defined]
        name = cls.__name__.removesuffix("Serializer")
        options = {"dataclass": dataclass, "exclude": cls.exclude, "ref_name": name}
        cls.Meta = type("Meta", (), options)  # type: ignore[attr-defined]

    @property
    def serializer_dataclass_field(self) -> type[Any]:
        return DerivedSerializer

    def get_default_field_names(self, declared_fields: Iterable[str]) -> Iterable[str]:
        return [*self.dataclass_definition.fields, *declared_fields]

    def build_typed_field(self, *args: Any) -> SerializerFieldDefinition:
        """A response always has the field, even if the dataclass gives it a default."""
        field_class, options = super().build_typed_field(*args)
        return field_class, {**options, "required": True}

    def build_enum_field(self, field_name: str, type_info: TypeInfo) -> SerializerFieldDefinition:
        """Keeps the members' Python names out of the schema."""
        members: Any = type_info.base_type
        return ChoiceField, {"choices": [each.value for each in members]}
