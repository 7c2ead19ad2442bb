from typing import Any

from django import forms
from django.conf import settings

from leagues.models import Player
from leagues.models.players import MAX_NOTE_LENGTH
from leagues.sheets.limits import MAX_NAME_LENGTH
from pubpoker.pages.forms import DateInput


class PlayerForm(forms.ModelForm[Player]):
    someone_else = forms.BooleanField(
        label="This is someone else", required=False, widget=forms.HiddenInput
    )

    field_order = ["name", "someone_else", "adult"]

    class Meta:
        model = Player
        fields = ["name", "born_on", "email", "phone"]
        widgets = {"born_on": DateInput, "phone": forms.TelInput}
        help_texts = {
            "name": "As it appears in the table.",
            "born_on": "This and the contact details are never public.",
        }

    def ask_if_someone_else(self, doubt: str) -> None:
        """For a valid form, whose name may be another player's."""
        self.fields["someone_else"].widget = forms.CheckboxInput()
        if not self.cleaned_data["someone_else"]:
            self.add_error("someone_else", doubt)


class NewPlayerForm(PlayerForm):
    adult = forms.BooleanField(label="They are 18 or over", required=False)


class AliasForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, help_text="As it is written in results.")


class NoteForm(forms.Form):
    note = forms.CharField(
        label="A word or two",
        max_length=MAX_NOTE_LENGTH,
        required=False,
        help_text="Such as “the plumber”. Everyone sees it after their name, in place of a number.",
    )


class ChoicesForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["name", "searchable", "wants_results", "born_on", "email", "phone"]
        widgets = PlayerForm.Meta.widgets
        labels = {
            "name": "Name in tables and results",
            "searchable": "Show in the site's search",
            "wants_results": "Send each week's result by e-mail",
        }
        help_texts = {
            "name": "Such as Dave S, or a nickname. Organisers still see the old one.",
            "born_on": PlayerForm.Meta.help_texts["born_on"],
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.HAS_MAIL_SERVER:
            del self.fields["wants_results"]


class EraseForm(forms.Form):
    understood = forms.BooleanField(label="I understand that this cannot be undone")
