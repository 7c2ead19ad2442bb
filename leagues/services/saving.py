"""Saving a row's own fields, with what the model objects to turned into a refusal."""

from collections.abc import Mapping

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Model

from pubpoker.problems import Problem, Refused


def save_fields(row: Model, fields: Mapping[str, object]) -> str:
    """Set and save `fields`. Returns the labels of those that changed, for the audit trail."""
    adding = row._state.adding
    changed = [name for name, value in fields.items() if adding or getattr(row, name) != value]
    for name in changed:
        setattr(row, name, fields[name])
    _validate(row)
    try:
        with transaction.atomic():
            row.save(update_fields=None if adding else changed)
    except IntegrityError:
        _validate(row)  # A rival took the name in between, and can now be seen.
        raise
    labels = {field.name: str(field.verbose_name) for field in row._meta.fields}
    return ", ".join(labels[name] for name in changed)


def _validate(row: Model) -> None:
    try:
        row.full_clean()
    except ValidationError as error:
        problems = [
            Problem("name_taken", message, "name", conflict=True)
            if field == NON_FIELD_ERRORS
            else Problem("invalid", message, field)
            for field, messages in error.message_dict.items()
            for message in messages
        ]
        raise Refused(*problems) from error
