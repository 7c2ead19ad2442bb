"""The results in a league's own export, whose names and figures are taken just as they stand."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from typing import Any

from leagues.sheets.amounts import read_amount
from leagues.sheets.dates import parse_date
from leagues.sheets.draft import Draft
from leagues.sheets.extras import read_extras, read_stack
from leagues.sheets.headers import meanings_in
from leagues.sheets.meanings import Meaning
from leagues.sheets.places import parse_place
from leagues.sheets.sheet import Sheet
from leagues.sheets.tables.table import Columns
from leagues.sheets.words import quoted
from scoring.results import Away, Move, MoveReason

_SIGNATURE = frozenset({"date", "player", "given points"})
_READERS: dict[str, Callable[[str], Any]] = {
    "date": parse_date,
    "place": parse_place,
    "given points": read_amount,
    "moved": lambda text: {each.value: each for each in MoveReason}.get(text.casefold()),
    **dict.fromkeys(("moved from", "move announced", "away announced"), lambda text: _day(text)),
}
"""Each gives None for a cell that it cannot read."""


def is_export(sheet: Sheet) -> bool:
    return bool(sheet.rows) and {cell.casefold() for cell in sheet.rows[0].cells} >= _SIGNATURE


def read_export(draft: Draft) -> bool:
    header, *rows = draft.sheet.rows
    draft.exact, draft.shape = True, "a league's export"
    draft.errors += draft.sheet.faults
    draft.used[header.where] = Meaning.HEADING
    headings, own = [cell.casefold() for cell in header.cells], Columns(meanings_in(header))
    for row in rows:
        cells = defaultdict(str, zip(headings, row.cells, strict=False))
        values = {heading: read(cells[heading]) for heading, read in _READERS.items()}
        needed = ("date", "move announced") if values["moved"] else ("date",)
        if bad := [h for h, value in values.items() if value is None and (cells[h] or h in needed)]:
            detail = f"{quoted(cells[bad[0]])} cannot be read as its {bad[0]}."
            draft.error(row.where, "bad_cell", f"{detail} Correct it, or export the league again.")
            continue
        details = read_stack(row, own, draft) | read_extras(row, own, draft)
        if reason := values["moved"]:
            move = Move(reason, values["move announced"], values["moved from"])
            details["of_game"]["moved"] = move
        if announced := values["away announced"]:
            details["of_game"]["away"] = Away(announced)
        details |= {"collector": cells["knocked out by"], "points": values["given points"]}
        draft.game_key = (values["date"], cells["game"], cells["season"])
        draft.add(row.where, cells["player"] or "?", values["place"], **details)
    draft.names = {entry.name for entry in draft.entries} - {"?"}
    return True


def _day(text: str) -> date | None:
    written = parse_date(text)
    return written.resolve(month_first=False, today=date.min) if written and written.year else None
