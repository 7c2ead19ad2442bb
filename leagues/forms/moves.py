"""The questions about a match that was moved or played out of town."""

from dataclasses import replace
from typing import Any

from django import forms

from leagues.sheets.proposal import ProposedGame
from pubpoker.pages.forms import DateInput, sometimes_needed
from scoring.results import Away, Move, MoveReason


class MoveForm(forms.Form):
    reason = forms.ChoiceField(
        label="Moved from its usual day",
        required=False,
        choices=[
            ("", "No"),
            (MoveReason.EVENT, "For a club event"),
            (MoveReason.HOLIDAY, "For a public holiday"),
            (MoveReason.POLL, "By a poll of the regulars"),
            (MoveReason.OTHER, "For another reason"),
        ],
    )
    announced_on = sometimes_needed(forms.DateField(label="Move announced on", widget=DateInput))
    was_on = forms.DateField(
        label="Moved from", required=False, widget=DateInput, help_text="If that was another week."
    )
    away_announced_on = forms.DateField(
        label="Out of town, announced on", required=False, widget=DateInput
    )

    prefix = "move"

    @staticmethod
    def initial_for(game: ProposedGame) -> dict[str, Any]:
        moved = vars(game.moved) if game.moved else {}
        return {**moved, "away_announced_on": game.away and game.away.announced_on}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("reason") and not given.get("announced_on") and not self.errors:
            self.add_error("announced_on", "Say when the move was announced or proposed.")
        elif (given.get("announced_on") or given.get("was_on")) and not given.get("reason"):
            self.add_error("reason", "Say why it was moved, or clear the dates of the move.")
        return given

    @property
    def is_filled(self) -> bool:
        return any(field.value() for field in self)

    def noted_on(self, game: ProposedGame) -> ProposedGame:
        given = self.cleaned_data
        moved = away = None
        if given["reason"]:
            moved = Move(MoveReason(given["reason"]), given["announced_on"], given["was_on"])
        if given["away_announced_on"]:
            away = Away(given["away_announced_on"])
        return replace(game, moved=moved, away=away)
