"""Records that are each one starter of a game that ends on chips."""

import re
from collections.abc import Collection

from leagues.sheets.chips import means_dead_chips, parse_chips
from leagues.sheets.draft import Draft, WrittenExtras
from leagues.sheets.extras import read_chips, read_stack
from leagues.sheets.meanings import Meaning
from leagues.sheets.nights import starts_game
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.sheet import Row
from leagues.sheets.tables.rows import follow_game, is_record
from leagues.sheets.tables.table import Columns, Table
from leagues.sheets.words import is_total, quoted

_STAYED_AWAY = re.compile(r"dnp|dns|abs(?:ent)?|away|did not play|sat out|n/a", re.IGNORECASE)


def read_stacks(table: Table, draft: Draft, options: ReadOptions) -> None:
    known, width = frozenset(options.known_names), len(table.header.cells)
    for row in table.body:
        _read_row(table, draft, row, known)
        if (extra := row.cell(width)) and len(row.filled) > 1 and not table.stated:
            detail = f"{quoted(extra)} has no heading. Head its column, or put 12,000 in quotes."
            (draft.error if extra.isdigit() else draft.warn)(row.where, "extra_cell", detail)


def _read_row(table: Table, draft: Draft, row: Row, known: Collection[str]) -> None:
    fields = table.fields
    name, stack = fields.name(row), fields.cell(row, Meaning.CHIPS)
    label = name or row.filled[0]
    if means_dead_chips(label) or (not name and fields.cell(row, Meaning.DEAD_CHIPS) and not stack):
        _read_dead_chips(draft, row, fields)
    elif not name and parse_chips(stack) and not is_total(label):
        detail = f"nobody is named beside these {stack} chips. Give the player's name."
        draft.error(row.where, "no_name", detail)
    elif name not in known and starts_game(draft, row, row.text):
        return
    elif is_record(table, draft, row, known) and follow_game(draft, row, fields):
        if _STAYED_AWAY.fullmatch(stack):
            detail = f"{quoted(name)} was left out of this game. If they started it, put out."
            draft.warn(row.where, "no_place", detail)
        else:
            draft.add(row.where, name, None, read_stack(row, fields, draft))


def _read_dead_chips(draft: Draft, row: Row, fields: Columns) -> None:
    labels = (fields.cell(row, each) for each in (Meaning.DATE, Meaning.WEEK, Meaning.GAME))
    if any(map(means_dead_chips, labels)):
        written = fields.cell(row, Meaning.CHIPS) or row.filled[-1]
    elif follow_game(draft, row, fields):
        written = fields.cell(row, Meaning.CHIPS) or fields.cell(row, Meaning.DEAD_CHIPS)
    else:
        return
    draft.add(row.where, "", None, WrittenExtras(dead_chips=read_chips(written, row, draft)))
