"""Games side by side: a grid of players by games, or a column of names for each game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from leagues.sheets.amounts import is_amount
from leagues.sheets.chat import is_stamped
from leagues.sheets.dates import parse_date
from leagues.sheets.detectors.columns import Meanings, name_columns, records_down
from leagues.sheets.draft import Draft
from leagues.sheets.headers import NAMING, PLACING, TOP, Hint, Role, is_header, role_of, roles_in
from leagues.sheets.labels import Label, game_label, joined, read_label
from leagues.sheets.layout import Layout
from leagues.sheets.meanings import LABELS, Meaning
from leagues.sheets.places import is_ranking, places_in
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.tables.grid import RESULTS, are_marks, is_mark, is_player
from leagues.sheets.tables.side_by_side import are_finishers
from leagues.sheets.tables.table import Columns
from leagues.sheets.words import is_headcount

_MEASURES = PLACING | {Meaning.PLAYER, Meaning.POINTS, Meaning.CHIPS}
_YEARS = range(1990, 2100)
_DEPTH = 8
"""Rows about the night, such as its pot, may stand between its date and its headings."""
_OF_ONE_GAME = {Meaning.PLACE, Meaning.DATE, Meaning.KNOCKED_OUT_BY}


@dataclass(frozen=True)
class Headings:
    start: int
    end: int
    """The index of the first row below them."""
    row: Row
    """Each column's heading, from whichever row gives one."""
    labels: dict[int, Label]
    rows: Sequence[tuple[Row, Meaning]]


def games_across(draft: Draft) -> Layout | None:
    """A grid of players by games, under headings that name the games."""
    headings = find_game_headings(draft.sheet.rows)
    return _grid(draft.sheet, headings) if headings else None


def unlabelled_games(draft: Draft) -> Layout | None:
    """Several columns of places, under headings that we do not know, such as each night's pub."""
    rows = draft.sheet.rows
    if (start := next((i for i, row in enumerate(rows[:TOP]) if row.filled[2:]), None)) is None:
        return None
    header, body = rows[start], rows[start + 1 : start + 1 + TOP]
    has_figures = any(map(is_amount, header.cells))
    is_table = roles_in(header) & {*_OF_ONE_GAME, *LABELS, Hint.EXIT}
    if is_table or (has_figures and not is_headcount(header.filled[0])):
        return None
    unknown = [c for c, heading in enumerate(header.cells[: TOP * 4]) if not role_of(heading)]
    cells = {column: tuple(row.cell(column) for row in body) for column in unknown}
    labels = {column: Label() for column in unknown if is_ranking(places_in(cells[column]))}
    meaning = Meaning.FIELD_SIZE if has_figures else Meaning.HEADING
    headings = Headings(start, start + 1, header, labels, [(header, meaning)])
    return _grid(draft.sheet, headings) if len({cells[column] for column in labels}) > 1 else None


def _grid(sheet: Sheet, headings: Headings) -> Layout | None:
    sample = sheet.rows[headings.end : headings.end + TOP]
    fields = name_columns(headings.row, sample, headings.labels)
    named = Columns(dict(fields))
    games = [game for game in _games(headings) if set(RESULTS) & set(game.values())]
    players = [row for row in sample if is_player(named.name(row))]
    results = [Columns(game).find(*RESULTS) for game in games[:TOP]]
    cells = [row.cell(column) for row in players for column in results]
    if not (any(map(is_mark, cells)) and are_marks(cells)):
        return None
    others = {
        role_of(heading): column
        for column, heading in reversed(list(enumerate(headings.row.cells)))
        if column not in headings.labels and column not in fields
    }
    if (total := others.get(Meaning.TOTAL, others.get(Meaning.POINTS))) is not None:
        fields[total] = Meaning.TOTAL
    if Meaning.DIVISION in others:
        fields[others[Meaning.DIVISION]] = Meaning.DIVISION
    # Players come again where each night has rows of its own.
    if len(set(map(named.name, players))) < len(players):
        for role in (Meaning.DATE, Meaning.WEEK):
            if role in others and any(game_label(row.cell(others[role])) for row in players):
                fields[others[role]] = role
    return records_down(sheet, headings.end, headings.rows, fields, games)


