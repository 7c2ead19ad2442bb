from typing import Any

from django import forms

from leagues.models import Game, Report, Season
from pubpoker.shared.phrases import day


class GameChoice(forms.ModelChoiceField[Game]):
    def label_from_instance(self, obj: Game) -> str:
        return day(obj.played_on)


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["game", "message", "contact"]
        labels = {"message": "What is wrong?", "contact": "Your name, or how to reach you"}
        widgets = {"message": forms.Textarea({"rows": 4})}

    def __init__(self, *args: Any, season: Season, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["game"] = GameChoice(
            season.games.all(), label="Which game?", required=False, empty_label="No one game"
        )
