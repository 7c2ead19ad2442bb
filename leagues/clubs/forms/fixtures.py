"""The questions about one fixture."""

from typing import Any

from django import forms

from leagues.clubs.access import Actor
from leagues.clubs.forms.base import AskingForm, ClubForm, EntriesField, EntryField
from leagues.clubs.models import Fixture
from leagues.clubs.models.fixtures import REASON_CHOICES
from leagues.clubs.models.votes import MAX_SEATS, MAX_TEXT_LENGTH
from leagues.clubs.queries.clubs import entries, members
from leagues.clubs.queries.fixtures import row_of
from leagues.clubs.queries.organisation import members_and_fellows
from leagues.clubs.rules.fixtures import Answer
from leagues.sheets.limits import MAX_NAME_LENGTH
from pubpoker.pages.forms import DateInput
from scoring.results import MoveReason


class FixtureForm(ClubForm):
    cancelled = forms.BooleanField(label="There is no game this time", required=False)

    def __init__(self, data: Any, actor: Actor, fixture: Fixture) -> None:
        initial = {"cancelled": fixture.cancelled, "host": fixture.host}
        super().__init__(data, actor, initial=initial)
        self.fields["host"] = EntryField(
            self.league, members(self.league), required=False, empty_label="An organiser"
        )
        self.order_fields(["host"])


class NightMoveForm(AskingForm):
    date = forms.DateField(label="New date", widget=DateInput)

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data, actor)
        self.add_asker(
            label="Who cannot make it",
            empty_label="Nobody in particular",
            initial=actor.entry,
            help_text="They forfeit the night if it does not move.",
        )


class MatchMoveForm(AskingForm):
    date = forms.DateField(label="New date", widget=DateInput, help_text="In the same week.")
    reason = forms.TypedChoiceField(
        label="Why", choices=REASON_CHOICES, coerce=MoveReason, widget=forms.RadioSelect
    )


class AwayForm(ClubForm):
    town = forms.CharField(max_length=80, help_text="Anyone who can see the table sees this.")
    announced_on = forms.DateField(required=False, widget=DateInput, help_text="If not today.")


class SeatsForm(AskingForm):
    seats = forms.IntegerField(label="How many may play", min_value=1, max_value=MAX_SEATS)


class GuestForm(ClubForm):
    name = forms.CharField(label="Their name", max_length=MAX_NAME_LENGTH)
    adult = forms.BooleanField(label="They are 18 or over")


class MatchChangeForm(AskingForm):
    text = forms.CharField(
        label="The change", max_length=MAX_TEXT_LENGTH, widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, data: Any, actor: Actor, fixture: Fixture) -> None:
        super().__init__(data, actor)
        having_a_say = [each.pk for each in members_and_fellows(self.league)]
        away = [r.entry_id for r in row_of(fixture).replies if r.answer == Answer.NOT_COMING]
        among = entries(self.league).filter(pk__in=having_a_say)
        self.fields["present"] = EntriesField(
            self.league,
            among,
            label="The organisation's members and the fellows who are there",
            initial=among.filter(active=True).exclude(pk__in=away),
            help_text="Every one of them must agree.",
        )
