"""What each cell of a sheet was taken to mean, and the list of those that were left out."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from leagues.sheets.detectors.columns import records_down
from leagues.sheets.draft import Draft
from leagues.sheets.extras import unused_meanings
from leagues.sheets.headers import best_in, find_header, meanings_in, role_of
from leagues.sheets.labels import game_label
from leagues.sheets.layout import Layout, number_of
from leagues.sheets.meanings import LABELS, Meaning
from leagues.sheets.parsing import parse
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.selection import tables_of
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.tables.grid import is_player
from leagues.sheets.tables.table import Table, row_key
from leagues.sheets.words import quoted
from pubpoker.shared.phrases import listed

_MOST_OMITTED = 50
_MOST_NAMED = 12


@dataclass(frozen=True)
class Explanation:
    sheet: Sheet
    layouts: tuple[Layout, ...]
    """One for each of its tables. With none, this has one that goes by any headings."""
    cells: Mapping[tuple[int, int], Meaning]
    """By row and column, both from 1. Any cell that is not here was left out."""
    is_list: bool
    """It was read line by line, so each row's meaning is that of its first column."""


def explain(sheet: Sheet, options: ReadOptions) -> Explanation:
    """Raises no question and no refusal: it shows how far the reading got."""
    parts = [parse(part, options, layout) for part, layout in tables_of(sheet, options)]
    layouts = tuple(each.table.layout for each in parts if each.table)
    cells = {position: meaning for each in parts for position, meaning in _cell_meanings(each)}
    is_list = not layouts and any(each.entries for each in parts)
    layouts = layouts or ((_by_headings(sheet),) if sheet.rows else ())
    return Explanation(sheet, layouts, cells, is_list)


def to_remember(sheet: Sheet, layout: Layout) -> Layout:
    """A stated layout as it will fit next week's longer file, and only sheets headed as this is."""
    table = Table(sheet, layout)
    whole = Table(sheet, replace(layout, skip=(), last=None, omit=()))
    read = {row.number for row in table.body}
    omit = {row_key(row) for row in whole.body if row.number not in read}
    if len(omit) > _MOST_OMITTED or not omit.isdisjoint(map(row_key, table.body) if omit else ()):
        layout = replace(layout, skip=(), sheet="", omit=())  # They cannot be told by their words.
    else:
        layout = replace(layout, skip=(), sheet="", last=None, omit=tuple(sorted(omit)))
    starts = [min(game.meanings) for game in table.games]
    latest = max(starts, default=0)
    cells = enumerate(table.header.cells)
    others = (c for c, cell in cells if cell and (c < latest or not game_label(cell)))
    unread = set(map(table.heading_key, others)) - set(map(table.heading_key, table.meanings))
    totals = (c for c, each in table.fields.meanings.items() if each is Meaning.TOTAL)
    layout = replace(layout, unread=tuple(sorted(unread.union(map(table.heading_key, totals)))))
    if (step := min((b - a for a, b in pairwise(starts)), default=0)) > 0:
        # Whatever stands after the games, such as their total, moves as more are added.
        end = table.sheet.first_column + latest + 1
        fields = {at: m for at, m in layout.fields.items() if number_of(at) < end}
        # They repeat from the first or, if one was left out, from the last.
        growing = (
            replace(layout, fields=fields, games=games, repeat=step)
            for games in (layout.games[:1], layout.games)
        )
        layout = next((g for g in growing if _played(Table(sheet, g)) == _played(table)), layout)
    return replace(layout, match=Table(sheet, layout).signature)


def _played(table: Table) -> tuple[bool, list[Mapping[int, Meaning]]]:
    """Whether it has a column of players, and its games, less those still to be filled in."""
    named = table.fields.has_names
    rows = [row for row in table.body if not named or is_player(table.fields.name(row))]
    games = (game.meanings for game in table.games)
    return named, [game for game in games if any(row.cell(c) for row in rows for c in game)]


def _by_headings(sheet: Sheet) -> Layout:
    if (index := find_header(sheet.rows)) is None:
        return records_down(sheet, 0, [], {})
    header = sheet.rows[index]
    return records_down(sheet, index + 1, [(header, Meaning.HEADING)], meanings_in(header))


def _cell_meanings(draft: Draft) -> Iterator[tuple[tuple[int, int], Meaning]]:
    """Each cell that was read, by its row and column as numbered from 1. A list's are its lines."""
    table = draft.table
    sheet = table.sheet if table else draft.sheet
    for row in draft.rows:
        taken = draft.meaning_of(row)
        for column in (column for column, cell in enumerate(row.cells) if cell):
            meaning = taken
            if table and taken is Meaning.PLAYER:
                meaning = table.meanings.get(column, Meaning.IGNORE)
            elif table and table.games and taken in LABELS:
                is_label = column in table.meanings and column not in table.fields.meanings
                meaning = taken if is_label else Meaning.HEADING
            position = (row.number, sheet.first_column + column + 1)
            if meaning is not Meaning.IGNORE:
                yield (position[1], position[0]) if sheet.transposed else position, meaning


def left_out(draft: Draft, read: Container[str]) -> Iterator[str]:
    """Sentences that name whatever was not read, unless a warning already does.

    `read` has the `where` of each row that any table accounts for, since two may share a sheet.
    """
    table, used = draft.table, draft.used
    of = f" of {draft.sheet.source}" if draft.sheet.source else ""
    unread = [_row(row) for row in draft.rows if row.where not in read]
    if table:
        records = [row for row in table.body if used.get(row.where) is Meaning.PLAYER]
        titles = {r.number - 1 - table.sheet.first_column for r in table.titles if r.where in used}
        if table.sheet.transposed:  # A note below the table is in the column of dates.
            records += [row for row, _ in table.headings]
        filled = {c: cell for row in reversed(records) for c, cell in enumerate(row.cells) if cell}
        unit = "row" if table.sheet.transposed else "column"
        unused, recognised = unused_meanings(table.fields, frozenset(draft.options.features)), []
        for column in sorted(filled.keys() - (titles if table.sheet.transposed else set())):
            heading, meaning = table.header.cell(column), table.meanings.get(column, Meaning.IGNORE)
            named = f"{unit} {table.sheet.position(column)} ({quoted(heading or filled[column])})"
            is_total = role_of(heading) is Meaning.TOTAL or (table.games and best_in(heading))
            if meaning in unused:
                recognised.append(named)
            elif meaning is Meaning.IGNORE and not is_total:
                unread.append(named)
        if recognised:
            yield f"Left out{of}, as these rules make no use of it: {_some(recognised)}."
    if unread:
        yield f"Left out{of}: {_some(unread)}."


def _row(row: Row) -> str:
    position = row.where.partition(" of ")[0]
    return f"{position[0].lower()}{position[1:]} ({quoted(row.as_typed or row.text)})"


def _some(items: Sequence[str]) -> str:
    more = len(items) - _MOST_NAMED
    return listed([*items[:_MOST_NAMED], f"{more:,} more"] if more > 1 else items)
