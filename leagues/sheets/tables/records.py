"""Tables with a record for each placing or each stack of chips, and the other rows among them."""

import re
from dataclasses import replace

from leagues.sheets import refusals
from leagues.sheets.amounts import is_absence
from leagues.sheets.chips import means_dead_chips, parse_chips
from leagues.sheets.dates import find_date, parse_date
from leagues.sheets.draft import Draft
from leagues.sheets.extras import read_chips, read_extras, read_stack
from leagues.sheets.headers import MONEY, Hint, best_in, is_header, role_of
from leagues.sheets.knockouts import split_collector
from leagues.sheets.labels import Label, label_in_name
from leagues.sheets.meanings import LABELS, Cells, Meaning
from leagues.sheets.places import marked_place, parse_place, places_in, split_place
from leagues.sheets.proposal import Total
from leagues.sheets.questions import Unclear
from leagues.sheets.scores import keep_points, note_points, place_by_points, settle_points
from leagues.sheets.sheet import Row
from leagues.sheets.tables.side_by_side import fill_field
from leagues.sheets.tables.table import Columns, Table
from leagues.sheets.words import could_be_name, has_letters, is_cell_error, is_total, quoted
from scoring.scheme import Feature

# A season's table has positions and ranks. Only a game has places and finishes.
FINISH = re.compile("plac|finish|result", re.IGNORECASE)
_COUNTS = {Meaning.REBUYS, Meaning.ADDONS, Meaning.KNOCKOUTS, Meaning.POINTS}
_FOOTERS = _COUNTS | (MONEY - {Hint.MONEY})
_YES = frozenset({"y", "yes", "true", "1", "x", "absent", "away", "dnp"})
_NO = frozenset({"n", "no", "false", "0", "absent"})
_STAYED_AWAY = re.compile(r"dnp|dns|abs(?:ent)?|away|did not play|sat out|n/a", re.IGNORECASE)


def read_placings(table: Table, draft: Draft) -> None:
    fields, header = table.fields, table.header
    for title in table.titles:
        numbered = split_place(title.text)
        is_dated = draft.used.get(title.where) is Meaning.DATE
        if numbered and could_be_name(numbered.rest) and not is_dated:
            draft.skip(title, "If it is a placing, move it below the headings.")
    draft.start_game(parse_date(fields.cell(header, Meaning.PLACE)), "")
    in_footer = False
    placed = [r.number for r in table.body if parse_place(fields.cell(r, Meaning.PLACE))]
    for index, row in enumerate(table.body):
        apart = index > 0 and row.number > table.body[index - 1].number + 1
        in_footer = in_footer or (apart and bool(placed) and row.number > placed[-1])
        is_footer = in_footer and fields.cell(row, Meaning.PLACE)
        if not is_record(table, draft, row):
            _follow_title(draft, table, index)
        elif is_footer or role_of(fields.name(row)) in _FOOTERS:
            draft.skip(row)
        elif follow_game(draft, row, fields):
            _read_placing(draft, row, fields, set_apart=apart)
    _settle_order(draft, table)
    if Meaning.FIELD_SIZE in fields and any(entry.place for entry in draft.entries):
        sizes = {row.where: fields.cell(row, Meaning.FIELD_SIZE) for row in table.body}
        for entries in draft.by_game():
            draft.game_key = entries[0].game_key
            fill_field(draft, entries, next(filter(None, (sizes[e.where] for e in entries)), ""))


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


def _read_placing(draft: Draft, row: Row, fields: Columns, *, set_apart: bool) -> None:
    name, written = fields.name(row), fields.cell(row, Meaning.PLACE)
    place = marked_place(written)
    present, absent = fields.cell(row, Meaning.PRESENT), fields.cell(row, Meaning.ABSENT)
    if present.casefold() in _NO or absent.casefold() in _YES:
        draft.used[row.where] = Meaning.ABSENT
    elif place or Meaning.PLACE not in fields:
        collector, aliases = fields.cell(row, Meaning.KNOCKED_OUT_BY), tuple(fields.names(row))[1:]
        if Feature.KNOCKOUTS in draft.options.features and not collector:
            name, collector = split_collector(name, draft.known)
        details = {"collector": collector, "aliases": aliases, "set_apart": set_apart}
        draft.add(row.where, name, place, **details, **read_extras(row, fields, draft))
    elif written == "0" or (is_absence(written) and not is_cell_error(written)):
        detail = f"{quoted(name)} has no place and was left out. If they played, give them one."
        draft.warn(row.where, "no_place", detail)
    elif not has_letters(name) or written.endswith(":") or written.startswith("("):
        draft.skip(row)
    else:
        detail = f"{quoted(written)} is not a place. Give {quoted(name)} a number, such as 3."
        draft.error(row.where, "bad_place", detail)


