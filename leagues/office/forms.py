"""Head office's forms."""

import calendar
from base64 import b64decode, b64encode
from typing import Any
from urllib.parse import quote, unquote

from django import forms
from django.http import QueryDict

from leagues.access import regions_of
from leagues.entry.services.uploads import as_sent
from leagues.models import Announcement, Region, Round, Venue
from leagues.models.drafts import File
from leagues.office.pub_sheets import PubColumn, PubList
from leagues.office.services.places import duplicate_warnings
from leagues.rules.places import read_position
from pubpoker.accounts.models import User
from pubpoker.pages.forms import DateInput, sometimes_needed
from pubpoker.shared.phrases import counted


class RegionForm(forms.ModelForm[Region]):
    class Meta:
        model = Region
        fields = ["name"]


class UsualNightForm(forms.Form):
    plays_on = forms.TypedChoiceField(
        label="Usual night",
        required=False,
        choices=[("", "No set night"), *enumerate(calendar.day_name)],
        coerce=int,
        empty_value=None,
    )
    starts_at = forms.TimeField(
        label="Usual start",
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )


class AddressForm(forms.ModelForm[Venue]):
    position = forms.CharField(
        label="Position on the map",
        required=False,
        max_length=60,
        help_text="For “Near me”. Copy it from a map, as in 53.7997, -1.5492.",
    )

    class Meta:
        model = Venue
        fields = ["address", "postcode"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["position"] = str(self.instance.position or "")

    def clean_position(self) -> dict[str, float | None]:
        text = self.cleaned_data["position"]
        try:
            return read_position(text)._asdict() if text else {"latitude": None, "longitude": None}
        except ValueError as error:
            raise forms.ValidationError(str(error), "invalid") from None

    def clean(self) -> dict[str, Any]:
        super().clean()
        coordinates = self.cleaned_data.pop("position", {})
        if "position" in self.changed_data:
            self.cleaned_data |= coordinates
        return self.cleaned_data


class VenueForm(AddressForm):
    class Meta(AddressForm.Meta):
        fields = ["name", "town", "address", "postcode", "region"]
        help_texts = {
            "name": "Leagues that are named after it are renamed too.",
            "region": "A change takes effect from each league's next season.",
        }

    def clean(self) -> dict[str, Any]:
        """A second pub of one name in one town is first asked about."""
        super().clean()
        if self.errors or {"name", "town", "region"}.isdisjoint(self.changed_data):
            return self.cleaned_data
        typed = {name: self.cleaned_data[name] for name in self.Meta.fields}
        if warnings := duplicate_warnings(Venue(pk=self.instance.pk, **typed)):
            self.fields["different"] = forms.BooleanField(label="This is a different pub")
            self.order_fields(["name", "different"])
            if not self["different"].data:
                self.add_error("name", [each.detail for each in warnings])
            elif not typed["address"]:
                self.add_error("address", "Give its street, so that the two can be told apart.")
        return self.cleaned_data


class NightAndAddressForm(UsualNightForm, AddressForm):
    field_order = ["plays_on", "starts_at"]


class NewVenueForm(UsualNightForm, VenueForm):
    with_league = forms.BooleanField(label="Start its league too", required=False, initial=True)
    organiser = forms.EmailField(
        label="Organiser's e-mail address",
        required=False,
        max_length=254,
        help_text="They are invited to run that league.",
    )

    field_order = [*VenueForm.Meta.fields, "position", "with_league"]

    class Meta(VenueForm.Meta):
        help_texts = {}

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.cleaned_data.get("organiser") and not self.cleaned_data.get("with_league"):
            self.add_error("organiser", "An organiser needs a league. Tick the box above.")
        for name in UsualNightForm.base_fields.keys() & self.changed_data:
            if not self.cleaned_data.get("with_league"):
                detail = "This is for its league. Tick the box above, or clear this."
                self.add_error(name, forms.ValidationError(detail, "needs_league"))
        return self.cleaned_data


class RoundForm(forms.Form):
    name = forms.CharField(
        max_length=80,
        required=False,
        help_text="Players see this, as in “Spring 2027”. Without one, its months name it.",
    )
    starts_on = forms.DateField(label="First day", widget=DateInput)
    ends_on = forms.DateField(label="Last day", required=False, widget=DateInput)

    def __init__(self, *args: Any, weeks: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        help_text = f"Without one, it starts on a Monday and has {counted(weeks, 'week')}."
        self.fields["ends_on"].help_text = help_text


_MEANINGS = [
    (PubColumn.REGION, "Region"),
    (PubColumn.PUB, "Pub"),
    (PubColumn.TOWN, "Town"),
    (PubColumn.ADDRESS, "Address"),
    (PubColumn.POSTCODE, "Postcode"),
    (PubColumn.POSITION, "Latitude and longitude"),
    (PubColumn.LATITUDE, "Latitude"),
    (PubColumn.LONGITUDE, "Longitude"),
    (PubColumn.LEAGUE, "League"),
    (PubColumn.NIGHT, "Usual night"),
    (PubColumn.START, "Usual start"),
    (PubColumn.ORGANISER, "Organiser's name"),
    (PubColumn.EMAIL, "Organiser's e-mail address"),
    (PubColumn.CONTACT_NAME, "Private contact's name"),
    (PubColumn.CONTACT_PHONE, "Private contact's phone"),
    (PubColumn.CONTACT_EMAIL, "Private contact's e-mail address"),
    (PubColumn.NOTES, "Private notes"),
    (PubColumn.IGNORE, "Leave out"),
]
_PREFIX = "column:"


class PubListForm(forms.Form):
    file = forms.FileField(
        label="Your sheet",
        allow_empty_file=True,
        help_text="CSV, TSV, XLSX, XLS or ODS, with a row for each league.",
    )

    def clean_file(self) -> File:
        return as_sent(self.cleaned_data["file"])


class CarriedFileForm(forms.Form):
    """The preview carries the file, so that nothing need be stored."""

    name = forms.CharField(max_length=255, widget=forms.HiddenInput)
    content = forms.CharField(widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        try:
            sent = self.cleaned_data
            return {"file": (sent["name"], b64decode(sent["content"], validate=True))}
        except (KeyError, ValueError) as error:
            raise forms.ValidationError("The file did not arrive whole. Send it again.") from error


def columns_form(file: File, pub_list: PubList) -> forms.Form:
    form = CarriedFileForm(initial={"name": file[0], "content": b64encode(file[1]).decode()})
    for key, heading in pub_list.headings.items():
        form.fields[_PREFIX + quote(key)] = forms.ChoiceField(
            label=heading.text, choices=_MEANINGS, initial=heading.meaning, help_text=heading.sample
        )
    return form


def columns_in(data: QueryDict) -> dict[str, PubColumn]:
    return {
        unquote(name.removeprefix(_PREFIX)): PubColumn(str(value))
        for name, value in data.items()
        if name.startswith(_PREFIX) and value in list(PubColumn)
    }


class FiguresForm(forms.Form):
    round = forms.ModelChoiceField(Round.objects.all(), empty_label=None)
    region = sometimes_needed(
        forms.ModelChoiceField(Region.objects.all(), empty_label="Every region")
    )
    week = forms.IntegerField(min_value=1, max_value=54, required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, reader: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        region: Any = self.fields["region"]
        region.queryset = regions_of(reader)
        if not reader.is_head_office:
            region.empty_label = "All yours"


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
