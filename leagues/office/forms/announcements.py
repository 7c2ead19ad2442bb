from django import forms

from leagues.models import Announcement, Region, Round
from pubpoker.pages.forms import sometimes_needed


class FiguresForm(forms.Form):
    round = forms.ModelChoiceField(Round.objects.all(), empty_label=None)
    region = sometimes_needed(
        forms.ModelChoiceField(Region.objects.all(), empty_label="Every region")
    )
    week = forms.IntegerField(min_value=1, max_value=53, required=False, widget=forms.HiddenInput)


class AnnouncementForm(forms.ModelForm[Announcement]):
    region = sometimes_needed(
        forms.ModelChoiceField(
            Region.objects.all(), label="To the organisers of", empty_label="Every pub"
        )
    )

    class Meta:
        model = Announcement
        fields = ["region", "subject", "text"]
        widgets = {"text": forms.Textarea({"rows": 6})}
