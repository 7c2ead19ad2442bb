"""A row for each game, under headings that are its players or its places."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from leagues.sheets.amounts import is_amount
from leagues.sheets.dates import parse_date
from leagues.sheets.detectors.columns import Meanings
from leagues.sheets.draft import Draft
from leagues.sheets.headers import NAMING, TOP, Hint, Role, role_of, roles_in
from leagues.sheets.labels import Label, game_label, joined, read_label
from leagues.sheets.layout import Layout
from leagues.sheets.meanings import LABELS, Meaning
from leagues.sheets.places import parse_place, place_heading
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.tables.grid import are_marks, is_mark, is_player
from leagues.sheets.tables.side_by_side import are_finishers
from leagues.sheets.words import is_headcount, is_total, quoted

_ByRow = dict[Row, Meaning]

_OF_A_TABLE = (NAMING - {Meaning.NICKNAME}) | {Meaning.PLACE}
_LABELS: dict[Role | None, Meaning] = {each: each for each in (*LABELS, Meaning.SEASON)}
_LABELS |= dict.fromkeys((Hint.NUMBER, Hint.YEAR), Meaning.GAME)
_MAY_BE_DATES = (None, Meaning.PLAYER, Meaning.PLACE, Hint.SEASON_FIGURE)


def under_places(draft: Draft) -> Layout | None:
    """Such as "Date, 1st, 2nd, 3rd"."""
    sheet = draft.sheet
    for index, header in enumerate(sheet.rows[:TOP]):
        sample = sheet.rows[index + 1 : index + 1 + TOP]
        places = place_columns(header)
        if places and are_finishers([row.cell(c) for row in sample for c in places]):
            below = (row for row in sheet.rows[index + 1 :] if not place_columns(row))
            games = {r: Meaning.PLAYER for r in below if are_finishers([*map(r.cell, places)])}
            headings = _label_columns(header, sample, places)
            records = [places[0], len(header.cells) - 1]
            layout = _records_across(sheet, records, headings, {header: Meaning.PLACE}, games)
            return layout if games else None
    return None


def place_columns(header: Row) -> list[int]:
    places = enumerate(map(place_heading, header.cells))
    found = {column: place.number for column, place in places if place}
    run = list(range(1, len(found) + 1))
    return list(found) if len(found) > 1 and list(found.values()) in (run, run[::-1]) else []


def dated_rows(draft: Draft) -> Layout | None:
    """Such as "5 Jan, Ada, Bo, Cy"."""
    sheet = draft.sheet
    wide = [row for row in sheet.rows[:TOP] if len(row.filled) > 2]
    labels = [read_label(row.cell(0)) for row in wide]
    if not wide or not all(labels) or Label() in labels or len(set(labels)) < len(labels):
        return None
    first = 2 if all(read_label(row.cell(1)) not in (None, Label()) for row in wide) else 1
    cells = [cell for row in wide for cell in row.cells[first:]]
    if not are_finishers(cells) or any(map(parse_place, cells)) or parse_date(cells[0]):
        return None
    games = {row: Meaning.PLAYER for row in sheet.rows if are_finishers(row.cells[first:])}
    headings = dict.fromkeys(range(first), Meaning.DATE)
    layout = replace(_records_across(sheet, [first], headings, {}, games), last=None)
    others = {cell for row in wide for cell in row.cells[first + 1 :]}
    if len(wide) > 2 and others.isdisjoint(row.cell(first) for row in wide):  # They may be pubs.
        draft.doubt(wide[0].where, f"{quoted(wide[0].cell(first))} was taken as a winner's name.")
    return layout


def under_players(draft: Draft) -> Layout | None:
    """Such as "Date, Ada, Bo, Cy"."""
    sheet = draft.sheet
    for index, header in enumerate(sheet.rows[:TOP]):
        if len(header.filled) < 2 or any(map(is_amount, header.cells)):
            continue
        sample = sheet.rows[index + 1 : index + 1 + TOP]
        if len(players := player_columns(header, sample, draft.known)) > 1:
            headings = _label_columns(header, sample, players)
            labels = [label for row in sample if (label := _label(row, headings))]
            if labels and not _is_a_table(header, labels):
                if len({label.measure for label in labels} - {None}) > 1:
                    draft.doubt(header.where, "rows of different figures were each read as a game.")
                return _grid(sheet, index, players, headings)
        if len(roles_in(header)) > 1 and len(header.filled) > 2:
            return None
    return None


def player_columns(header: Row, sample: Sequence[Row], known: Collection[str]) -> list[int]:
    cells = {
        column: [row.cell(column) for row in sample]
        for column, name in enumerate(header.cells)
        if name in known or (is_player(name) and read_label(name) in (None, Label()))
    }
    if sum(any(map(is_mark, each)) for each in cells.values()) < 2:
        return []
    return [column for column in cells if are_marks(cells[column])]


def _grid(sheet: Sheet, index: int, players: Sequence[int], headings: Meanings) -> Layout | None:
    header = sheet.rows[index]
    fields, games = {Meaning.PLAYER: header}, {}
    for row in sheet.rows[index + 1 :]:
        words = [cell for cell in row.cells[: players[0]] if cell and not is_amount(cell)]
        is_division = role_of(row.filled[0]) is Meaning.DIVISION and not _label(row, headings)
        if is_division and row.filled[1:]:
            fields.setdefault(Meaning.DIVISION, row)
        elif not any(is_mark(row.cell(column)) for column in players):
            continue
        elif any(role_of(word) in (Meaning.TOTAL, Meaning.POINTS) for word in words):
            fields.setdefault(Meaning.TOTAL, row)
        elif _label(row, headings) and not any(map(is_total, words[:1])):
            games[row] = Meaning.RESULT
    # A name that only looks like a heading, such as Field, is still seen by the reader.
    named = [c for c, cell in enumerate(header.cells) if cell and not role_of(cell)]
    records = [*players, *(c for c in named if c > players[0] and c not in headings)]
    rows = {row: meaning for meaning, row in fields.items()}
    return _records_across(sheet, records, headings, rows, games) if games else None


def _is_a_table(header: Row, games: Sequence[Label]) -> bool:
    """Rows that share a game are its placings, whatever else the columns hold."""
    named = any(role_of(c) in _OF_A_TABLE and not is_headcount(c) for c in header.cells[1:])
    return named or 3 * len(set(games)) <= len(games) * (Label() not in games)


def _label_columns(header: Row, sample: Sequence[Row], taken: Collection[int]) -> Meanings:
    """The columns that say which game a row is, and how many played."""
    found, has_dates = {}, Meaning.DATE in roles_in(header)
    for column, heading in enumerate(header.cells):
        if column in taken:
            continue
        if (role := role_of(heading)) in _LABELS:
            found[column] = _LABELS[role]
        elif column and is_headcount(heading):
            found[column] = Meaning.FIELD_SIZE
        elif role in _MAY_BE_DATES and not has_dates and _are_labels(sample, column):
            found[column] = Meaning.DATE
    return found


def _label(row: Row, headings: Meanings) -> Label | None:
    labels = [game_label(row.cell(c)) for c, meaning in headings.items() if meaning in LABELS]
    return joined(labels) if any(labels) else None


def _are_labels(body: Sequence[Row], column: int) -> bool:
    cells = [cell for row in body if (cell := row.cell(column))]
    # A column of people called April, May and June is not one of months.
    labels = [each for each in map(read_label, cells) if each and (each != Label() or not column)]
    counts = not column and cells[:3] == ["1", "2", "3"][: max(len(cells), 2)]
    serials = [] if column else list(filter(parse_date, cells))
    # Figures for the whole season may follow the games.
    return counts or max(len(labels), len(serials)) > min(len(cells) / 2, 1)


def _records_across(
    sheet: Sheet, records: Sequence[int], headings: Meanings, fields: _ByRow, games: _ByRow
) -> Layout:
    """The layout whose records are the columns from the first of `records` to the last."""
    return Layout(
        sheet.position(min(records)),
        {str(row.number): meaning for row, meaning in fields.items()},
        tuple({str(row.number): meaning} for row, meaning in games.items()),
        headings={sheet.position(column): meaning for column, meaning in headings.items()},
        last=sheet.position(max(records)),
        sheet=sheet.name,
    )
