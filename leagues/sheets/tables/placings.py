"""Records that are each one placing: one game, or a season with dates."""

import re
from decimal import Decimal

from leagues.sheets import scores as scoring
from leagues.sheets.amounts import Notation, is_absence
from leagues.sheets.dates import parse_date
from leagues.sheets.draft import Draft, WrittenExtras
from leagues.sheets.extras import read_extras
from leagues.sheets.headers import MONEY, Hint, role_of
from leagues.sheets.knockouts import split_collector
from leagues.sheets.labels import Label, label_in_name
from leagues.sheets.meanings import Cells, Meaning
from leagues.sheets.places import marked_place, parse_place, places_in, split_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.refusals import STANDINGS, UnsupportedShape, no_chips
from leagues.sheets.sheet import Row
from leagues.sheets.tables.game_labels import fill_field
from leagues.sheets.tables.rows import follow_game, is_record, repeats_header
from leagues.sheets.tables.table import Columns, Table
from leagues.sheets.totals import best_in
from leagues.sheets.words import could_be_name, has_letters, is_cell_error, quoted
from scoring.scheme import Feature

# A season's table has positions and ranks. Only a game has places and finishes.
FINISH = re.compile("plac|finish|result", re.IGNORECASE)
_FOOTERS = (MONEY - {Hint.MONEY}) | {
    Meaning.REBUYS,
    Meaning.ADDONS,
    Meaning.KNOCKOUTS,
    Meaning.POINTS,
}
_YES = frozenset({"y", "yes", "true", "1", "x", "absent", "away", "dnp"})
_NO = frozenset({"n", "no", "false", "0", "absent"})


def read_placings(table: Table, draft: Draft, options: ReadOptions) -> None:
    fields, header = table.fields, table.header
    for title in table.titles:
        numbered = split_place(title.text)
        is_dated = draft.used.get(title.where) is Meaning.DATE
        if numbered and could_be_name(numbered.rest) and not is_dated:
            draft.skip(title, "If it is a placing, move it below the headings.")
    draft.start_game(parse_date(fields.cell(header, Meaning.PLACE)), "")
    known, in_footer = frozenset(options.known_names), False
    placed = [r.number for r in table.body if parse_place(fields.cell(r, Meaning.PLACE))]
    for index, row in enumerate(table.body):
        apart = index > 0 and row.number > table.body[index - 1].number + 1
        in_footer = in_footer or (apart and bool(placed) and row.number > placed[-1])
        if not is_record(table, draft, row, known):
            _follow_title(draft, table, index)
        elif (in_footer and fields.cell(row, Meaning.PLACE)) or role_of(
            fields.name(row)
        ) in _FOOTERS:
            draft.skip(row)
        elif follow_game(draft, row, fields):
            _read_row(draft, row, fields, options, set_apart=apart)
    _settle_order(draft, table, options)
    if Meaning.FIELD_SIZE in fields and draft.has_places:
        _fill_fields(draft, table)


def _follow_title(draft: Draft, table: Table, header: int) -> None:
    """A title, the same headings and another winner make the next game."""
    rows = table.body[header - 1 : header + 2]
    if len(rows) < 3 or table.fields.has_games or not draft.in_game:
        return
    title, headings, below = rows
    is_winner = places_in([table.fields.cell(below, Meaning.PLACE)]) == [1]
    is_title = len(title.filled) == 1 and not is_cell_error(title.text)
    if is_title and is_winner and repeats_header(headings, table.header):
        draft.used[title.where] = Meaning.GAME
        draft.start_game(None, title.where)


