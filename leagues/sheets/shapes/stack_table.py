"""A row for each starter of a game that ends on chips. It needs no places."""

import re
from collections.abc import Collection
from functools import partial

from leagues.sheets import refusals
from leagues.sheets.chips import means_dead_chips, parse_chips
from leagues.sheets.columns import Layout, find_layout
from leagues.sheets.draft import Details, Draft
from leagues.sheets.headers import Role, columns_of, find_header, role_of, roles_in
from leagues.sheets.nights import starts_game
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.shapes import table
from leagues.sheets.shapes.fit import Fit, Reading
from leagues.sheets.shapes.table_scores import is_standings
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.stack_columns import StackColumns, find_stack_columns, read_chips
from leagues.sheets.words import could_be_name, is_total, quoted

_STAYED_AWAY = re.compile(r"dnp|dns|abs(?:ent)?|away|did not play|sat out|n/a", re.IGNORECASE)


def fit(sheet: Sheet, options: ReadOptions) -> Reading | None:
    index = find_header(sheet.rows)
    if index is None:
        return None
    header = sheet.rows[index]
    if Role.CHIPS not in roles_in(header) and any(map(_is_stack, header.filled[1:])):
        return None  # "Nick, out" only looks like two headings.
    read = partial(_read, sheet, index, frozenset(options.known_names))
    return Reading(Fit.BY_HEADINGS, "a row for each player, with their chips", read)


def _read(sheet: Sheet, index: int, known: Collection[str]) -> Draft:
    header, body = sheet.rows[index], sheet.rows[index + 1 :]
    names = [header.cell(column).casefold() for column in columns_of(Role.NAME, header)]
    if len(set(names)) < len(names):
        raise refusals.OtherShape("several tables side by side")
    columns = find_stack_columns(header, body)
    if (layout := find_layout(header, body, by_chips=True)) is None:
        raise refusals.no_chips()
    titles = [title.text for title in sheet.rows[:index]]
    if is_standings([sheet.name, *titles], header, layout):
        raise refusals.OtherShape(refusals.STANDINGS)

    draft = Draft(errors=list(sheet.faults))
    for title in titles:
        draft.read_heading(title)
    table.warn_of_guesses(draft, body[0], layout)
    for row in body:
        if role_of(row.cell(columns.chips)) is not Role.CHIPS and not _heads_a_table(row):
            _read_row(draft, row, layout, columns, known)
            _check_width(draft, row, header)
        elif list(map(role_of, row.cells)) != list(map(role_of, header.cells)):
            table.refuse_second_table(draft, row)
            break
    return draft


def _is_stack(cell: str) -> bool:
    return parse_chips(cell) is not None


def _heads_a_table(row: Row) -> bool:
    roles = roles_in(row)
    return Role.NAME in roles and len(roles - {Role.EXIT}) > 1


def _read_row(
    draft: Draft, row: Row, layout: Layout, columns: StackColumns, known: Collection[str]
) -> None:
    name, stack = layout.name_in(row), row.cell(columns.chips)
    label = name or row.filled[0]
    if means_dead_chips(label) or (not name and row.cell(columns.dead) and not stack):
        _read_dead_chips(draft, row, layout, columns)
    elif not row.text.strip("-=_: ") or (name not in known and is_total(label)):
        return
    elif not name and parse_chips(stack):
        detail = f"nobody is named beside these {stack} chips. Give the player's name."
        draft.error(row.where, "no_name", detail)
    elif not name or (len(row.filled) == 1 and name not in known and not could_be_name(name)):
        if not starts_game(draft, row.text):
            table.read_note(draft, row, layout)
    elif table.follow_game(draft, row, layout) and not table.is_cell_error(draft, row, name):
        if _STAYED_AWAY.fullmatch(stack):
            detail = f"{quoted(name)} was left out of this game. If they started it, put out."
            draft.warn(row.where, "no_place", detail)
        else:
            draft.add(row.where, name, None, columns.read(row, draft))


def _read_dead_chips(draft: Draft, row: Row, layout: Layout, columns: StackColumns) -> None:
    label = next((column for column, cell in enumerate(row.cells) if means_dead_chips(cell)), None)
    if label in (layout.date, layout.game) and label is not None:
        written = row.cell(columns.chips) or row.filled[-1]
    elif table.follow_game(draft, row, layout):
        written = row.cell(columns.chips) or row.cell(columns.dead)
    else:
        return
    draft.add(row.where, "", None, Details(dead_chips=read_chips(written, row, draft)))


def _check_width(draft: Draft, row: Row, header: Row) -> None:
    if (extra := row.cell(len(header.cells))) and len(row.filled) > 1:
        detail = f"{quoted(extra)} has no heading. Head its column, or put 12,000 in quotes."
        if extra.isdigit():
            draft.error(row.where, "extra_cell", detail)
        else:
            draft.warn(row.where, "extra_cell", detail)
