"""What a record says besides its player and place: counts, money, chips and hands."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from leagues.sheets.amounts import in_pence, is_absence, read_amount
from leagues.sheets.chips import parse_chips, split_hands
from leagues.sheets.draft import Draft
from leagues.sheets.headers import role_of
from leagues.sheets.meanings import Meaning
from leagues.sheets.sheet import Row
from leagues.sheets.tables.table import Columns
from leagues.sheets.words import quoted
from scoring.results import GAME_EXTRAS
from scoring.scheme import Feature

_SYMBOL = re.compile(r"^[A-Z]{0,3} ?[$£€¥]? ?| ?(?:[$£€¥]|[A-Z]{3})$")
_OF_AN_EXPORT = frozenset(Feature) - {Feature.CHIP_COUNTS}
_SIGN = re.compile("[$£€¥]")
_MAY_BE_MONEY = {Meaning.WINNINGS, Meaning.BONUS_LABEL, Meaning.TITLE}
_YES = re.compile(r"y(?:es)?|x|1|true|won|winner|[✓✔☑✅]\ufe0f?", re.IGNORECASE)
_NO = re.compile(r"[-–—0]?|no?|false|lost|n/a", re.IGNORECASE)


@dataclass(frozen=True)
class OwnColumn:
    """One that only a league's own scheme reads."""

    field: str
    """Of `Extras` or `GameExtras`."""
    heading: str
    """As an export writes it."""
    features: set[Feature]
    """A league that has any of them reads it."""
    read: Callable[[str], Any]
    """It gives None for a cell that it cannot read."""


def _number(text: str) -> Decimal | None:
    return read_amount(text.replace("½", ".5"))


def _count(text: str) -> int | None:
    number = Decimal(1) if _YES.fullmatch(text) else _number(text)
    return int(number) if number is not None and number == int(number) else None


def _whole(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 16 else None


OWN_COLUMNS = (
    OwnColumn("rebuys", "Rebuys", {Feature.REBUYS, Feature.MONEY, Feature.KNOCKOUT_COUNTS}, _count),
    OwnColumn("addons", "Add-ons", {Feature.ADDONS, Feature.MONEY}, _count),
    OwnColumn("knockouts", "Knockouts", {Feature.KNOCKOUT_COUNTS}, _number),
    OwnColumn("bonus", "Bonus", {Feature.BONUSES}, _number),
    OwnColumn("bonus_label", "Bonus for", {Feature.BONUSES}, str),
    OwnColumn("prize_pence", "Prize in pence", {Feature.MONEY}, _whole),
    OwnColumn("weight", "Weight", {Feature.BONUSES}, _number),
    OwnColumn("title", "Game title", {Feature.BONUSES}, str),
    OwnColumn("deal", "Deal", {Feature.MONEY}, lambda text: bool(_YES.fullmatch(text))),
)
_BY_MEANING = {role_of(each.heading): each for each in OWN_COLUMNS} | {
    Meaning.WINNINGS: OwnColumn(
        "prize_pence", "Prize", {Feature.MONEY}, lambda text: _number(_SYMBOL.sub("", text))
    ),
    Meaning.PENALTY: OwnColumn("penalty", "Penalty", {Feature.BONUSES}, _number),
    Meaning.CHIPS: OwnColumn("chips", "Chips", {Feature.CHIP_COUNTS}, _count),
}


def unused_meanings(columns: Columns, features: frozenset[Feature]) -> set[Meaning]:
    """Those that are recognised, but that a league with these features has no use for."""
    unused = {m for m in Meaning if m in _BY_MEANING and not _BY_MEANING[m].features & features}
    unused |= {Meaning.BUY_IN, Meaning.BOUNTY, Meaning.HAND, Meaning.DRAW, Meaning.DEAD_CHIPS}
    if Feature.NIGHTS in features:
        unused -= {Meaning.CHIPS, Meaning.HAND, Meaning.DRAW, Meaning.DEAD_CHIPS}
    if columns.find(Meaning.PLACE, Meaning.POINTS) is None:  # Chips give the order.
        unused.discard(Meaning.CHIPS)
    is_needed = Feature.KNOCKOUTS in features or Meaning.KNOCKED_OUT in columns
    return unused if is_needed else {*unused, Meaning.KNOCKED_OUT_BY}


def read_extras(row: Row, columns: Columns, draft: Draft) -> dict[str, Any]:
    """As keyword arguments for `Draft.add`. An export gives them all, whatever the rules use."""
    values: dict[str, Any] = {}
    features = _OF_AN_EXPORT if draft.exact else draft.options.features
    for index, meaning in columns.meanings.items():
        column, text = _BY_MEANING.get(meaning), row.cell(index)
        if not (column and text and column.features.intersection(features)):
            continue
        value = column.read(text)
        if value and meaning not in _MAY_BE_MONEY and _SIGN.search(text):
            detail = f"{quoted(text)} is money, and {column.heading} is a plain number, such as 2."
            draft.error(row.where, "bad_number", f"{detail} Change it, or leave the column out.")
        elif value is not None:
            if meaning is Meaning.WINNINGS:
                values["winnings"] = value
                [value] = in_pence([value], draft.options.currency)
            values[column.field] = value
        elif not is_absence(text):
            detail = f"{quoted(text)} cannot be read as {column.heading}."
            draft.error(row.where, "bad_number", f"{detail} Write a number, such as 2.")
    if "penalty" in values:
        values["bonus"] = values.get("bonus", 0) - abs(values.pop("penalty"))
    of_game = {name: values.pop(name) for name in GAME_EXTRAS if name in values}
    return values | {"of_game": of_game}


def read_stack(row: Row, columns: Columns, draft: Draft) -> dict[str, Any]:
    """As `read_extras`, for a game that ends on chips."""
    draws = columns.cells(row, Meaning.DRAW)
    for text in (each for each in draws if not (_YES.fullmatch(each) or _NO.fullmatch(each))):
        detail = f"{quoted(text)} does not say if they won the draw. Put yes, or leave it empty."
        draft.error(row.where, "bad_draw", detail)
    return {
        "chips": read_chips(columns.cell(row, Meaning.CHIPS), row, draft),
        "hands": tuple(h for cell in columns.cells(row, Meaning.HAND) for h in split_hands(cell)),
        "won_draw": any(map(_YES.fullmatch, draws)),
        "dead_chips": read_chips(columns.cell(row, Meaning.DEAD_CHIPS), row, draft),
    }


def read_chips(text: str, row: Row, draft: Draft) -> int:
    if (chips := parse_chips(text)) is None:
        detail = f"{quoted(text)} is not a number of chips. Write it as 4,500, or as out."
        draft.error(row.where, "bad_chips", detail)
    return chips or 0
