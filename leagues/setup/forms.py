"""Starting a league, and one form for any rule book's numbers, built from its titles and bounds."""

import calendar
import re
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.html import format_html
from msgspec import inspect

from leagues.forms import reason_field, zone_choices
from leagues.models import League
from leagues.queries.parameters import Setting, numbers_with, plain_settings
from leagues.rules.games import RULES_FIXED
from leagues.services.league_admin import check_parameters
from leagues.setup.queries import USUAL_PLAYERS
from leagues.sheets.limits import MAX_PLAYERS
from pubpoker.pages.forms import MoneyField, sometimes_needed
from pubpoker.shared.phrases import money
from pubpoker.shared.prices import currency_choices, currency_label
from pubpoker.shared.problems import NO_OVERRIDE, Override, Refused
from scoring.books import SCHEMES, Book, open_book, read_scheme_file
from scoring.scheme import Feature

MAX_FILE_BYTES = 64 * 1024
MAX_DIGITS = 20
_GROUPED = re.compile(r"[^\d,.]*\d{1,3}(,\d{3})+(\.\d+)?")


class NumbersField(forms.CharField):
    """A list typed as "25, 18, 15". Each number goes through `item`."""

    def __init__(self, item: forms.Field, most: int | None, **kwargs: Any) -> None:
        super().__init__(required=False, help_text="In order, with commas between.", **kwargs)
        self.item, self.most = item, most

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return ", ".join(str(self.item.prepare_value(each)) for each in value)
        return value

    def clean(self, value: Any) -> list[Any]:
        text = super().clean(value).strip(", ")
        # Once spaces part the numbers, a comma with none after it is inside one: "1,500, 750".
        words = [word.strip(",") for word in text.split()] if " " in text else text.split(",")
        words = [word for word in words if word]
        if self.most is not None and len(words) > self.most:
            raise forms.ValidationError(f"Give at most {self.most:,} numbers.")
        return [self._number(word) for word in words]

    def _number(self, word: str) -> Any:
        try:
            return self.item.clean(word.replace(",", "") if _GROUPED.fullmatch(word) else word)
        except forms.ValidationError as error:
            cure = " Put a space after each comma." if "," in word else ""
            raise forms.ValidationError(f"“{word[:20]}”: {error.messages[0]}{cure}") from error


class ParametersForm(forms.Form):
    book: Book
    """The league's with the numbers typed, if they are valid."""

    def __init__(self, data: Any = None, *, league: League) -> None:
        super().__init__(data)
        self.league, self.book = league, league.book
        kept = league.book.currency
        self.currencies = dict(currency_choices()) | {kept: currency_label(kept)}
        sent = self.data.get("currency", kept)
        self.currency = sent if sent in self.currencies else kept
        for setting in plain_settings(league.rules):
            if setting.is_money and "currency" not in self.fields:
                self.fields["currency"] = self.currency_field()
            field = self.fields[setting.key] = _field(setting.key, setting.kind, self.currency)
            field.label, field.initial = label_of(setting), setting.value_in(league.book)

    def currency_field(self) -> forms.Field:
        kept = self.league.book.currency
        field = forms.TypedChoiceField(
            label="Currency",
            choices=list(self.currencies.items()),
            initial=kept,
            empty_value=kept,
            help_text="Nothing is converted. A season that has games keeps its own currency.",
        )
        return sometimes_needed(field)

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.book = check_parameters(
                self.league, numbers_with(self.league.book, self.cleaned_data)
            )
        except Refused as refused:
            self.show_problems(refused)

    def show_problems(self, refused: Refused) -> None:
        for problem in refused.problems:
            key = problem.attr if problem.attr in self.fields else None
            self.add_error(key, problem.detail.removeprefix(f"{key}: "))


