"""Games side by side that each have their own column of names."""

import re
from collections.abc import Collection, Sequence

from leagues.sheets.amounts import Notation, is_absence, is_amount
from leagues.sheets.chat import plain_name, split_score
from leagues.sheets.draft import Draft, WrittenExtras
from leagues.sheets.extras import read_extras
from leagues.sheets.knockouts import split_collector
from leagues.sheets.meanings import NAMES, Meaning
from leagues.sheets.places import Place, parse_place, place_heading
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.scores import note_points
from leagues.sheets.sheet import Row
from leagues.sheets.tables.game_labels import GameSequence, fill_field
from leagues.sheets.tables.table import Columns, Table
from leagues.sheets.words import LISTED, could_be_name, is_cell_error, quoted

_THE_REST = re.compile(r"(?:others?|also|rest)\b.*|unplaced", re.IGNORECASE)


def are_finishers(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if not _is_empty(cell)]
    names = [c for c in filled if could_be_name(c) and not (is_amount(c) or parse_place(c))]
    return 2 * len(names) > len(filled)


def read_finishers(table: Table, draft: Draft, options: ReadOptions) -> None:
    sequence, known = GameSequence(table, draft), frozenset(options.known_names)
    body = [row for row in table.body if row.where not in draft.used]
    points: dict[str, str] = {}
    for game in table.games:
        column = game.find(*NAMES) or 0
        places = (
            game.find(Meaning.PLACE) if Meaning.PLACE in game else table.fields.find(Meaning.PLACE)
        )
        rows = [(row, place_heading(row.cell(places))) for row in body]
        if places is None:
            rows = [(row, None) for row in body if not game.name(row).isdigit()]
        else:
            rows = [(row, place) for row, place in rows if place]
            rows.sort(key=lambda pair: pair[1].number if pair[1] else 0)
        while rows and _is_empty(name := game.name(rows[-1][0])) and name not in known:
            rows.pop()
        if len(rows) < 2:
            if rows:
                where = table.sheet.where(rows[0][0], column)
                draft.warn(where, "skipped", "this game has one player, and was left out.")
            continue
        sequence.begin(game)
        first = len(draft.entries)
        _add_game(draft, table, game, rows, known, options)
        fill_field(draft, draft.entries[first:], sequence.field_size(game))
        points |= {table.sheet.where(r, column): game.cell(r, Meaning.POINTS) for r, _ in rows}
        for row in body:
            if (name := game.name(row)) and _THE_REST.fullmatch(row.cell(places)):
                detail = f"{quoted(name)} was left out. Give each of them a place."
                draft.warn(table.sheet.where(row, column), "no_place", detail)
    notation = Notation.of(points.values())
    scores = {at: n for at, text in points.items() if (n := notation.read(text)) is not None}
    note_points(draft, scores)


def _add_game(
    draft: Draft,
    table: Table,
    game: Columns,
    rows: Sequence[tuple[Row, Place | None]],
    known: Collection[str],
    options: ReadOptions,
) -> None:
    covered = 0
    for row, place in rows:
        name, where = game.name(row), table.sheet.where(row, game.find(*NAMES) or 0)
        collector = game.cell(row, Meaning.KNOCKED_OUT_BY)
        draft.used[row.where] = Meaning.PLAYER
        if name not in known and _is_empty(name):
            if covered:  # Those who share a place cover the next one too.
                covered -= 1
            elif place:
                draft.add(where, "", place)
            continue
        if name not in known and not is_cell_error(name):
            name, named = split_collector(name, known)
            collector = collector or named
            name = plain_name(name, exact=False)
            if (scored := split_score(name)) and scored.set_apart and scored.amount >= 10:
                name = scored.name
            covered = len(LISTED.split(name)) - 1
        draft.add(
            where, name, place, WrittenExtras(collector, **read_extras(row, game, draft, options))
        )


def _is_empty(cell: str) -> bool:
    is_initial = len(cell) == 1 and cell.isupper() and cell != "X"
    return cell == "0" or (is_absence(cell) and not (is_initial or is_cell_error(cell)))
