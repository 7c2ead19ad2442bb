"""A pub's private contact, a landlord's application, and head office's acceptance of one."""

import calendar
from typing import Any

from django import forms

from leagues.models import Venue
from leagues.office.forms import UsualNightForm
from leagues.office.models import PubApplication, PubContact
from leagues.office.models.landlords import APPLICATION_FIELDS, CONTACT_FIELDS
from leagues.office.services.places import duplicate_warnings


class PubContactForm(forms.ModelForm[PubContact]):
    class Meta:
        model = PubContact
        fields = CONTACT_FIELDS
        widgets = {"phone": forms.TelInput(), "notes": forms.Textarea({"rows": 6})}


class PubApplicationForm(forms.ModelForm[PubApplication]):
    plays_on = forms.TypedChoiceField(
        label="Best night for poker",
        required=False,
        choices=[("", "Not sure yet"), *enumerate(calendar.day_name)],
        coerce=int,
        empty_value=None,
    )

    class Meta:
        model = PubApplication
        fields = APPLICATION_FIELDS
        labels = {
            "name": "Your name",
            "email": "Your e-mail address",
            "phone": "Your phone number",
            "message": "Anything else",
        }
        help_texts = {"message": "Such as how many you can seat, or when to ring."}
        widgets = {
            "name": forms.TextInput({"autocomplete": "name"}),
            "email": forms.EmailInput({"autocomplete": "email"}),
            "phone": forms.TelInput({"autocomplete": "tel"}),
            "message": forms.Textarea({"rows": 4}),
        }


class DeclineApplicationForm(forms.Form):
    notify = forms.BooleanField(
        label="Tell them by e-mail",
        initial=True,
        required=False,
        help_text="It gives no reason. Untick it if the application is not a real one.",
    )


class AcceptApplicationForm(UsualNightForm, forms.ModelForm[Venue]):
    different = forms.BooleanField(label="This is a different pub", required=False)
    organiser = forms.EmailField(
        label="Organiser's e-mail address",
        required=False,
        max_length=254,
        help_text="They are invited to run its league.",
    )

    field_order = ["region", "name", "different", "town", "address", "postcode"]

    class Meta:
        model = Venue
        fields = ["region", "name", "town", "address", "postcode"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """It asks whether the pub is a different one only if it has a namesake."""
        super().__init__(*args, **kwargs)
        name, town, region = (self[each].value() or "" for each in ("name", "town", "region"))
        if not duplicate_warnings(Venue(name=name[:80], town=town, region_id=region)):
            del self.fields["different"]
