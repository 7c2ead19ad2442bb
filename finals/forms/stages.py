"""Head office's forms for a championship: its name, its numbers and its trip."""

from typing import Any

from django import forms
from msgspec import inspect

from finals.models import Championship, Seat
from finals.rules.book import TRIP_NUMBERS, FinalsParameters
from leagues.forms import zones_with
from leagues.models import Company
from pubpoker.pages.forms import DateInput, MoneyField
from pubpoker.shared.phrases import currency_style

HELP = {
    "min_age": "On the trip's first day. A younger winner cannot go.",
    "cash_pence": "For a winner who is too young, or who wins twice. Give 0 for none.",
    "smallest_chip": "Starting stacks on the trip are rounded to this.",
}
NEW_TRIP_NUMBERS = {"min_age": 18, "cash_pence": 0}


class ChampionshipForm(forms.Form):
    name = forms.CharField(max_length=80, help_text="Such as “The 2028 championship”.")


class TripDaysForm(forms.Form):
    trip_starts_on = forms.DateField(label="First day of the trip", widget=DateInput)
    trip_ends_on = forms.DateField(label="Last day of the trip", widget=DateInput)
    holidays = forms.IntegerField(
        label="Winners at each national",
        min_value=1,
        max_value=100,
        help_text="Play stops when this many players are left, and they go on the trip.",
    )


class BookForm(ChampionshipForm, TripDaysForm):
    november = forms.DateField(label="The November national", widget=DateInput)
    may = forms.DateField(label="The May national", widget=DateInput)

    field_order = ["name", "november", "may"]


class NumbersForm(forms.Form):
    """Some of the book's numbers, with their own titles and bounds. It cleans to `parameters`."""

    of_the_trip = False

    def __init__(self, *args: Any, championship: Championship) -> None:
        super().__init__(*args)
        self.championship = championship
        self.keys: dict[str, str] = {}
        described: Any = inspect.type_info(FinalsParameters)
        for each in described.fields:
            if (each.name in TRIP_NUMBERS) == self.of_the_trip:
                self.keys[each.name] = each.encode_name
                self.fields[each.name] = _number_field(each, championship.currency)
                self.initial[each.name] = getattr(championship.rules, each.name)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        typed = {key: values.pop(name) for name, key in self.keys.items() if name in values}
        return values | {"parameters": self.championship.parameters | typed}


class TripForm(NumbersForm, TripDaysForm):
    trip_place = forms.CharField(label="Destination", max_length=80, help_text="Such as Dublin.")
    trip_name = forms.CharField(
        label="Name",
        max_length=80,
        required=False,
        help_text="Without one, it goes by its destination.",
    )
    trip_time_zone = forms.ChoiceField(label="Time zone", help_text="Its final goes by this clock.")

    field_order = ["trip_place", "trip_name", "trip_starts_on", "trip_ends_on", "trip_time_zone"]
    of_the_trip = True

    def __init__(self, *args: Any, championship: Championship) -> None:
        super().__init__(*args, championship=championship)
        zone = championship.trip_time_zone or Company.current().time_zone
        self.fields["trip_time_zone"].choices = zones_with(zone)  # type: ignore[attr-defined]
        self.initial.update({name: getattr(championship, name) for name in self.field_order})
        self.initial["trip_time_zone"] = zone
        if championship.trip_name == championship.trip_place:
            self.initial["trip_name"] = ""
        if championship.has_trip or not championship.nationals.exists():
            del self.fields["holidays"]
        if not championship.has_trip:
            self.initial.update(NEW_TRIP_NUMBERS)
        elif Seat.objects.filter(final__championship=championship).exists():
            for name in TRIP_NUMBERS:
                del self.fields[name]


def _number_field(described: Any, currency: str) -> forms.Field:
    bounds = described.type.type
    words = {
        "label": described.type.extra_json_schema["title"],
        "help_text": HELP.get(described.name, ""),
    }
    if described.name.endswith("_pence"):
        words["label"] += f" ({currency_style(currency)[0]})"
        return MoneyField(currency, most=bounds.le, **words)
    return forms.IntegerField(min_value=bounds.ge, max_value=bounds.le, **words)
