"""Which rows something else points to, in any app."""

from collections.abc import Mapping
from typing import Any

from django.db.models import ManyToOneRel, Model, Q, QuerySet


def depended_on(rows: QuerySet[Any], *, besides: Mapping[type[Model], Q | None]) -> set[Any]:
    """The primary keys of those `rows` that a foreign key leads to.

    `besides` says which of a model's rows do not count. None means all of them.
    """
    found: set[Any] = set()
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            model, column = relation.field.model, relation.field.name
            if (passed_over := besides.get(model, Q())) is not None:
                pointing = model._base_manager.filter(**{f"{column}__in": rows.values("pk")})
                pointing = pointing.exclude(passed_over).order_by()
                found.update(pointing.values_list(column, flat=True).distinct())
    return found