def _games(headings: Headings) -> list[Meanings]:
    """A game may have several columns, such as its places and its points, together or apart."""
    groups: list[dict[Role | None, int]] = []
    latest: dict[object, dict[Role | None, int]] = {}
    for column, label in headings.labels.items():
        measure = Meaning.PLACE if label.measure is Hint.NUMBER else label.measure
        if label.measure is Hint.OTHER:
            continue
        if measure in latest.get(key := (label.played_on, label.week), [measure]):
            groups.append({})
            latest[key] = groups[-1]
        latest[key][measure] = column
    for group in groups:
        spare = [group.pop(role) for role in (Meaning.CHIPS, Meaning.TOTAL) if role in group]
        if spare and (group or headings.labels[spare[0]].measure is Meaning.CHIPS):
            group.setdefault(Meaning.POINTS, spare[0])
        if Meaning.PLACE in group:
            group.pop(None, None)
    return [
        {c: role or Meaning.RESULT for role, c in group.items() if not isinstance(role, Hint)}
        for group in groups
    ]


def names_under_games(draft: Draft) -> Layout | None:
    """A column of names for each game, in finishing order."""
    sheet = draft.sheet
    if not (headings := find_game_headings(sheet.rows)):
        return None
    sample = sheet.rows[headings.end : headings.end + TOP]
    games = [
        {**game, column: Meaning.PLAYER}
        for game in _games(headings)
        if (column := Columns(game).find(Meaning.PLAYER, Meaning.RESULT)) is not None
    ]
    names = [Columns(game).name(row) for game in games for row in sample]
    if len(games) < 2 or not are_finishers(names):
        return None
    first = min(games[0])
    before = {column: places_in(row.cell(column) for row in sample) for column in range(first)}
    places = [column for column, found in before.items() if 2 * len(found) > len(sample)]
    place = max(places, key=lambda c: (role_of(headings.row.cell(c)) in PLACING, c), default=None)
    if place is None and any(any(row.cells[:first]) for row in sample[:3]):
        return None  # Names with a word against each game, such as a register.
    fields = {} if place is None else {place: Meaning.PLACE}
    return records_down(sheet, headings.end, headings.rows, fields, games)


def find_game_headings(rows: Sequence[Row]) -> Headings | None:
    for index, row in enumerate(rows[:TOP]):
        if labels := game_labels(row):
            headings = _with_rows_below(rows, index, labels)
            if headings and (len(headings.labels) > 1 or _heads_one_game(headings.row)):
                return headings
        elif roles_in(row) >= {Meaning.PLAYER, Meaning.PLACE, Meaning.DATE}:
            return None  # Below it, a place such as 1/12 only looks like a second date.
        elif is_header(row) and not any(map(game_labels, rows[index + 1 : index + 2])):
            return None
    return None


def game_labels(row: Row) -> dict[int, Label]:
    """The games that this row's cells name, if it could be a row of headings."""
    labels = {c: label for c, cell in enumerate(row.cells) if (label := read_label(cell))}
    if len(labels) == 1 and Label() in labels.values():
        labels = {}  # Someone called Jan.
    kinds = {_kind(row.cell(column), label) for column, label in labels.items()}
    is_title = len(labels) == len(kinds) > 1 and Meaning.PLAYER not in roles_in(row)
    if is_title or (labels and is_stamped(", ".join(row.cells[:2]))):
        return {}  # The week, number and date of one game, or a line from a chat.
    figures = enumerate(cell.removesuffix(".0") for cell in row.cells)
    numbers = {column: cell for column, cell in figures if cell.isdecimal()}
    if len(numbers) < 2 or len(labels) > 1 or 0 in numbers:
        return labels
    is_named = any(cell and not role_of(cell) for cell in row.cells[: min(numbers)])
    if is_named and Meaning.PLAYER not in roles_in(row):
        return labels  # "Ada, 1, 2, 3" is someone's results.
    if all(map(parse_date, numbers.values())):
        return {column: Label(parse_date(cell)) for column, cell in numbers.items()}
    weeks = [int(cell) for cell in numbers.values() if len(cell) < 5] or [0]
    if all(0 < b - a < 3 for a, b in pairwise(weeks)) and weeks[0] in _YEARS:
        return dict.fromkeys(numbers, Label())
    rising = all(0 < b - a < 3 or b == 1 < a for a, b in pairwise(weeks)) and 0 < weeks[0] < 200
    if rising and len(weeks) == len(numbers):
        return {column: Label(week=int(cell)) for column, cell in numbers.items()}
    return labels


