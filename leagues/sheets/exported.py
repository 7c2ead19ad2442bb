"""The results in a league's own export, whose names and figures are taken just as they stand."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from leagues.sheets.amounts import Notation
from leagues.sheets.cards import split_hands
from leagues.sheets.dates import parse_date
from leagues.sheets.draft import Draft, WrittenExtras
from leagues.sheets.extras import read_chips, read_extras
from leagues.sheets.headers import meanings_in
from leagues.sheets.meanings import Meaning
from leagues.sheets.places import parse_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.tables.table import Columns
from leagues.sheets.words import quoted
from scoring.results import Away, Move, MoveReason
from scoring.scheme import Feature

_SIGNATURE = frozenset({"date", "player", "given points"})
_UNNAMED = "?"
_EVERYTHING = ReadOptions(features=frozenset(Feature) - {Feature.CHIP_COUNTS})


@dataclass(frozen=True)
class ExtraColumn:
    """How one of a placing's `Extras` is written in an export, and read back."""

    heading: str
    read: Callable[[str, Row, Draft], object]
    write: Callable[[Any], Any] = lambda value: value or None


EXTRA_COLUMNS = {
    "chips": ExtraColumn("Chips", read_chips),
    "hands": ExtraColumn("Hands", lambda text, *_: tuple(split_hands(text)), "; ".join),
    "won_draw": ExtraColumn("Won draw", lambda text, *_: bool(text)),
}


def is_export(sheet: Sheet) -> bool:
    return bool(sheet.rows) and {cell.casefold() for cell in sheet.rows[0].cells} >= _SIGNATURE


class _Unreadable(ValueError):
    pass


def parse(sheet: Sheet) -> Draft:
    draft = Draft(errors=list(sheet.faults), exact=True, shape="a league's export")
    draft.used[sheet.rows[0].where] = Meaning.HEADING
    headings = [cell.casefold() for cell in sheet.rows[0].cells]
    own = Columns(meanings_in(sheet.rows[0]))
    for row in sheet.rows[1:]:
        cells = {heading: row.cell(column) for column, heading in enumerate(headings)}
        try:
            _read_row(draft, row, cells, own)
        except _Unreadable as error:
            heading = error.args[0]
            detail = f"{quoted(cells.get(heading, ''))} cannot be read as its {heading}."
            draft.error(row.where, "bad_cell", f"{detail} Correct it, or export the league again.")
    return draft


def _read_row(draft: Draft, row: Row, cells: dict[str, str], own: Columns) -> None:
    if not (played_on := parse_date(cells["date"])):
        raise _Unreadable("date")
    place = parse_place(cells.get("place", ""))
    if cells.get("place") and not place:
        raise _Unreadable("place")
    extras: dict[str, Any] = {
        name: column.read(cells.get(column.heading.casefold(), ""), row, draft)
        for name, column in EXTRA_COLUMNS.items()
    }
    details = WrittenExtras(
        cells.get("knocked out by", ""),
        **extras,
        **read_extras(row, own, draft, _EVERYTHING),
        dead_chips=read_chips(cells.get("dead chips", ""), row, draft),
        points=_points(cells),
        moved=_move(cells),
        away=Away(_day(cells, "away announced")) if cells.get("away announced") else None,
    )
    draft.begin_game(played_on, cells.get("game", ""), cells.get("season", ""))
    name = cells["player"] or _UNNAMED
    draft.add(row.where, name, place, details)
    if name != _UNNAMED:
        draft.names.add(name)


def _points(cells: dict[str, str]) -> Decimal | None:
    points = Notation().read(cells["given points"])
    if points is None and cells["given points"]:
        raise _Unreadable("given points")
    return points


def _move(cells: dict[str, str]) -> Move | None:
    if not (reason := cells.get("moved", "").casefold()):
        return None
    if reason not in list(MoveReason):
        raise _Unreadable("moved")
    was_on = _day(cells, "moved from") if cells.get("moved from") else None
    return Move(MoveReason(reason), _day(cells, "move announced"), was_on)


def _day(cells: dict[str, str], heading: str) -> date:
    written = parse_date(cells.get(heading, ""))
    if written and written.year and (day := written.resolve(month_first=False, today=date.min)):
        return day
    raise _Unreadable(heading)
