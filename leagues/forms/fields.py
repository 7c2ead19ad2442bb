"""Fields and small forms that several pages ask for."""

from typing import Any

from django import forms

from leagues.models.requests import MAX_REASON_LENGTH
from leagues.rules.overrides import DEADLINE_PASSED
from pubpoker.problems import NO_OVERRIDE, Override


def reason_field(label: str, *, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=label,
        required=required,
        max_length=MAX_REASON_LENGTH,
        help_text="Only this league's organisers and head office see this.",
    )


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