def _kind(cell: str, label: Label) -> str:
    """Equal for "Week 1" and "Wk 2", but not for "Game 2" or a date."""
    return "date" if label.played_on else cell[0].lower() if label.week else ""


def _heads_one_game(row: Row) -> bool:
    roles = roles_in(row)
    return bool(roles & NAMING) and not roles & (_OF_ONE_GAME | {Meaning.POINTS, Meaning.CHIPS})


def _with_rows_below(rows: Sequence[Row], start: int, labels: dict[int, Label]) -> Headings | None:
    """Dates may stand under weeks, and Place and Points under each. None if it was a title."""
    end, row = start + 1, rows[start]
    found = [(row, _meaning(labels))]
    window = rows[start + 1 : start + _DEPTH]
    measured = next(filter(repeats_measures, window), None) if len(labels) > 1 else None
    for index, below in enumerate(window if measured else window[:2], end):
        more = game_labels(below)
        if below is measured:
            labels = _spread(labels, row, below)
        elif measured and below.number < measured.number and not (more and _adds_to(labels, more)):
            continue
        elif len(more) > 1 and len(more.keys() & labels.keys()) > (len(labels) > 1):
            if not _adds_to(labels, more):
                break
            labels = {c: joined([label, labels.get(c)]) for c, label in more.items()}
        elif Meaning.PLAYER in roles_in(below) and not any(map(is_amount, below.cells)):
            is_title = len(labels) < 2 or any(role_of(below.cell(column)) for column in labels)
            if more or is_title or not NAMING.isdisjoint(roles_in(row)):
                return None
        else:
            break
        pairs = zip_longest(below.cells, row.cells, fillvalue="")
        end, row = index + 1, Row(below.where, below.number, tuple(a or b for a, b in pairs))
        found.append((below, _meaning(more)))
    return Headings(start, end, row, labels, found)


def _meaning(labels: dict[int, Label]) -> Meaning:
    if any(label.played_on or label.month for label in labels.values()):
        return Meaning.DATE
    return Meaning.WEEK if labels else Meaning.HEADING


def repeats_measures(row: Row) -> bool:
    measures = Counter(role for cell in row.cells if (role := role_of(cell)) in _MEASURES)
    return max(measures.values(), default=0) > 1


def _adds_to(labels: dict[int, Label], more: dict[int, Label]) -> bool:
    """True if one row gives dates, and the other weeks or months."""
    dated = [any(each.played_on for each in row.values()) for row in (labels, more)]
    return dated[0] != dated[1] or len(labels) == 1


def _spread(labels: dict[int, Label], above: Row, below: Row) -> dict[int, Label]:
    """A merged cell's text is in the first of its columns."""
    spread, label = {}, None
    seen: set[str] = set()
    for column, heading in enumerate(below.cells):
        if above.cell(column):
            label, seen = labels.get(column), set()
        role = role_of(heading)
        if role in NAMING and below.cells.count(heading) < 2:
            continue
        if label and heading and heading not in seen and role is not Meaning.TOTAL:
            spread[column] = Label(label.played_on, label.week, role or Hint.OTHER)
        seen.add(heading)
    return spread
