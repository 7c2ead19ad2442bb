"""A game's rebuys, add-ons, knockouts, prizes and bonuses, a player to a row."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django import forms

from leagues.entry.services.details import Details
from pubpoker.pages.forms import MoneyField
from scoring.books import Book
from scoring.custom.checks import MAX_KNOCKOUTS, MAX_WEIGHT
from scoring.custom.parameters import MAX_LABEL, MAX_POINTS
from scoring.house.checks import MAX_CHIPS
from scoring.money import MAX_PRIZE, MAX_REBUYS
from scoring.results import EXTRAS, GAME_EXTRAS, Extras, Finish, GameExtras

HEADINGS = {
    "rebuys": "Rebuys",
    "addons": "Add-ons",
    "knockouts": "Knockouts",
    "chips": "Chips at the end",
    "prize_pence": "Prize",
    "bonus": "Bonus",
    "bonus_label": "Reason for the bonus",
}
SET_BONUS = "set_bonus"
NO_BONUS: dict[str, Any] = {"bonus": Decimal(0), "bonus_label": ""}


@dataclass(frozen=True)
class Row:
    name: str
    place: int | None
    fields: list[forms.BoundField]


@dataclass(frozen=True)
class Section:
    name: str
    rows: list[Row]

    @property
    def heading(self) -> str:
        return HEADINGS[self.name]

    @property
    def is_used(self) -> bool:
        fields = (field for row in self.rows for field in row.fields)
        return any(field.errors or field.value() not in (None, "") for field in fields)


class DetailsForm(forms.Form):
    """Fields are named after players and not places, in case the order changes in another tab."""

    title = forms.CharField(
        label="Title", required=False, max_length=MAX_LABEL, help_text="Such as Christmas special."
    )
    weight = forms.DecimalField(
        label="Multiply its points by",
        required=False,
        min_value=Decimal("0.01"),
        max_value=MAX_WEIGHT,
        decimal_places=2,
        help_text="2 for a night of double points. Bonuses are not multiplied.",
    )
    deal = forms.BooleanField(
        label="This was a deal",
        required=False,
        help_text="The prizes then have to add up to the pool.",
    )

    def __init__(self, data: Any, *, details: Details, book: Book, governs: bool) -> None:
        super().__init__(data)
        self.details, self.book = details, book
        offered = [name for name in details.fields if governs or not self._is_barred(name)]
        self.own = [name for name in offered if name in EXTRAS]
        for name in GAME_EXTRAS:
            if name in offered:
                self.initial[name] = _shown(details.result, GameExtras(), name)
            else:
                del self.fields[name]
        players = zip(details.keys, details.names, details.result.finishes, strict=True)
        for key, player, finish in players:
            if book.set_bonus:
                self.fields[_field_name(SET_BONUS, key)] = forms.BooleanField(
                    label=player, required=False, initial=self._has_set_bonus(finish)
                )
            typed = replace(finish, **NO_BONUS) if self._has_set_bonus(finish) else finish
            for name in self.own:
                field = self.fields[_field_name(name, key)] = self._field(name)
                field.label = field.widget.attrs["aria-label"] = f"{HEADINGS[name]}: {player}"
                field.initial = _shown(typed, Extras(), name)

    def _has_set_bonus(self, finish: Finish) -> bool:
        """A file may give its points with no label."""
        if not self.book.set_bonus:
            return False
        points, label = self.book.set_bonus
        return finish.bonus == points and finish.bonus_label in ("", label)

    def _is_barred(self, name: str) -> bool:
        """What the scheme forbids is left out, unless the game has some that must be cleared."""
        if self.book.allows_any_bonus:
            return False
        result = self.details.result
        if name in NO_BONUS:
            return all(not each.bonus or self._has_set_bonus(each) for each in result.finishes)
        return name == "weight" and result.weight == 1

    def _field(self, name: str) -> forms.Field:
        rules = self.book.money
        if name == "prize_pence":
            return MoneyField(self.book.currency, most=MAX_PRIZE, required=False)
        if name == "bonus_label":
            widget = forms.TextInput({"placeholder": "What for"})
            return forms.CharField(required=False, max_length=MAX_LABEL, widget=widget)
        if name == "bonus":
            return _number(forms.DecimalField, -MAX_POINTS, MAX_POINTS, decimal_places=2)
        if name == "knockouts":
            return _number(forms.DecimalField, 0, MAX_KNOCKOUTS, decimal_places=2)
        most = {"rebuys": rules.max_rebuys, "addons": rules.max_addons, "chips": MAX_CHIPS}[name]
        return _number(forms.IntegerField, 0, most or MAX_REBUYS)

    @property
    def sections(self) -> dict[str, Section]:
        """By the name of a detail. A bonus shares its row with its label."""
        details = self.details

        def section(*names: str) -> Section:
            players = zip(details.keys, details.names, details.result.finishes, strict=True)
            return Section(
                names[0],
                [
                    Row(player, finish.place, [self[_field_name(name, key)] for name in names])
                    for key, player, finish in players
                ],
            )

        alone = {name: section(name) for name in self.own}
        ticked = {SET_BONUS: section(SET_BONUS)} if self.book.set_bonus else {}
        typed = {"bonus": section("bonus", "bonus_label")} if "bonus" in self.own else {}
        return alone | ticked | typed

    @property
    def plain_sections(self) -> list[Section]:
        """Those that have no price, pool or label to show."""
        special = ("rebuys", "addons", "prize_pence", "bonus", "bonus_label", SET_BONUS)
        return [section for name, section in self.sections.items() if name not in special]

    def clean(self) -> None:
        given = self.cleaned_data
        for key in self.details.keys:
            bonus = _field_name("bonus", key)
            if given.get(_field_name("bonus_label", key)) and not given.get(bonus, True):
                self.add_error(bonus, "Give the points, or clear what they are for.")
        prizes = (given.get(_field_name("prize_pence", key), 0) for key in self.details.keys)
        if given.get("deal") and all(each is None for each in prizes):
            self.add_error("deal", "Type what each player took, or untick this.")

    @property
    def of_game(self) -> dict[str, Any]:
        names = (name for name in GAME_EXTRAS if name in self.fields)
        return {name: self.cleaned_data[name] or getattr(GameExtras(), name) for name in names}

    @property
    def placings(self) -> dict[str, dict[str, Any]]:
        """A player who was added after the page was opened is left as they are."""
        plain = Extras()

        def value(name: str, key: str) -> Any:
            typed = self.cleaned_data[_field_name(name, key)]
            return getattr(plain, name) if typed is None else typed

        placings = {}
        for key, finish in zip(self.details.keys, self.details.result.finishes, strict=True):
            typed = {n: value(n, key) for n in self.own if _field_name(n, key) in self.data}
            placings[key] = typed | self._ticked_bonus(key, finish, typed)
        return placings

    def _ticked_bonus(self, key: str, finish: Finish, typed: dict[str, Any]) -> dict[str, Any]:
        """A placing has one bonus, so a tick adds to any that was typed."""
        other = NO_BONUS | {name: typed[name] for name in NO_BONUS if name in typed}
        if not (self.book.set_bonus and self.cleaned_data[_field_name(SET_BONUS, key)]):
            return other if self._has_set_bonus(finish) else {}
        points, label = self.book.set_bonus
        if other["bonus"]:
            label = f"{label}, and {other['bonus_label'] or 'an adjustment'}"[:MAX_LABEL]
        return {"bonus": points + other["bonus"], "bonus_label": label}


def _field_name(detail: str, key: str) -> str:
    return f"{detail}-{key.encode().hex()}"


def _number(kind: type[forms.IntegerField], least: int, most: int, **options: Any) -> forms.Field:
    widget = forms.NumberInput({"placeholder": "0"})
    return kind(required=False, min_value=least, max_value=most, widget=widget, **options)


def _shown(source: object, plain: object, name: str) -> Any:
    """An empty box for what is usual, and no zeros after the point."""
    value = getattr(source, name)
    if value == getattr(plain, name):
        return None
    return f"{value.normalize():f}" if isinstance(value, Decimal) else value
