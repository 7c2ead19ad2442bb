"""A final's result: a finishing order, or a national's surviving stacks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from finals.models import Final
from finals.queries.entrants import Entrant, stored_result
from finals.rules.trip import Stack
from finals.services.drafts import OrderReview
from leagues.entry.forms.entry import EntryForm
from leagues.entry.forms.preview import NameQuestionsForm
from leagues.forms import reason_field
from leagues.models.drafts import fingerprint_of
from leagues.nights.forms import ChipsField
from leagues.rules.people import Person
from leagues.sheets.names import name_key
from leagues.sheets.similarity import similar_keys
from pubpoker.pages.forms import sometimes_needed
from pubpoker.shared.phrases import listed

HELP = {
    "text": "One player to a line, with or without places. It can stop where the prizes do.",
    "file": "CSV, TSV, text, XLSX, XLS or ODS, up to 5 MB, with this one result in it.",
}

MAX_SUGGESTIONS = 5


def for_a_final(form: EntryForm) -> EntryForm:
    """A final has its date already, and nobody in it is unnamed."""
    del form.fields["played_on"]
    for name in HELP.keys() & form.fields.keys():
        form.fields[name].help_text = HELP[name]
    return form


def private_reason(label: str, *, required: bool = True) -> forms.CharField:
    reason = reason_field(label, required=required)
    reason.help_text = "This is never public."
    return reason


class PublishOrderForm(NameQuestionsForm):
    use_required_attribute = False  # Or the browser would want a reason before “Check again”.
    someone_else = "Someone else"
    remembers_answers = False

    def __init__(self, *args: Any, review: OrderReview, reason_label: str) -> None:
        """A reason is asked for only if it has a label."""
        super().__init__(*args)
        self.ask(review.order.questions, {each.id: each.league for each in review.entrants})
        if reason_label:
            self.fields["reason"] = private_reason(reason_label)

    def describe(self, person: Person, hints: Mapping[str, str]) -> str:
        return f"{person.name} ({league})" if (league := hints.get(person.id)) else person.name


def labels_of(entrants: Sequence[Entrant]) -> dict[str, str]:
    """What to type for each player, by id. Namesakes add their league, then a number."""
    names = Counter(name_key(each.name) for each in entrants)
    taken: set[str] = set()
    labels = {}
    for each in entrants:
        needs_league = names[name_key(each.name)] > 1 and each.league
        label = plain = f"{each.name} ({each.league})" if needs_league else each.name
        number = 1
        while name_key(label) in taken:
            number += 1
            label = f"{plain} {number}"
        taken.add(name_key(label))
        labels[each.id] = label
    return labels


class EntrantField(forms.CharField):
    """A name typed with the help of the page's list. It cleans to the player's id."""

    widget = forms.TextInput({"list": "entrants", "autocomplete": "off", "spellcheck": "false"})

    def __init__(self, labels: dict[str, str], **kwargs: Any) -> None:
        super().__init__(max_length=300, **kwargs)
        self.labels = labels

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        if not typed:
            return ""
        players = {name_key(label): player for player, label in self.labels.items()}
        key = name_key(typed)
        if key in players:
            return players[key]
        alike = dict.fromkeys([*similar_keys(key, players), *(k for k in players if key in k)])
        near = [self.labels[players[each]] for each in alike]
        guess = f" Did you mean {listed(near[:MAX_SUGGESTIONS], 'or')}?" if near else ""
        raise forms.ValidationError(f"“{typed}” held no seat at this final.{guess}", "no_seat")


class StacksForm(forms.Form):
    version = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    chips_in_play = ChipsField(
        label="Chips in play",
        help_text="All that were dealt out. The stacks are checked against it.",
    )

    def __init__(self, *args: Any, national: Final, entrants: Sequence[Entrant]) -> None:
        super().__init__(*args)
        self.labels = labels_of(entrants)
        lines = stored_result(national).lines
        self.numbers = range(1, max(national.holidays or 0, len(lines)) + 1)
        for number in self.numbers:
            player = EntrantField(self.labels, label=f"Player {number}")
            self.fields[f"player{number}"] = sometimes_needed(player)
            self.fields[f"chips{number}"] = sometimes_needed(ChipsField(label=f"Chips {number}"))
        if national.played:
            self.fields["reason"] = sometimes_needed(private_reason("What was wrong?"))
        self.initial = {"version": national.version, "chips_in_play": national.chips_in_play}
        for number, line in enumerate(lines, 1):
            self.initial[f"player{number}"] = self.labels.get(line.player or "", line.name)
            self.initial[f"chips{number}"] = line.chips

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"player{number}"], self[f"chips{number}"]) for number in self.numbers]

    def clean(self) -> dict[str, Any]:
        seen = set()
        for player, chips in self._readable_rows():
            who, count = self.cleaned_data[player], self.cleaned_data[chips]
            if who in seen:
                self.add_error(player, f"{self.labels[who]} is listed twice. Remove one.")
            elif who and count is None:
                self.add_error(chips, "Give their chips, or 0 if they went out on the last hand.")
            elif not who and count is not None:
                self.add_error(player, "Say whose chips these are.")
            if who:
                seen.add(who)
        return self.cleaned_data

    @property
    def stacks(self) -> list[Stack]:
        values = self.cleaned_data
        return [
            Stack(values[player], values[chips])
            for player, chips in self._readable_rows()
            if values[player]
        ]

    @property
    def fingerprint(self) -> str:
        """Of all that a preview shows, so that what is published is what was seen."""
        values = self.cleaned_data
        return fingerprint_of(self.stacks, values["chips_in_play"], values["version"])

    def _readable_rows(self) -> list[tuple[str, str]]:
        names = [(f"player{number}", f"chips{number}") for number in self.numbers]
        return [row for row in names if set(row) <= self.cleaned_data.keys()]
