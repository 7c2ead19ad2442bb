"""The numbers that a league may set in any rule book, read from the book's own annotations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from operator import attrgetter
from typing import Any

import tomli_w
from msgspec import inspect

from scoring.books import SCHEMES, Book


@dataclass(frozen=True)
class Setting:
    key: str
    """Dotted inside a group, as in "chip_values.red"."""
    title: str
    kind: inspect.Type

    def value_in(self, book: Book) -> Any:
        return attrgetter(self.key)(book.parameters)


@cache
def settings_of(rules: str) -> tuple[Setting, ...]:
    """The book's own come first, and then those that every book has."""
    parameters = type(SCHEMES[rules].defaults)
    found = _titled(inspect.type_info(parameters))
    own = parameters.__annotations__
    return tuple(sorted(found, key=lambda each: each.key.partition(".")[0] not in own))


def numbers_of(book: Book) -> dict[str, Any]:
    """What a league may set, in the shape that `check_book` reads."""
    return nested({each.key: _plain(each.value_in(book)) for each in settings_of(book.scheme.key)})


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    """Dotted keys become groups."""
    top: dict[str, Any] = {}
    for key, value in values.items():
        *groups, name = key.split(".")
        group = top
        for each in groups:
            group = group.setdefault(each, {})
        group[name] = value
    return top


def differences(one: Book, other: Book) -> list[Setting]:
    """Between two sets of one book's numbers."""
    settings = settings_of(one.scheme.key)
    return [each for each in settings if each.value_in(one) != each.value_in(other)]


def scheme_file(book: Book) -> str:
    """What `read_scheme_file` reads. TOML has no null, so an empty setting is left out."""
    given = {key: value for key, value in numbers_of(book).items() if value is not None}
    return tomli_w.dumps({"rules": book.scheme.key, **given})


def _titled(group: inspect.Type, prefix: str = "") -> Iterator[Setting]:
    for field in group.fields if isinstance(group, inspect.DataclassType) else ():
        key, kind = prefix + field.name, field.type
        if isinstance(kind, inspect.Metadata):
            title, kind = (kind.extra_json_schema or {}).get("title"), kind.type
            if title and not isinstance(kind, inspect.DataclassType):
                yield Setting(key, title, kind)
        yield from _titled(kind, f"{key}.")


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return int(value) if isinstance(value, Decimal) and value == int(value) else value
