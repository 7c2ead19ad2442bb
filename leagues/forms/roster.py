from django import forms

from leagues.models import Player
from pubpoker.pages.forms import DateInput


class PlayerForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["name", "born_on", "email", "phone"]
        widgets = {"born_on": DateInput, "phone": forms.TelInput}
        help_texts = {
            "name": "As it appears in the table.",
            "born_on": "This and the contact details are never public.",
        }


class NewPlayerForm(PlayerForm):
    adult = forms.BooleanField(label="They are 18 or over", required=False)
    someone_else = forms.BooleanField(label="This is someone else", required=False)

    field_order = ["name", "someone_else", "adult"]