def _settle_order(draft: Draft, table: Table) -> None:
    """Points are kept, compared or ranked. With none and no places, the rows give the order."""
    fields, cells, has_places = table.fields, draft.options.cells, Meaning.PLACE in table.fields
    points = fields.find(Meaning.POINTS, Meaning.TOTAL)
    scores = {row.where: row.cell(points) for row in table.body}
    scored = note_points(draft, scores, strict=not has_places)
    if Meaning.TOTAL in fields and Meaning.POINTS not in fields and not fields.has_games:
        raise _as_standings(draft, table.header.cell(points)) if scored else refusals.unsupported()
    if draft.by_night and not scored:
        raise refusals.no_chips()
    column = fields.find(Meaning.SCORE) if scored else fields.find(Meaning.SCORE, Meaning.CHIPS)
    if not has_places and column is not None:
        scores = {row.where: row.cell(column) for row in table.body}
        note_points(draft, scores, strict=Meaning.SCORE in fields)
        (keep_points if cells is Cells.POINTS else place_by_points)(draft)
        draft.shape += f", ranked by {table.header.cell(column) or 'its scores'}"
    elif scored:
        first_place = fields.cell(table.body[0], Meaning.PLACE)
        a_game = (
            draft.stated
            or bool(FINISH.search(fields.cell(table.header, Meaning.PLACE)))
            or Meaning.KNOCKED_OUT_BY in fields
            or any(label_in_name(n) != Label() or "result" in n.lower() for n in table.sheet.names)
            or (has_places and not first_place.rstrip(".").isdigit())
        )
        cells = Cells.POINTS if draft.by_night else cells
        top = [entry for entry in draft.entries if entry.written_points is not None][:3]
        may_be_places = not has_places and [entry.written_points for entry in top] == [1, 2, 3]
        if may_be_places and cells is not Cells.POINTS:
            draft.doubt(top[0].where, "1, 2, 3 were read as points, but may be places.")
        settle_points(draft, cells, a_game=a_game)


def _as_standings(draft: Draft, heading: str) -> Unclear:
    """A season's table: totals to compare with other sheets' games, or all the history there is."""
    keep_points(draft)
    draft.entries = [replace(entry, place=0, shared=False) for entry in draft.entries]
    for entry in draft.entries:
        if entry.points is not None and entry.name.strip("?"):
            draft.totals.append(Total(entry.name, entry.points, entry.where, best=best_in(heading)))
    wording = (
        "This is a table of standings, with no games in it. Send the games if you have them. "
        "If not, shall we keep these points?"
    )
    return Unclear("standings", wording, "cells", {"points": "Keep these points, as one game"})


def read_stacks(table: Table, draft: Draft) -> None:
    for row in table.body:
        _read_starter(table, draft, row)
        if (extra := row.cell(len(table.header.cells))) and row.filled[1:] and not draft.stated:
            detail = f"{quoted(extra)} has no heading. Head its column, or put 12,000 in quotes."
            (draft.error if extra.isdigit() else draft.warn)(row.where, "extra_cell", detail)


def _read_starter(table: Table, draft: Draft, row: Row) -> None:
    fields = table.fields
    name, stack = fields.name(row), fields.cell(row, Meaning.CHIPS)
    label = name or row.filled[0]
    if means_dead_chips(label) or (not name and fields.cell(row, Meaning.DEAD_CHIPS) and not stack):
        is_labelled = any(means_dead_chips(fields.cell(row, each)) for each in LABELS)
        written = stack or (row.filled[-1] if is_labelled else fields.cell(row, Meaning.DEAD_CHIPS))
        if is_labelled or follow_game(draft, row, fields):
            draft.add(row.where, "", dead_chips=read_chips(written, row, draft))
    elif not name and parse_chips(stack) and not is_total(label):
        detail = f"nobody is named beside these {stack} chips. Give the player's name."
        draft.error(row.where, "no_name", detail)
    elif name not in draft.known and draft.read_game_title(row, row.text):
        return
    elif is_record(table, draft, row) and follow_game(draft, row, fields):
        if _STAYED_AWAY.fullmatch(stack):
            detail = f"{quoted(name)} was left out of this game. If they started it, put out."
            draft.warn(row.where, "no_place", detail)
        else:
            draft.add(row.where, name, **read_stack(row, fields, draft))


def is_record(table: Table, draft: Draft, row: Row) -> bool:
    """False of headings, totals and notes, each of which is accounted for in `draft`."""
    fields, name = table.fields, table.fields.name(row)
    written = fields.cell(row, Meaning.PLACE)
    is_placed = bool(parse_place(written))
    labels = (row.filled[0], name, written, fields.cell(row, Meaning.DATE))
    if name in draft.known:
        return True
    if not is_placed and repeats_header(row, table.header):
        draft.used[row.where] = Meaning.HEADING
    elif any(map(is_total, labels)):
        if is_placed and name:
            draft.skip(row, "It looks like a total.")
        draft.used[row.where] = Meaning.TOTAL
    elif is_placed or (name and row.filled[1:]) or (could_be_name(name) and not parse_date(name)):
        return True
    else:
        _read_note(draft, row, fields)
    return False


def repeats_header(row: Row, header: Row) -> bool:
    if row.cells == header.cells:
        return True
    return is_header(row) and list(map(role_of, row.cells)) == list(map(role_of, header.cells))


def _read_note(draft: Draft, row: Row, fields: Columns) -> None:
    label = row.cell(fields.find(*(each for each in LABELS if fields.cell(row, each))))
    if len(row.filled) == 1 and (label.isdigit() or parse_date(label)):
        follow_game(draft, row, fields)
        draft.used[row.where] = Meaning.DATE if parse_date(label) else Meaning.GAME
    elif not draft.read_heading(row) and has_letters(row.text) and not row.text.startswith("#"):
        draft.skip(row)


def follow_game(draft: Draft, row: Row, fields: Columns) -> bool:
    """Follow the date, week and game columns. False if one cannot be read."""
    written = fields.cell(row, Meaning.DATE)
    week, game = fields.cell(row, Meaning.WEEK), fields.cell(row, Meaning.GAME)
    played_on = (parse_date(written) or find_date(written)) if written else None
    if written and not played_on:
        detail = f"{quoted(written)} is not a date. Write it as 5 Jan 2027, for example."
        draft.error(row.where, "bad_date", detail)
        return False
    if broken := next(filter(is_cell_error, (week, game)), None):
        draft.error(row.where, "no_game_number", f"{broken} is a formula's error. Type a number.")
        return False
    label = f"week {week} game {game}".removesuffix(" game ") if week else game
    draft.start_game(played_on, label.casefold(), fields.cell(row, Meaning.SEASON))
    return True
