from django import forms
from django.http import QueryDict

from leagues.setup.queries.calculator import USUAL_PLAYERS
from leagues.sheets.limits import MAX_PLAYERS


class PlayersForm(forms.Form):
    """Always bound, so that a page has an example before anything is typed."""

    players = forms.IntegerField(label="Number of players", min_value=2, max_value=MAX_PLAYERS)

    def __init__(self, sent: QueryDict) -> None:
        super().__init__({"players": sent.get("players", USUAL_PLAYERS)})
