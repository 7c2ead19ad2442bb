"""One player's part of a House game: whether they started it, their chips and their hands."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms

from leagues.models import RosterEntry
from leagues.rules.matching import exact_match, lookalikes
from leagues.rules.people import Person, name_problems
from leagues.sheets.limits import MAX_NAME_LENGTH
from leagues.sheets.names import tidy_name
from leagues.sheets.proposal import Line
from pubpoker.pages.forms import sometimes_needed
from pubpoker.shared.phrases import listed
from scoring.hands import BadHand, read_hand
from scoring.house.checks import MAX_CHIPS, MAX_HANDS


class ChipsField(forms.IntegerField):
    widget = forms.TextInput(attrs={"inputmode": "numeric"})
    default_error_messages = {
        "invalid": "Give the chips as a whole number, such as 2,500.",
        "max_value": "There cannot be that many chips. Count again.",
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, max_value=MAX_CHIPS, **kwargs)

    def to_python(self, value: Any) -> int | None:
        digits = re.sub(r"[,\s]", "", value or "")
        # Left to itself, Django would take "2.000" for two.
        if digits and not digits.isdecimal():
            raise forms.ValidationError(self.error_messages["invalid"], "invalid")
        return super().to_python(digits)


class StarterForm(forms.Form):
    chips = ChipsField(label="Chips")
    hands = forms.CharField(
        label="Winning hands",
        required=False,
        widget=forms.Textarea({"rows": 1, "spellcheck": "false", "autocapitalize": "none"}),
    )

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def started(self) -> bool:
        """They are in this game."""
        raise NotImplementedError

    @property
    def has_result(self) -> bool:
        return bool(self.cleaned_data.get("chips") or self.cleaned_data.get("hands"))

    @property
    def sound_hands(self) -> tuple[str, ...]:
        """Those that can be ranked, whether or not the form has been sent."""
        return _read_hands(self["hands"].value() or "")[0]

    def clean_hands(self) -> tuple[str, ...]:
        hands, errors = _read_hands(self.cleaned_data["hands"])
        if errors:
            raise forms.ValidationError(errors)
        return hands


class KnownStarterForm(StarterForm):
    playing = forms.BooleanField(required=False)

    def __init__(
        self, data: Any, *, entry: RosterEntry, name: str, line: Line | None, kept_out: bool
    ) -> None:
        """`kept_out` says that a suspension or a bar keeps them out of this game."""
        initial = {"playing": True, **_initial(line)} if line else {}
        super().__init__(data, prefix=entry.player_id, initial=initial)
        self.entry, self._name, self.kept_out = entry, name, kept_out

    @property
    def name(self) -> str:
        return self._name

    @property
    def started(self) -> bool:
        return bool(self["playing"].value())

    def clean(self) -> None:
        if self.has_result and not self.started:
            self.add_error("chips", f"Tick {self.name} as playing, or clear their chips and hands.")


class NewStarterForm(StarterForm):
    called = sometimes_needed(
        forms.CharField(
            label="New player's name",
            max_length=MAX_NAME_LENGTH,
            widget=forms.TextInput({"autocapitalize": "words"}),
        )
    )
    guest = forms.BooleanField(label="A guest", required=False)
    someone_else = forms.BooleanField(label="This is someone else", required=False)

    def __init__(
        self, data: Any, *, number: int, line: Line | None, known: Sequence[Person]
    ) -> None:
        """`known` is the roster."""
        initial = {"called": line.name, **_initial(line)} if line else {}
        super().__init__(data, prefix=f"new{number}", initial=initial)
        self.known = known

    @property
    def name(self) -> str:
        return tidy_name(self["called"].value() or "")

    @property
    def started(self) -> bool:
        return bool(self.name)

    @property
    def lookalikes(self) -> list[str]:
        """Whom they may already be. A name that fits exactly one player is simply that player."""
        if not self.started or exact_match(self.name, self.known):
            return []
        return [person.label for person in lookalikes(self.name, self.known)]

    def clean(self) -> None:
        if self.has_result and not self.started:
            self.add_error("called", "Everyone pays into the pot, so everyone needs a name.")
        elif (problems := name_problems(self.name)) and not exact_match(self.name, self.known):
            self.add_error("called", problems[0].detail)
        elif self.lookalikes and not self.cleaned_data["someone_else"]:
            names = listed(self.lookalikes, "or")
            self.add_error("called", f"Is this {names}? If so, tick them and clear this row.")


def _initial(line: Line) -> dict[str, Any]:
    return {"chips": line.chips, "hands": "\n".join(line.hands)}


def _read_hands(text: str) -> tuple[tuple[str, ...], list[forms.ValidationError]]:
    written = [line.strip() for line in text.splitlines() if line.strip()]
    if len(written) > MAX_HANDS:
        return (), [forms.ValidationError(f"Give at most {MAX_HANDS} hands.", "too_many_hands")]
    hands, errors = [], []
    for hand in written:
        try:
            hands.append(" ".join(read_hand(hand)))
        except BadHand as fault:
            errors.append(forms.ValidationError(f"“{hand[:40]}” {fault}.", fault.code))
    return tuple(hands), errors
