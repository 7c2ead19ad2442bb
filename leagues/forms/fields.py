"""Fields and small forms that several pages ask for."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from leagues.models.requests import MAX_REASON_LENGTH
from leagues.rules.overrides import DEADLINE_PASSED
from pubpoker.shared.phrases import zone_name
from pubpoker.shared.problems import NO_OVERRIDE, Override

AREAS = ("Europe", "Africa", "America", "Asia", "Atlantic", "Australia", "Indian", "Pacific")


def reason_field(label: str, *, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=label,
        required=required,
        max_length=MAX_REASON_LENGTH,
        help_text="Only this league's organisers and head office see this.",
    )


@cache
def zone_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    """Cities, by part of the world."""
    cities = sorted((zone_name(zone), zone) for zone in available_timezones())
    return [
        (area, [(zone, city) for city, zone in cities if zone.startswith(f"{area}/")])
        for area in AREAS
    ]


class DeadlineOverrideForm(forms.Form):
    """Asks for a reason when, and only when, a deadline has to be set aside."""

    override_reason = reason_field("Why set the deadline aside?")

    def __init__(self, *args: Any, overriding: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reason = self.fields.pop("override_reason")
        if overriding:
            self.fields["override_reason"] = reason

    @property
    def override(self) -> Override:
        reason = self.cleaned_data.get("override_reason")
        return Override(frozenset({DEADLINE_PASSED}), reason) if reason else NO_OVERRIDE


class AnswerForm(forms.Form):
    answer = reason_field("A note for the organiser", required=False)


class WithdrawForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    reason = reason_field("Why is it being withdrawn?")
