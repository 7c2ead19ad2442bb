"""A show of hands, and a proposal."""

from typing import Any

from django import forms

from leagues.clubs.access import Actor
from leagues.clubs.forms.base import AskingForm, ClubForm
from leagues.clubs.models.votes import MAX_TEXT_LENGTH, SCOPE_CHOICES
from leagues.clubs.queries.votes import Count
from leagues.clubs.rules.organisation import Scope
from leagues.models import RosterEntry
from leagues.queries.names import page_labels
from pubpoker.pages.forms import sometimes_needed


class HandsForm(ClubForm):
    """It never shows who has cast a ballot for themselves."""

    def __init__(self, data: Any, actor: Actor, count: Count) -> None:
        super().__init__(data, actor)
        labels = page_labels(self.league)
        options = [
            (each.choice, labels[each.entry.player_id] if each.entry else each.label)
            for each in count.options
        ]
        self.roll = {each.entry.player_id: each for each in count.vote.ballots.all()}
        for player in self.roll:
            field = forms.ChoiceField(
                label=labels[player], choices=[*options, ("", "No hand")], widget=forms.RadioSelect
            )
            self.fields[player] = sometimes_needed(field)

    @property
    def hands(self) -> dict[RosterEntry, str]:
        given = self.cleaned_data
        return {each.entry: given[player] for player, each in self.roll.items() if given[player]}


class ProposalForm(AskingForm):
    text = forms.CharField(
        label="The rule, as it would read",
        max_length=MAX_TEXT_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )
    scope = forms.TypedChoiceField(
        label="What it is about",
        choices=SCOPE_CHOICES,
        coerce=Scope,
        widget=forms.RadioSelect,
        help_text="The last two start next season, as does any change to a number.",
    )
