"""The company's calendar, who qualifies, and its currency and clock."""

from dataclasses import asdict
from decimal import Decimal
from typing import Any

from django import forms

from leagues.company.services import propose
from leagues.forms import zones_with
from leagues.models import Company
from leagues.rules.qualifying import MAX_PLACES, Qualifying
from pubpoker.pages.forms import show_refusal, sometimes_needed
from pubpoker.shared.phrases import points
from pubpoker.shared.prices import currency_choices, currency_label
from pubpoker.shared.problems import Refused


class TermsForm(forms.Form):
    """Edits one group of the company's settings."""

    group: str
    proposed: Company
    """The company with what was typed, if that is valid."""

    def __init__(self, data: Any, *, company: Company) -> None:
        super().__init__(data, initial=self.values_of(company))
        self.company = self.proposed = company

    def values_of(self, company: Company) -> dict[str, Any]:
        raise NotImplementedError

    @property
    def changes(self) -> dict[str, Any]:
        return {self.group: self.cleaned_data}

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.proposed = propose(self.company, **self.changes)
        except Refused as refused:
            show_refusal(self, refused.within(self.group))


class CompanyCalendarForm(TermsForm):
    group = "calendar"
    weeks = forms.IntegerField(
        label="Weeks in a round",
        min_value=1,
        max_value=53,
        help_text="A round can also be given its own first and last days.",
    )
    games_a_week = forms.IntegerField(label="Games a week at each pub", min_value=1, max_value=7)
    min_games = forms.IntegerField(
        label="Fewest games in a round",
        min_value=0,
        max_value=53 * 7,
        help_text="A pub that plays fewer needs your approval to win seats.",
    )
    weeks_to_upload = forms.IntegerField(
        label="Weeks to send a result",
        min_value=0,
        max_value=52,
        help_text="After the week of the game. With 0, it is due that Sunday.",
    )

    def values_of(self, company: Company) -> dict[str, Any]:
        return asdict(company.weekly)


class QualifyingFields(forms.Form):
    """A rule for who qualifies, as a number or as a percentage."""

    kind = forms.ChoiceField(
        label="Each pub sends",
        choices={"places": "A number of players", "percent": "A percentage of its players"},
        widget=forms.RadioSelect,
    )
    places = sometimes_needed(
        forms.IntegerField(label="Players", min_value=1, max_value=MAX_PLACES)
    )
    percent = sometimes_needed(
        forms.DecimalField(
            label="Percentage",
            max_digits=5,
            decimal_places=2,
            help_text="Of everyone in its standings, rounded up. A quarter is 25.",
        )
    )
    at_most = forms.IntegerField(label="At most", required=False, min_value=1, max_value=MAX_PLACES)
    min_games = forms.IntegerField(
        label="Games that a player needs",
        required=False,
        min_value=0,
        max_value=1000,
        help_text="Anyone with fewer keeps their rank, and the seat goes to the next player.",
    )

    @staticmethod
    def values_for(rule: Qualifying) -> dict[str, Any]:
        return asdict(rule) | {
            "kind": "percent" if rule.percent else "places",
            "percent": rule.percent and Decimal(points(rule.percent)),
            "min_games": rule.min_games or None,
        }

    @property
    def typed_rule(self) -> dict[str, Any]:
        typed = self.cleaned_data
        rule = {name: None if name in self._unused else typed[name] for name in _NUMBERS}
        return rule | {"min_games": typed["min_games"] or 0}

    def clean(self) -> None:
        for name in self._unused:  # Its box is out of sight, so it cannot be at fault.
            self.errors.pop(name, None)
        kind = self.cleaned_data.get("kind")
        if kind and kind not in self.errors and self.cleaned_data[kind] is None:
            self.add_error(kind, "Give a number.")
        super().clean()

    @property
    def _unused(self) -> tuple[str, ...]:
        return ("places",) if self.data.get("kind") == "percent" else ("percent", "at_most")


_NUMBERS = ("places", "percent", "at_most")


class CompanyQualifyingForm(QualifyingFields, TermsForm):
    group = "qualifying"

    def values_of(self, company: Company) -> dict[str, Any]:
        return self.values_for(company.qualifying_rule)

    @property
    def changes(self) -> dict[str, Any]:
        return {self.group: self.typed_rule}


class CompanyLocaleForm(forms.Form):
    currency = forms.ChoiceField(help_text="For new schemes. Nothing is converted.")
    time_zone = forms.ChoiceField(
        help_text="Pubs' days and deadlines go by it, unless a league has another."
    )

    def __init__(self, data: Any, *, company: Company) -> None:
        currency, zone = company.currency, company.time_zone
        super().__init__(data, initial={"currency": currency, "time_zone": zone})
        currencies = dict(currency_choices()) | {currency: currency_label(currency)}
        self.fields["currency"].choices = currencies  # type: ignore[attr-defined]
        self.fields["time_zone"].choices = zones_with(zone)  # type: ignore[attr-defined]
