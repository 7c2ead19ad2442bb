"""Form rendering, widgets, and showing a service's refusal on a form."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from pubpoker.branding.context_processors import lazy_brand
from pubpoker.shared.phrases import money
from pubpoker.shared.prices import read_price, typed_price
from pubpoker.shared.problems import Refused

AnyField = TypeVar("AnyField", bound=forms.Field)


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> str:
        """A form is drawn with no request, and its errors may give the company's contact."""
        return super().render(template_name, {"brand": lazy_brand(), **context}, request)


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


class MoneyField(forms.CharField):
    """Typed in whole units of `currency`, and kept in its smallest, as its bounds are."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, currency: str, *, least: int = 0, most: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.currency, self.least, self.most = currency, least, most

    def prepare_value(self, value: Any) -> Any:
        return typed_price(value, self.currency) if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        if not (text := super().clean(value)):
            return None
        try:
            pence = read_price(text, self.currency)
        except ValueError as error:
            raise forms.ValidationError(str(error), "invalid") from error
        if pence < self.least:
            raise forms.ValidationError(f"It must be at least {money(self.least, self.currency)}.")
        if pence > self.most:
            raise forms.ValidationError(f"It can be at most {money(self.most, self.currency)}.")
        return pence
