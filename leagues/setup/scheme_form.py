"""The editor of a league's own scheme: its formula, ranking and money beside its plain numbers."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, cast, get_args

from django import forms
from django.http import QueryDict

from leagues.models import League
from leagues.queries.parameters import numbers_with
from leagues.services.league_admin import check_parameters
from leagues.setup.forms import ParametersForm
from leagues.setup.scheme_fields import Excerpt, FormulaField, PayoutsField, PriceField
from pubpoker.pages.forms import sometimes_needed
from pubpoker.shared.problems import Refused
from scoring.books import Book
from scoring.custom.checks import BadFormula
from scoring.custom.parameters import CustomParameters, RankBy
from scoring.custom.presets import PRESETS
from scoring.custom.standings import LABELS
from scoring.formula.parsing import MAX_LENGTH, FormulaError
from scoring.formula.terms import Term, join_terms, split_terms
from scoring.money import MAX_REBUYS

TIE_BREAK_BOXES = 3
_POINTS = ("source", "places", "formula")
_SOURCES = {"places": "A list by place", "formula": "A formula", "both": "Both, added together"}
_LIKE_A_FORMULA = re.compile(r"[*/(+^]|- ?[a-z]", re.IGNORECASE)
_EXTRAS = ("per_player_beaten", "per_knockout", "attendance", "ties")
_BONUSES = ("set_bonus", "set_bonus_for", "no_other_bonuses")
_PRESETS = {
    preset.key: {
        "source": "formula" if "formula" in preset.parameters else "places",
        "places": ", ".join(map(str, preset.parameters.get("places", ()))),
        "formula": preset.parameters.get("formula", ""),
    }
    for preset in PRESETS
}


class Fold:
    """Fields that stay out of sight until the league uses one, or one has an error."""

    def __init__(self, form: "SchemeForm", keys: Iterable[str]) -> None:
        self.form, self.fields = form, [form[key] for key in keys]

    @property
    def is_open(self) -> bool:
        return any(each.errors or self.form.is_unusual(each) for each in self.fields)


class SchemeForm(ParametersForm):
    excerpt: Excerpt | None = None
    """Where the formula's error is."""

    def __init__(self, data: QueryDict | None = None, *, league: League) -> None:
        super().__init__(data and _with_preset(data), league=league)
        self.parameters = cast(CustomParameters, league.book.parameters)
        self.terms: list[Term] = []
        self.fields["ties"].widget.choices = [
            ("split", "Split the places' points"),
            ("full", "Full points each"),
        ]
        self.fields["set_bonus"].help_text = "The organiser ticks each player who earns it."
        self.fields["set_bonus_for"].help_text = "Such as “bringing a membership card”."
        self._add_points()
        self._add_ranking()
        self._add_money()

    @property
    def extras(self) -> Fold:
        return Fold(self, _EXTRAS)

    @property
    def bonuses(self) -> Fold:
        return Fold(self, _BONUSES)

    @property
    def ranking(self) -> Fold:
        return Fold(self, ["rank_by", *self.tie_break_keys, "min_games", "best"])

    @property
    def money(self) -> Fold:
        return Fold(self, ["currency", *(key for key in self.fields if key.startswith("money."))])

    @property
    def others(self) -> Fold:
        folds = (self.extras, self.bonuses, self.ranking, self.money)
        placed = {*_POINTS, *(each.name for fold in folds for each in fold.fields)}
        return Fold(self, [each.name for each in self.visible_fields() if each.name not in placed])

    @property
    def can_undo_preset(self) -> bool:
        return any(self[f"earlier_{key}"].value() for key in _POINTS)

    @cached_property
    def _defaults(self) -> dict[str, Any]:
        return {
            each.name: each.value() for each in SchemeForm(league=League(rules=self.league.rules))
        }

    def is_unusual(self, field: forms.BoundField) -> bool:
        default = self._defaults.get(field.name)
        return str(field.value() or "") not in (str(default or ""), str(default))

    def clean_formula(self) -> str | tuple[tuple[str, str], ...]:
        text: str = self.cleaned_data["formula"]
        if self.data.get("source") == "places":
            return ""
        if self.data.get("source") and not text:
            raise forms.ValidationError("Type a formula, or start from one of those above.")
        if text == self.fields["formula"].to_python(self["formula"].initial):
            # A file's labels can hold characters that a typed one cannot.
            return self.parameters.formula
        try:
            self.terms = split_terms(text) if len(text) <= 2 * MAX_LENGTH else [Term("", text, 0)]
        except FormulaError as error:
            raise self._pointing_at(error) from error
        return (
            tuple((each.label, each.text) for each in self.terms) if self.terms[0].label else text
        )

    def clean(self) -> None:
        if "places" in self.errors and _LIKE_A_FORMULA.search(self.data["places"]):
            self.add_error("places", "For a formula, choose “A formula” above.")
        if self.errors:
            return
        try:
            self.book = self._checked_book()
        except BadFormula as bad:
            start = next((each.start for each in self.terms if each.label == bad.label), None)
            if start is None:
                self.add_error("formula", bad.problems[0].detail.removeprefix("formula: "))
            else:
                error = FormulaError(bad.complaint, start + bad.start, start + bad.end)
                self.add_error("formula", self._pointing_at(error, bad.case))
        except Refused as refused:
            self.show_problems(refused)

    def _checked_book(self) -> Book:
        numbers = dict(self.cleaned_data)
        if numbers.pop("source") == "formula":
            numbers["places"] = []
        for key in _POINTS:
            del numbers[f"earlier_{key}"]
        chosen = [numbers.pop(key) for key in self.tie_break_keys]
        numbers["tie_breaks"] = list(dict.fromkeys(filter(None, chosen)))
        numbers["min_games"] = numbers["min_games"] or 0
        return check_parameters(self.league, numbers_with(self.league.book, numbers))

    def _pointing_at(self, error: FormulaError, case: str = "") -> forms.ValidationError:
        text = self.fields["formula"].to_python(self["formula"].data) or ""
        self.excerpt = Excerpt.of(text, error)
        return forms.ValidationError(f"{error.located_in(text)} {case}".strip())

    def _add_points(self) -> None:
        if self.data.get("source") == "formula":
            # The box is out of sight, so it keeps its text and cannot be at fault.
            self.fields["places"] = forms.CharField(label=self.fields["places"].label)
        self.fields["places"].help_text = "From 1st down, such as 25, 18, 15."
        self.fields["formula"] = FormulaField(
            label="Formula",
            help_text="Type one, or paste it from The Tournament Director.",
            initial=join_terms(self.parameters.expressions),
        )
        with_formula = "both" if self.parameters.places else "formula"
        self.fields["source"] = forms.ChoiceField(
            label="Points come from",
            choices=_SOURCES,
            widget=forms.RadioSelect,
            initial=with_formula if self.parameters.expressions else "places",
        )
        for key in _POINTS:
            sometimes_needed(self.fields[key])
            self.fields[f"earlier_{key}"] = forms.CharField(
                required=False, widget=forms.HiddenInput
            )

    def _add_ranking(self) -> None:
        names = [(key, label.capitalize()) for key, label in LABELS.items()]
        self.fields["rank_by"] = forms.ChoiceField(
            label="Rank by",
            choices=[each for each in names if each[0] in get_args(RankBy)],
            initial=self.parameters.rank_by,
        )
        chosen = self.parameters.tie_breaks
        boxes = min(max(TIE_BREAK_BOXES, len(chosen) + 1), len(names))
        self.tie_break_keys = [f"tie_breaks.{index}" for index in range(boxes)]
        for index, key in enumerate(self.tie_break_keys):
            self.fields[key] = sometimes_needed(
                forms.ChoiceField(
                    label="If still level" if index else "If players are level",
                    choices=[("", "They share the rank"), *names],
                    initial=chosen[index] if index < len(chosen) else "",
                )
            )
        self.fields[key].help_text = "Countback is more wins, then more seconds, and so on."
        self.fields["min_games"] = forms.IntegerField(
            label="Games that a player needs",
            help_text="Anyone with fewer ranks below the rest.",
            required=False,
            min_value=0,
            max_value=1000,
            initial=self.parameters.min_games or None,
        )

    def _add_money(self) -> None:
        self.fields["currency"] = self.currency_field()
        for name, field in _money_fields(self.currency).items():
            field.initial = getattr(self.parameters.money, name)
            self.fields[f"money.{name}"] = sometimes_needed(field)


