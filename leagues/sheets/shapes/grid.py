"""A grid with a row for each player and a column for each game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from leagues.sheets.amounts import is_absence
from leagues.sheets.columns import name_columns
from leagues.sheets.draft import Draft
from leagues.sheets.headers import PLACING, Role, role_of
from leagues.sheets.labels import Label
from leagues.sheets.places import parse_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.shapes.fit import TOP, Fit, Reading
from leagues.sheets.shapes.game_headings import Headings, find_game_headings, unlabelled_games
from leagues.sheets.shapes.marks import GridGame, Mark, are_marks, is_mark, is_player, read_grid
from leagues.sheets.shapes.series import is_headcount
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import could_be_name, quoted

_SHAPE = "a grid with a row for each player and a column for each game"
_POINTS = (Role.POINTS, Role.CHIPS, Role.TOTAL)


@dataclass(frozen=True)
class _Game:
    label: Label
    column: int
    points: int | None


def fit(sheet: Sheet, options: ReadOptions) -> Reading | None:
    if not (headings := find_game_headings(sheet.rows) or unlabelled_games(sheet.rows)):
        return None
    sample = sheet.rows[headings.end : headings.end + TOP]
    names = name_columns(headings.row, sample, set(headings.labels))
    games = _games(headings)
    players = [row for row in sample if is_player(_name(row, names))]
    cells = [row.cell(game.column) for row in players for game in games[:TOP]]
    if not (any(map(is_mark, cells)) and are_marks(cells)):
        return None
    read = partial(_read, sheet, headings, names, games, options)
    return Reading(Fit.BY_BOTH if headings.end else Fit.BY_CELLS, _SHAPE, read)


def fit_labelled(sheet: Sheet, options: ReadOptions) -> Reading | None:
    """Where games end on chips, names with bare numbers after them are one game's stacks."""
    return fit(sheet, options) if find_game_headings(sheet.rows) else None


def _name(row: Row, ways: Sequence[Sequence[int]]) -> str:
    return next(filter(None, (" ".join(filter(None, map(row.cell, way))) for way in ways)), "")


def _games(headings: Headings) -> list[_Game]:
    """A game may have several columns, such as its places, its points and its knockouts."""
    groups: list[dict[Role | None, int]] = []
    last = None
    for column, label in headings.labels.items():
        measure = Role.PLACE if label.measure in PLACING else label.measure
        if last != (label.played_on, label.week) or measure in groups[-1]:
            groups.append({})
        last = (label.played_on, label.week)
        groups[-1].setdefault(measure, column)
    games = []
    for group in groups:
        places = group.get(Role.PLACE, group.get(None))
        points = next((group[role] for role in _POINTS if role in group), None)
        if places is not None:
            games.append(_Game(headings.labels[places], places, points))
        elif points is not None and (Role.TOTAL not in group or len(group) > 1):
            games.append(_Game(headings.labels[points], points, None))
    # Where all the places come first and all the points after, each game is there twice.
    placed = {_key(game): game for game in games if game.label.measure not in _POINTS}
    scored = {_key(game): game.column for game in games if game.label.measure in _POINTS}
    return [
        _Game(game.label, game.column, scored.get(_key(game), game.points))
        if _key(game) in placed
        else game
        for game in games
        if game.label.measure not in _POINTS or _key(game) not in placed
    ]


def _key(game: _Game) -> Label:
    return Label(game.label.played_on, game.label.week)


def _read(
    sheet: Sheet,
    headings: Headings,
    names: Sequence[Sequence[int]],
    columns: Sequence[_Game],
    options: ReadOptions,
) -> Draft:
    body = sheet.rows[headings.end :]
    sheet.check_size(len(body), len(columns))
    titles = [row.text for row in sheet.rows[: headings.start]]
    draft = Draft(errors=list(sheet.faults), titles=titles)
    games = [GridGame(each.label) for each in columns]
    total = _total_column(headings)
    totals = []
    known = frozenset(options.known_names)
    for row in body:
        name, cells = _name(row, names), [row.cell(each.column) for each in columns]
        if name not in known and (is_headcount(name) or is_headcount(row.filled[0])):
            for game, cell in zip(games, cells, strict=True):
                game.players = cell
        elif name in known or _is_result(draft, row, name, cells, headings):
            for game, each, cell in zip(games, columns, cells, strict=True):
                where = sheet.where(row, each.column) if cell or each.points else ""
                game.marks.append(Mark(where, name, cell))
                if each.points is not None:
                    game.points.append(row.cell(each.points))
            totals.append(Mark(row.where, name, row.cell(total)))
    _warn_of_unread_columns(draft, headings, body[:TOP], names)
    return read_grid(draft, games, totals, [sheet.name, *titles], options)


def _is_result(draft: Draft, row: Row, name: str, cells: Sequence[str], headings: Headings) -> bool:
    if row.cells == headings.row.cells or not any(cells):
        return False
    if is_player(name) and (any(map(is_mark, cells)) or all(map(is_absence, cells))):
        return True
    labels = [cell for cell in row.filled if not (is_mark(cell) or is_absence(cell))]
    if any(map(is_mark, cells)) and not labels:
        draft.skip(row, "If these are a player's results, give their name.")
    elif could_be_name(name) and not role_of(name) and (is_player(name) or are_marks(cells)):
        draft.skip(row, "It does not look like a player's results.")
    return False


def _total_column(headings: Headings) -> int | None:
    roles = {
        role_of(heading): column
        for column, heading in reversed(list(enumerate(headings.row.cells)))
        if column not in headings.labels
    }
    return roles.get(Role.TOTAL, roles.get(Role.POINTS))


def _warn_of_unread_columns(
    draft: Draft, headings: Headings, sample: Sequence[Row], names: Sequence[Sequence[int]]
) -> None:
    """A column of numbers among the games, or just after them, may be a game with a name."""
    named = {column for way in names for column in way}
    for column in range(min(headings.labels), max(headings.labels) + 2):
        heading = headings.row.cell(column)
        if column in headings.labels or column in named or role_of(heading):
            continue
        if sum(1 for row in sample if parse_place(row.cell(column))) > 1:
            which = (
                f"the column headed {quoted(heading)}" if heading else "a column with no heading"
            )
            detail = f"{which} was left out. If it is a game, head it with its date or week."
            draft.warn(headings.row.where, "column_left_out", detail)
