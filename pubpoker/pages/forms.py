"""Form rendering, widgets, and showing a service's refusal on a form."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from pubpoker.shared.problems import Refused

AnyField = TypeVar("AnyField", bound=forms.Field)


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def show_refusal(form: forms.BaseForm, refused: Refused) -> None:
    """Add each of a service's problems to its field, or to the form if no field shows it."""
    for problem in refused.problems:
        shown = problem.attr in form.fields and not form[problem.attr or ""].is_hidden
        error = forms.ValidationError(problem.detail, problem.code)
        form.add_error(problem.attr if shown else None, error)


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        show_refusal(form, refused)


def sometimes_needed(field: AnyField) -> AnyField:
    """For a field that only some answers need: it can be left empty, but is not called optional."""
    field.required = False
    field.sometimes_needed = True  # type: ignore[attr-defined]
    return field