def _money_fields(currency: str) -> dict[str, forms.Field]:
    def price(label: str, if_empty: int | None, help_text: str = "") -> forms.Field:
        return PriceField(currency, label=label, if_empty=if_empty, help_text=help_text)

    def limit(label: str) -> forms.Field:
        widget = forms.NumberInput({"placeholder": "No limit"})
        return forms.IntegerField(label=label, min_value=1, max_value=MAX_REBUYS, widget=widget)

    none_or_free = "Leave it empty if there are none. 0 makes them free."
    return {
        "buy_in_pence": price("Buy-in", 0),
        "rebuy_pence": price("Rebuy", None, none_or_free),
        "max_rebuys": limit("Most rebuys each"),
        "last_rebuy_level": limit("Last level for rebuys"),
        "addon_pence": price("Add-on", None, none_or_free),
        "max_addons": limit("Most add-ons each"),
        "last_addon_level": limit("Last level for add-ons"),
        "bounty_pence": price("Bounty", 0, "On top of each buy-in and rebuy. A knockout wins it."),
        "season_pot_pence": price("For the season pot", 0, "It comes out of each buy-in."),
        "payouts": PayoutsField(
            label="Payouts",
            help_text="Percentages, with a line for each size of field. “8 players: 50, 30, 20” "
            "holds from 8 players up.",
        ),
        "round_to_pence": price("Round prizes down to", 1, "The winner gets what is left over."),
    }


def _with_preset(sent: QueryDict) -> QueryDict:
    """A preset's button fills in the points, and keeps what it replaced for the Undo button."""
    data = sent.copy()
    typed = {key: data.get(key, "").replace("\r\n", "\n") for key in _POINTS}
    if preset := _PRESETS.get(data.get("preset", "")):
        for key in _POINTS:
            data[key] = preset[key]
            if (typed["places"] or typed["formula"]) and typed not in _PRESETS.values():
                data[f"earlier_{key}"] = typed[key]
    elif "undo_preset" in data:
        for key in _POINTS:
            data[key], data[f"earlier_{key}"] = data.get(f"earlier_{key}", ""), ""
    return data


def rules_form(data: Any = None, *, league: League) -> ParametersForm:
    is_own = isinstance(league.book.parameters, CustomParameters)
    return (SchemeForm if is_own else ParametersForm)(data, league=league)
