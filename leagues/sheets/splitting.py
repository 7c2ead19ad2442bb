"""Tables that share a sheet, side by side or one below another, as sheets of their own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from leagues.sheets.amounts import is_amount
from leagues.sheets.detectors.games_across import game_labels, repeats_measures
from leagues.sheets.detectors.games_down import place_columns
from leagues.sheets.headers import NAMING, PLACING, TOP, columns_of, is_header, role_of, roles_in
from leagues.sheets.labels import read_label
from leagues.sheets.meanings import Meaning
from leagues.sheets.sheet import Row, Sheet, as_lines, column_name, trimmed
from leagues.sheets.words import announces_standings, could_be_name

_MOST_PARTS = 500


def split(sheet: Sheet) -> list[Sheet]:
    beside = list(_side_by_side(sheet)) or [sheet]
    parts = [part for each in beside for part in list(_stacked(each)) or [each]]
    return parts if len(parts) <= _MOST_PARTS else [sheet]


def _side_by_side(sheet: Sheet) -> Iterator[Sheet]:
    top = sheet.rows[:TOP]
    header = next((r for r in top if is_header(r) or columns_of(Meaning.PLAYER, r)[1:]), None)
    names = columns_of(Meaning.PLAYER, header) if header else []
    if not header or not 1 < len(names) <= TOP * 4 or place_columns(header):
        return
    starts = [0]
    lead = header.cells[next(c for c, cell in enumerate(header.cells) if cell) : names[0]]
    places = [column for column, cell in enumerate(header.cells) if role_of(cell) in PLACING]
    if places == [names[0] - 1] and header.cell(names[0]) == header.cell(names[1]):
        return  # One column of places serves them all, so they are one table's games.
    for left, right in pairwise(names):
        gaps = [c for c in range(left + 1, right) if not any(row.cell(c) for row in top)]
        if not gaps and header.cell(left) != header.cell(right):
            return  # "Player" and "Name" in one table.
        starts.append(gaps[-1] + 1 if gaps else max(right - len(lead), left + 1))
    sheet.check_size(len(sheet.rows), len(starts))
    shared = [row.text for row in top[: top.index(header)] if len(row.filled) == 1]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        letter = column_name(sheet.first_column + start)
        rows = trimmed(
            replace(row, where=sheet.where(row, start), cells=row.cells[start:end])
            for row in sheet.rows
        )
        part = _part(sheet, rows, f"from column {letter}")
        yield replace(part, first_column=sheet.first_column + start, titles=tuple(shared))


def _stacked(sheet: Sheet) -> Iterator[Sheet]:
    rows, starts = sheet.rows, [0]
    header: Row | None = None
    last = 0
    for index, row in enumerate(rows):
        if not _heads_a_table(row):
            continue
        if header and index > last + 1 and _is_another(header, rows, index):
            starts.append(_first_title(rows, index, last))
        if not header or index > last + 1:
            header = row
        last = index
    if len(starts) > 1:
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            yield _part(sheet, rows[start:end], f"from row {rows[start].number}")


def _heads_a_table(row: Row) -> bool:
    if len(row.cells) < 2 or row.cells[0].isdigit():
        return False
    if not any(map(role_of, row.cells[:3])) and row.cells[0]:
        return False
    if is_header(row) and not any(map(is_amount, row.cells)):
        known = sum(1 for cell in row.filled if role_of(cell))
        return 2 * known >= len(row.filled) or bool(game_labels(row))
    names_games = role_of(row.cells[0]) in (Meaning.DATE, Meaning.WEEK)
    if names_games and all(map(could_be_name, row.filled[1:])):
        return len(row.filled) > 2
    labels = game_labels(row)
    is_named = bool(NAMING & roles_in(row))
    return len(labels) > 1 and (is_named or not any(map(is_amount, row.cells)))


def _is_another(header: Row, rows: Sequence[Row], index: int) -> bool:
    """The same headings again are one long table, but for a new grid or a table of standings."""
    row = rows[index]
    if len(rows[index - 1].filled) == 1 and announces_standings(rows[index - 1].text.strip("# ")):
        return True
    if repeats_measures(row) and game_labels(header) and not game_labels(rows[index - 1]):
        return False  # These head the columns under the dates above.
    if game_labels(row):
        return row.cells != header.cells or len(rows[index - 1].filled) == 1
    return [role_of(c) or c for c in row.cells] != [role_of(c) or c for c in header.cells]


def _first_title(rows: Sequence[Row], header: int, floor: int) -> int:
    start = header
    while start - 1 > floor and header - start < 3 and len(rows[start - 1].filled) == 1:
        start -= 1
        if rows[start].number > rows[start - 1].number + 1 or read_label(rows[start].text):
            break
    return start


def _part(sheet: Sheet, rows: Sequence[Row], position: str) -> Sheet:
    title = rows[0].text if rows and len(rows[0].filled) == 1 else sheet.title
    part = ", ".join(filter(None, [sheet.part, position]))
    return replace(sheet, rows=tuple(rows), lines=as_lines(rows), part=part, title=title)
