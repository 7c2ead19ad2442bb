"""A club's settings, honours from before the site, and seats in the organisation."""

from typing import Any

from django import forms

from leagues.clubs.access import Actor
from leagues.clubs.forms.base import ClubForm, EntryField
from leagues.clubs.models import Club
from leagues.clubs.queries.clubs import entries, members
from leagues.clubs.rules.honours import EARLIEST_YEAR, HALL_PLACES, MAX_EARLIER_MATCHES
from pubpoker.pages.forms import DateInput
from pubpoker.shared.phrases import ordinal


class SettingsForm(forms.ModelForm[Club]):
    play_rules_url = forms.URLField(
        label="Link to the rules of play",
        required=False,
        max_length=200,
        assume_scheme="https",
        help_text="Without one, standard no-limit hold'em applies.",
    )

    class Meta:
        model = Club
        fields = ["shown", "country", "play_rules_url"]


class AccountForm(ClubForm):
    email = forms.EmailField(
        label="Their e-mail address",
        max_length=254,
        help_text="An address that is new to the league is invited as a member.",
    )


class HallEntryForm(ClubForm):
    year = forms.IntegerField(label="Year in which the season ended", min_value=EARLIEST_YEAR)
    place = forms.TypedChoiceField(
        choices=[(place, ordinal(place)) for place in range(1, HALL_PLACES + 1)], coerce=int
    )
    summer = forms.BooleanField(label="It was a summer season", required=False)

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data, actor)
        self.fields["entry"] = EntryField(
            self.league,
            entries(self.league),
            label="Player",
            help_text="Add anyone who is missing to the roster first.",
        )
        self.order_fields(["entry"])


class EarlierRecordForm(ClubForm):
    matches = forms.IntegerField(label="Matches played", min_value=0, max_value=MAX_EARLIER_MATCHES)
    wins = forms.IntegerField(label="Matches won", min_value=0, max_value=MAX_EARLIER_MATCHES)


class VolunteerForm(ClubForm):
    outsider = forms.BooleanField(label="From outside CASA", required=False)

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data, actor)
        among = members(self.league)
        if actor.entry and not actor.governs:
            among = among.filter(pk=actor.entry.pk)
        self.fields["entry"] = EntryField(self.league, among, label="Who", initial=actor.entry)
        self.order_fields(["entry"])


class AppointmentForm(VolunteerForm):
    began_on = forms.DateField(label="A member since", required=False, widget=DateInput)
