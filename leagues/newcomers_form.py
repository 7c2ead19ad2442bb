"""New players' names, typed or pasted one to a line."""

import re
from collections import Counter
from typing import Any

from django import forms

from leagues.models import League
from leagues.services.roster import adult_unconfirmed
from leagues.sheets.limits import MAX_NAME_LENGTH
from leagues.sheets.names import name_key, tidy_name
from leagues.sheets.similarity import similar_keys
from pubpoker.shared.phrases import listed
from scoring.scheme import Feature

MAX_NEWCOMERS = 200
_LIST_MARK = re.compile(r"^(?:\d{1,3}[.)](?!\d)|[-*•–](?= |$)) ?")
"""The number or bullet of a list that was copied from a chat."""


class NamesField(forms.CharField):
    def __init__(self, rows: int, **kwargs: Any) -> None:
        attrs = {"rows": rows, "spellcheck": "false", "autocapitalize": "words", "data-names": ""}
        super().__init__(
            required=False,
            max_length=MAX_NEWCOMERS * MAX_NAME_LENGTH,
            widget=forms.Textarea(attrs),
            **kwargs,
        )

    def clean(self, value: Any) -> list[str]:
        lines = map(tidy_name, super().clean(value).splitlines())
        names = [name for line in lines if (name := _LIST_MARK.sub("", line))]
        if len(names) > MAX_NEWCOMERS:
            raise forms.ValidationError(f"Give up to {MAX_NEWCOMERS} names at a time.")
        for name in names:
            if "," in name:
                raise forms.ValidationError(
                    f"“{name[:MAX_NAME_LENGTH]}” has a comma. Put each name on a line of its own."
                )
            if len(name) > MAX_NAME_LENGTH:
                raise forms.ValidationError(
                    f"“{name[:20]}…” is too long. A name has up to {MAX_NAME_LENGTH} characters."
                )
        return names


class NewcomersForm(forms.Form):
    if_known = "take that line out"
    """What to do about someone who turns out to be on the roster."""

    newcomers = NamesField(
        6, label="New players", help_text="Type or paste them, one name to a line."
    )
    guests = NamesField(
        2,
        label="New guests",
        help_text="One name to a line. They can win money, but not the trophy.",
    )
    adult = forms.BooleanField(required=False)
    distinct = forms.CharField(required=False, max_length=MAX_NEWCOMERS * MAX_NAME_LENGTH)
    """Ticked, it holds the names that were confirmed to be new people."""

    def __init__(self, data: Any, *, league: League | None) -> None:
        super().__init__(data)
        self.league, self.doubted = league, ""
        if league:
            self.fields["adult"].label = f"They are all {league.book.parameters.min_age} or over"
        else:
            del self.fields["newcomers"]
        if not league or Feature.GUESTS not in league.book.features:
            del self.fields["guests"]

    @property
    def named(self) -> dict[str, bool]:
        """Each name, with whether they come as a guest."""
        members, guests = (self.cleaned_data.get(each, ()) for each in ("newcomers", "guests"))
        return dict.fromkeys(members, False) | dict.fromkeys(guests, True)

    def clean(self) -> None:
        fields = ("newcomers", "guests")
        typed = [(name, field) for field in fields for name in self.cleaned_data.get(field, ())]
        if not typed or not self.league:
            return
        times = Counter(name_key(name) for name, _ in typed)
        for name, field in typed:
            if (count := times.pop(name_key(name), 0)) > 1:
                self.add_error(
                    field,
                    f"{name} is here {'twice' if count == 2 else f'{count} times'}. Keep one or, "
                    "if they are different people, add an initial.",
                )
        if not self.cleaned_data["adult"]:
            problem = adult_unconfirmed(self.league)
            self.add_error("adult", forms.ValidationError(problem.detail, problem.code))
        self._ask_about_near_names(dict(typed), self.league)

    def _ask_about_near_names(self, field_of: dict[str, str], league: League) -> None:
        names = league.roster.values_list("player__name", flat=True)
        known = {name_key(each): each for each in names}
        near = {
            name: [known[key] for key in similar_keys(name_key(name), known)]
            for name in field_of
            if name_key(name) not in known
        }
        doubts = {name: alike for name, alike in near.items() if alike}
        self.doubted = ", ".join(doubts)
        if self.doubted and self.doubted != self.cleaned_data.get("distinct"):
            for name, alike in doubts.items():
                question = f"Is {name} really {listed(alike[:3], 'or')}? If so, {self.if_known}."
                self.add_error(field_of[name], forms.ValidationError(question, "near_name"))
