"""All that it takes to start a league."""

from django import forms
from django.utils.html import format_html

from leagues.forms.fields import zone_choices
from scoring.books import SCHEMES, Book, open_book
from scoring.scheme import Feature

_SUITS = {
    Feature.WEEKS: "One game a week, each with a deadline. A bigger field earns more points.",
    Feature.NIGHTS: "A home game: several short games a night, won on chips, for a pot.",
    Feature.BOUNTIES: "A club: points for position, and a bounty on every player.",
}
_ANY_GAME = "You choose the points for places, players beaten, knockouts and turning up."


def _described(book: Book) -> str:
    line = next((line for feature, line in _SUITS.items() if feature in book.features), _ANY_GAME)
    return format_html('<strong>{}</strong> <span class="help">{}</span>', book.scheme.title, line)


class StartLeagueForm(forms.Form):
    name = forms.CharField(label="Name of the league", max_length=80)
    rules = forms.ChoiceField(
        label="Rule book",
        widget=forms.RadioSelect,
        choices=[(key, _described(open_book(key))) for key in SCHEMES],
        help_text="You can change any book's numbers afterwards.",
    )
    time_zone = forms.ChoiceField(
        required=False,
        choices=lambda: [("", "London, or Amsterdam for CASA"), *zone_choices()],
        help_text="Its days and deadlines go by this city's clock.",
    )