def _read_row(
    draft: Draft, row: Row, fields: Columns, options: ReadOptions, *, set_apart: bool
) -> None:
    name, written = fields.name(row), fields.cell(row, Meaning.PLACE)
    place = marked_place(written)
    if (
        fields.cell(row, Meaning.PRESENT).casefold() in _NO
        or fields.cell(row, Meaning.ABSENT).casefold() in _YES
    ):
        draft.used[row.where] = Meaning.ABSENT
    elif place or Meaning.PLACE not in fields:
        collector, aliases = fields.cell(row, Meaning.KNOCKED_OUT_BY), tuple(fields.names(row))[1:]
        if Feature.KNOCKOUTS in options.features and not collector:
            name, collector = split_collector(name, options.known_names)
        details = WrittenExtras(
            collector, aliases, set_apart=set_apart, **read_extras(row, fields, draft, options)
        )
        draft.add(row.where, name, place, details)
    elif written == "0" or (is_absence(written) and not is_cell_error(written)):
        detail = f"{quoted(name)} has no place and was left out. If they played, give them one."
        draft.warn(row.where, "no_place", detail)
    elif not has_letters(name) or written.endswith(":") or written.startswith("("):
        draft.skip(row)
    else:
        detail = f"{quoted(written)} is not a place. Give {quoted(name)} a number, such as 3."
        draft.error(row.where, "bad_place", detail)


def _settle_order(draft: Draft, table: Table, options: ReadOptions) -> None:
    """Points are kept, compared or ranked. With none and no places, the rows give the order."""
    fields, by_night = table.fields, Feature.NIGHTS in options.features
    has_places = Meaning.PLACE in fields
    points = fields.find(Meaning.POINTS, Meaning.TOTAL)
    scores = _scores(draft, table, points, strict=not has_places)
    if Meaning.TOTAL in fields and Meaning.POINTS not in fields and not fields.has_games:
        best = best_in(table.header.cell(points))
        raise scoring.Standings(draft, scores, best) if scores else UnsupportedShape(STANDINGS)
    if by_night and not scores:
        raise no_chips()
    column = fields.find(Meaning.SCORE) if scores else fields.find(Meaning.SCORE, Meaning.CHIPS)
    if not has_places and column is not None:
        ranked = _scores(draft, table, column, strict=Meaning.SCORE in fields)
        keeps = options.cells is Cells.POINTS
        (scoring.keep_points if keeps else scoring.place_by_score)(draft, ranked)
        draft.shape += f", ranked by {table.header.cell(column) or 'its scores'}"
    elif scores:
        first_place = next((fields.cell(row, Meaning.PLACE) for row in table.body), "")
        a_game = (
            table.stated
            or bool(FINISH.search(fields.cell(table.header, Meaning.PLACE)))
            or Meaning.KNOCKED_OUT_BY in fields
            or any(label_in_name(n) != Label() or "result" in n.lower() for n in table.sheet.names)
            or (has_places and not first_place.rstrip(".").isdigit())
        )
        cells = Cells.POINTS if by_night else options.cells
        may_be_places = not has_places and list(scores.values())[:3] == [1, 2, 3]
        if may_be_places and cells is not Cells.POINTS and not table.stated:
            draft.doubt(next(iter(scores)), "1, 2, 3 were read as points, but may be places.")
        scoring.settle_points(draft, scores, cells, a_game=a_game)


def _scores(draft: Draft, table: Table, column: int | None, *, strict: bool) -> dict[str, Decimal]:
    if column is None:
        return {}
    read = {entry.where for entry in draft.entries}
    cells = {row.where: row.cell(column) for row in table.body if row.where in read}
    notation = Notation.of(cells.values())
    scores = {}
    for where, cell in cells.items():
        if (amount := notation.read(cell)) is not None:
            scores[where] = amount
        elif strict and not is_absence(cell):
            draft.error(where, "bad_points", f"{quoted(cell)} is not a number. Write it as 120.")
    return scores


def _fill_fields(draft: Draft, table: Table) -> None:
    sizes = {row.where: table.fields.cell(row, Meaning.FIELD_SIZE) for row in table.body}
    for entries in scoring.by_game(draft.entries):
        draft.begin_game(*entries[0].game_key)
        fill_field(draft, entries, next(filter(None, (sizes[e.where] for e in entries)), ""))
