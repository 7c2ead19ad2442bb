from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters

from pubpoker.shared.search import words_in


class Filters(filters.FilterSet):  # type: ignore[misc]
    """Ids are filtered as text, so a hidden row and a missing one both give an empty list."""


def id_filter(path: str) -> filters.CharFilter:
    return filters.CharFilter(field_name=path, help_text="An id.")


def search_filter(*fields: str) -> filters.CharFilter:
    def search(rows: QuerySet[Any], name: str, text: str) -> QuerySet[Any]:
        return rows.filter(words_in(text, *fields))

    help_text = "Words to find, whatever their case, accents or punctuation."
    return filters.CharFilter(method=search, max_length=100, help_text=help_text)
