"""A grid with a row for each game and a column for each player."""

from collections.abc import Sequence
from functools import partial

from leagues.sheets.amounts import is_amount
from leagues.sheets.draft import Draft
from leagues.sheets.headers import NAMING, Role, role_of, roles_in
from leagues.sheets.labels import Label, read_label
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.shapes.fit import TOP, Fit, Reading
from leagues.sheets.shapes.marks import GridGame, Mark, are_marks, is_mark, is_player, read_grid
from leagues.sheets.shapes.series import RowLabels, is_headcount
from leagues.sheets.sheet import Row, Sheet

_SHAPE = "a grid with a row for each game and a column for each player"
_OF_A_TABLE = (NAMING - {Role.NICKNAME}) | {Role.PLACE}


def fit(sheet: Sheet, options: ReadOptions) -> Reading | None:
    for index, header in enumerate(sheet.rows[:TOP]):
        if len(header.filled) < 2 or sum(map(is_amount, header.cells)):
            continue
        sample = sheet.rows[index + 1 : index + 1 + TOP]
        players = player_columns(header, sample, options)
        if len(players) > 1:
            others = [column for column in range(len(header.cells)) if column not in players]
            labels = RowLabels(header, sample, others)
            games = [label for row in sample if (label := labels.label(row))]
            if games and not _is_a_table(header, games):
                read = partial(_read, sheet, index, players, labels, options)
                return Reading(Fit.BY_BOTH, _SHAPE, read)
        if len(roles_in(header)) > 1 and len(header.filled) > 2:
            return None
    return None


def player_columns(header: Row, sample: Sequence[Row], options: ReadOptions) -> list[int]:
    named = [
        column
        for column, name in enumerate(header.cells)
        if name in options.known_names or (is_player(name) and read_label(name) in (None, Label()))
    ]
    cells = {column: [row.cell(column) for row in sample] for column in named}
    if sum(any(map(is_mark, each)) for each in cells.values()) < 2:
        return []
    return [column for column in named if are_marks(cells[column])]


def _is_a_table(header: Row, games: Sequence[Label]) -> bool:
    """Rows that share a game are its placings, whatever else the columns hold."""
    named = any(
        role_of(cell) in _OF_A_TABLE and not is_headcount(cell) for cell in header.cells[1:]
    )
    return named or 3 * len(set(games)) <= len(games) * (Label() not in games)


def _read(
    sheet: Sheet, index: int, players: Sequence[int], labels: RowLabels, options: ReadOptions
) -> Draft:
    header, body = sheet.rows[index], sheet.rows[index + 1 :]
    sheet.check_size(len(body), len(players))
    titles = [row.text for row in sheet.rows[:index]]
    draft = Draft(errors=list(sheet.faults), titles=titles)
    headcount = next((c for c, cell in enumerate(header.cells) if c and is_headcount(cell)), None)
    games: list[GridGame] = []
    totals: list[Mark] = []
    for row in body:
        marks = [
            Mark(sheet.where(row, c) if row.cell(c) else "", header.cell(c), row.cell(c))
            for c in players
        ]
        if not any(is_mark(mark.text) for mark in marks):
            continue
        words = [cell for cell in row.cells[: players[0]] if cell and not is_amount(cell)]
        if any(role_of(word) in (Role.TOTAL, Role.POINTS) for word in words):
            totals = totals or marks
        elif label := labels.label(row):
            if labels.check_date(draft, row):
                games.append(GridGame(label, marks, players=row.cell(headcount)))
        elif not words or (is_player(words[0]) and labels.check_date(draft, row)):
            draft.skip(row, "If it is a game, give its date or week.")
    return read_grid(draft, games, totals, [sheet.name, *titles], options)
