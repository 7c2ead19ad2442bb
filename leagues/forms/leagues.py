"""A league's settings, and its seasons' dates."""

from typing import Any

from django import forms
from django.conf import settings

from leagues.forms.fields import zone_choices
from leagues.models import League
from pubpoker.pages.forms import DateInput
from scoring.books import Book
from scoring.scheme import Feature


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ["name", "plays_on", "starts_at", "time_zone", "qualifying_places", "visibility"]
        widgets = {"starts_at": forms.TimeInput({"type": "time"}, format="%H:%M")}
        labels = {"visibility": "Who can see it"}
        help_texts = {"qualifying_places": "Seats at the regional final, from the next season."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance._state.adding and not self.instance.feeds_finals:
            del self.fields["qualifying_places"]
        zone = self.initial["time_zone"] = self.instance.time_zone or settings.TIME_ZONE
        choices = zone_choices()
        listed = any(zone == key for _, cities in choices for key, _ in cities)
        self.fields["time_zone"] = forms.ChoiceField(
            required=False,
            choices=choices if listed else [(zone, zone), *choices],
            help_text="A season that has ended, or has deadlines, keeps the zone that it has.",
        )

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.initial["time_zone"])


class StatusForm(forms.Form):
    status = forms.ChoiceField(
        label="This league is",
        widget=forms.RadioSelect,
        choices=[
            (League.Status.ACTIVE, "Active: it gets a season in each new round"),
            (League.Status.PAUSED, "Paused: new rounds skip it"),
            (League.Status.LEFT, "Gone: new rounds skip it, and only a search finds it"),
        ],
    )
    rest_remaining = forms.BooleanField(
        label="Mark its weeks still to come as rests",
        required=False,
        help_text="They are due again once it is active. Otherwise they stay due, and are voided "
        "if no result arrives.",
    )


class StartForm(forms.Form):
    starts_on = forms.DateField(label="First day", widget=DateInput, help_text="A Monday.")


class SeasonForm(StartForm):
    """Asks only what the league's book leaves open."""

    ends_on = forms.DateField(
        label="Last day",
        required=False,
        widget=DateInput,
        help_text="Without one, it runs for its year or until the next season starts.",
    )
    summer = forms.BooleanField(
        label="A summer season", required=False, help_text="Its small matches count too."
    )

    def __init__(self, *args: Any, book: Book, is_new: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if book.weekly:
            del self.fields["ends_on"]
        else:
            self.fields["starts_on"].help_text = ""
        if not is_new or Feature.SUMMER not in book.features:
            del self.fields["summer"]
