from django_filters import rest_framework as filters


class Filters(filters.FilterSet):  # type: ignore[misc]
    """Ids are filtered as text, so a hidden row and a missing one both give an empty list."""


def id_filter(path: str) -> filters.CharFilter:
    return filters.CharFilter(field_name=path, help_text="An id.")


def search_filter(**how: str) -> filters.CharFilter:
    """Matches part of the `name`, unless given another `field_name` or a `method`."""
    return filters.CharFilter(
        **{"field_name": "name", **how}, lookup_expr="icontains", max_length=100
    )
