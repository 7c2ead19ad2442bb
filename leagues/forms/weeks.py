from django import forms

from leagues.forms.fields import DeadlineOverrideForm, reason_field
from leagues.models import Region
from pubpoker.pages.forms import DateInput


class RestForm(DeadlineOverrideForm):
    note = forms.CharField(
        label="Why no game?", required=False, max_length=100, help_text="Players see this."
    )


class AskForTimeForm(forms.Form):
    reason = reason_field("Why do you need more time?")


class ExtendForm(DeadlineOverrideForm):
    due_on = forms.DateField(label="Due by the end of", widget=DateInput)
    answer = reason_field("A note for the organiser", required=False)


class RegionWeekForm(forms.Form):
    region = forms.ModelChoiceField(Region.objects.all(), required=False, empty_label="All regions")
    day = forms.DateField(label="Any day in the week", widget=DateInput)

    def clean_day(self) -> object:
        if self.cleaned_data["day"].year < 1970:
            raise forms.ValidationError("Check the year.")
        return self.cleaned_data["day"]