class SchemeFileForm(forms.Form):
    file = forms.FileField(
        label="TOML file",
        widget=forms.FileInput({"accept": ".toml,text/plain"}),
        help_text="A number that it leaves out goes back to the rule book's own.",
    )

    def __init__(self, *args: Any, league: League) -> None:
        super().__init__(*args)
        self.league = league

    def clean_file(self) -> Book:
        file: UploadedFile = self.cleaned_data["file"]
        content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise forms.ValidationError(f"A file of rules is at most {MAX_FILE_BYTES // 1024} KB.")
        try:
            return self._read(content.decode("utf-8-sig"))
        except UnicodeError as error:
            raise forms.ValidationError("That is not a text file. Save it as UTF-8.") from error
        except Refused as refused:
            raise forms.ValidationError([each.detail for each in refused.problems]) from refused

    def _read(self, text: str) -> Book:
        book, own = read_scheme_file(text), self.league.book.scheme
        if book.scheme.key != own.key:
            raise forms.ValidationError(
                f"That file is for “{book.scheme.title}”, and this league plays "
                f'“{own.title}”. Its files begin with rules = "{own.key}".'
            )
        return check_parameters(self.league, book.stored_parameters())


class RescoreForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    reason = reason_field("Why change the rules of a season that has games?")

    def __init__(self, *args: Any, overriding: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not overriding:
            del self.fields["reason"]

    @property
    def override(self) -> Override:
        reason = self.cleaned_data.get("reason")
        return Override(frozenset({RULES_FIXED}), reason) if reason else NO_OVERRIDE


def label_of(setting: Setting) -> str:
    """A title gives the units of files and the API, which the form does not use."""
    return setting.title.removesuffix(", in pence").removesuffix(" (0 is Monday)")


def as_typed(setting: Setting, book: Book) -> str:
    value = setting.value_in(book)
    if not setting.is_money:
        return typed_as(setting, value)
    amounts = value if isinstance(value, tuple) else [value]
    return ", ".join(money(each, book.currency) for each in amounts) or "none"


def typed_as(setting: Setting, number: Any) -> str:
    """A number as the form shows it."""
    field = _field(setting.key, setting.kind)
    if isinstance(number, bool):
        return "yes" if number else "no"
    value = field.prepare_value(number)
    shown = dict(getattr(field, "choices", ())).get(value, value)
    return "none" if shown in (None, "") else str(shown)


def _field(key: str, kind: inspect.Type, currency: str = "GBP") -> forms.Field:
    match kind:
        case inspect.Metadata():
            return _field(key, kind.type, currency)
        case inspect.UnionType(types=(given, inspect.NoneType())):
            field = _field(key, given, currency)
            field.required, field.help_text = False, "Leave it empty for no limit."
            return field
        case inspect.VarTupleType():
            return NumbersField(_field(key, kind.item_type, currency), kind.max_length)
        case inspect.LiteralType():
            return forms.ChoiceField(choices=[(v, str(v).capitalize()) for v in kind.values])
        case inspect.StrType():
            return forms.CharField(required=False, max_length=kind.max_length)
        case inspect.BoolType():
            return forms.BooleanField(required=False)
        case inspect.DecimalType():
            return forms.DecimalField(max_digits=MAX_DIGITS)
        case inspect.IntType() if key.endswith("_day"):
            return forms.TypedChoiceField(choices=list(enumerate(calendar.day_name)), coerce=int)
        case inspect.IntType(ge=int(least), le=int(most)) if key.endswith("_pence"):
            return MoneyField(currency, least=least, most=most)
        case inspect.IntType():
            return forms.IntegerField(min_value=kind.ge, max_value=kind.le)
    raise TypeError(f"The rules form has no field for {key}, which is {kind}.")


class PlayersForm(forms.Form):
    """Always bound, so that a page has an example before anything is typed."""

    players = forms.IntegerField(label="Number of players", min_value=2, max_value=MAX_PLAYERS)

    def __init__(self, sent: QueryDict) -> None:
        super().__init__({"players": sent.get("players", USUAL_PLAYERS)})


_SUITS = {
    Feature.WEEKS: "Set weeks, each with a deadline. A bigger field earns more points.",
    Feature.NIGHTS: "A home game: several short games a night, won on chips, for a pot.",
    Feature.BOUNTIES: "A club: points for position, and a bounty on every player.",
}
_ANY_GAME = "Your own points, by place or by formula, with any buy-ins, rebuys and prizes."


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
