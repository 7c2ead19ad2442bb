"""Which column holds what, by its heading or else by its cells, and the layout that says so."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from leagues.sheets.dates import parse_date
from leagues.sheets.headers import NAMING, Hint, Role, role_of
from leagues.sheets.layout import Layout
from leagues.sheets.meanings import LABELS, NAMES, Meaning
from leagues.sheets.places import is_ranking, parse_place
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import has_letters, is_chatter, is_headcount, quoted

# Columns without a known heading are judged on this much of the sheet.
SAMPLE_ROWS = 2_000
_SAMPLE_COLUMNS = 60

Samples = dict[int, list[str]]

Meanings = dict[int, Meaning]
"""By index into `Row.cells`."""


@dataclass
class Found:
    columns: dict[Meaning, int] = field(default_factory=dict)
    roles: dict[Role, int] = field(default_factory=dict)
    """The first column with anything in it under each known heading."""
    doubts: list[str] = field(default_factory=list)

    @property
    def meanings(self) -> Meanings:
        return {column: meaning for meaning, column in self.columns.items()}

    @property
    def has_games(self) -> bool:
        return not self.columns.keys().isdisjoint(LABELS)


def find_columns(header: Row, body: Sequence[Row]) -> Found | None:
    """None if no column holds names. `header` has no cells if there is none."""
    found, unknown = Found(), Samples()
    sample = [row for row in body[:SAMPLE_ROWS] if len(row.filled) > 1 or header.cells]
    width = max((len(row.cells) for row in sample), default=0)
    for column in range(min(width, _SAMPLE_COLUMNS)):
        role, cells = role_of(header.cell(column)), [row.cell(column) for row in sample]
        if is_headcount(header.cell(column)) and any(cells) and mostly(str.isdecimal, cells):
            found.columns[Meaning.FIELD_SIZE] = column
        elif role and any(row.cell(column) for row in body):
            if role not in found.roles or _is_misheaded(role, found.roles[role], sample):
                found.roles[role] = column
        elif any(cells):
            unknown[column] = cells
    columns, roles = found.columns, found.roles
    columns |= {role: column for role, column in roles.items() if isinstance(role, Meaning)}
    _find_games(found, unknown, sample)
    if Meaning.PLACE not in columns:
        _find_places(found, header, unknown, sample)
    if columns.keys().isdisjoint(NAMES) and NAMING.isdisjoint(map(role_of, header.cells)):
        texts = {c: cells for c, cells in unknown.items() if c not in columns.values()}
        _find_names(found, {c: cells for c, cells in texts.items() if are_names(cells)})
    return None if columns.keys().isdisjoint(NAMES) else found


def name_columns(header: Row, sample: Sequence[Row], taken: Collection[int]) -> Meanings:
    """In a sheet whose `taken` columns hold something else."""
    width = max((len(row.cells) for row in sample), default=0)
    found, texts = Found(), Samples()
    for column in islice((c for c in range(width) if c not in taken), _SAMPLE_COLUMNS):
        cells = [row.cell(column) for row in sample]
        role = role_of(header.cell(column))
        if isinstance(role, Meaning) and role in NAMING and any(map(has_letters, cells)):
            found.columns.setdefault(role, column)
        elif role in (None, *LABELS) and are_names(cells):
            texts[column] = cells
    if not found.columns:
        _find_names(found, texts)
    return {column: meaning for column, meaning in found.meanings.items() if meaning in NAMES}


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))
    return 2 * sum(1 for cell in filled if test(cell)) > len(filled)


def are_names(cells: Sequence[str]) -> bool:
    def is_name(cell: str) -> bool:
        return has_letters(cell) and not (cell[0].isdigit() or parse_date(cell) or is_chatter(cell))

    return len(set(cells) - {""}) > 1 and mostly(is_name, cells)


def _is_misheaded(role: Role, column: int, sample: Sequence[Row]) -> bool:
    """A Place may be the pub, and a Name the tournament's, where a later column is the real one."""
    cells = [row.cell(column) for row in sample]
    if role is Meaning.PLAYER:
        return 2 * sum(a == b != "" for a, b in pairwise(cells)) >= len(cells) > 1
    return role is Meaning.PLACE and not any(map(parse_place, cells))


def _find_games(found: Found, unknown: Samples, sample: Sequence[Row]) -> None:
    columns = found.columns
    for meaning in columns.keys() & {Meaning.WEEK, Meaning.GAME}:
        cells = [row.cell(columns[meaning]) for row in sample]
        if Meaning.DATE not in columns and mostly(parse_date, cells):
            columns[Meaning.DATE] = columns.pop(meaning)
    for column, cells in unknown.items():
        # A serial number is believed only under a heading: otherwise it may be a stack of chips.
        dated = mostly(lambda cell: not cell.isdigit() and parse_date(cell), cells)
        # A game's date is shared or given once. One for each player is a birthday or the like.
        if dated and 2 * len(set(cells) - {""}) <= len(cells):
            columns.setdefault(Meaning.DATE, column)
    if Hint.YEAR in found.roles and Meaning.DATE not in columns:
        meaning = Meaning.SEASON if found.has_games else Meaning.GAME
        columns.setdefault(meaning, found.roles[Hint.YEAR])


def _find_places(found: Found, header: Row, unknown: Samples, sample: Sequence[Row]) -> None:
    labels = [found.columns.get(each) for each in LABELS]
    games, last = [], ("",) * len(labels)
    for row in sample:
        last = tuple(row.cell(column) or above for column, above in zip(labels, last, strict=True))
        games.append(last)
    rivals = [column for column, cells in unknown.items() if _are_places(cells, games)]
    if (column := next(iter(rivals), found.roles.get(Hint.NUMBER))) is None:
        return
    found.columns[Meaning.PLACE] = column
    if len({tuple(unknown[each]) for each in rivals}) > 1:
        found.doubts.append("several columns could be the place, and the first was taken.")
    elif heading := header.cell(column):
        found.doubts.append(f"the column headed {quoted(heading)} was taken as the place.")


def _are_places(cells: Sequence[str], games: Sequence[object]) -> bool:
    if "0" in cells or not mostly(parse_place, cells):
        return False
    by_game = defaultdict(list)
    for game, cell in zip(games, cells, strict=True):
        if place := parse_place(cell):
            by_game[game].append(place.number)
    return 2 * sum(map(is_ranking, by_game.values())) >= len(by_game)


def _find_names(found: Found, texts: Samples) -> None:
    """The fullest column of names. Another that is nearly as full may be surnames, or the names."""
    if not texts:
        return
    filled = {column: list(filter(None, cells)) for column, cells in texts.items()}
    column = found.columns[Meaning.PLAYER] = max(filled, key=lambda c: (len(filled[c]), -c))
    names = filled.pop(column)
    for other, others in filled.items():
        if set(others) <= set(names):
            found.columns.setdefault(Meaning.KNOCKED_OUT_BY, other)
        elif 2 * len(others) > len(names):
            detail = f"{quoted(names[0])} was taken as a name, and not {quoted(others[0])}."
            found.doubts.append(detail)


def records_down(
    sheet: Sheet,
    first: int,
    headings: Iterable[tuple[Row, Meaning]],
    fields: Meanings,
    games: Iterable[Meanings] = (),
) -> Layout:
    """The layout whose records are the rows from index `first` on."""

    def lettered(meanings: Meanings) -> dict[str, Meaning]:
        return {sheet.position(column): meanings[column] for column in sorted(meanings)}

    number = sheet.rows[first].number if first < len(sheet.rows) else sheet.rows[-1].number + 1
    return Layout(
        str(number),
        lettered(fields),
        tuple(map(lettered, games)),
        headings={str(row.number): meaning for row, meaning in headings},
        last=str(sheet.rows[-1].number) if sheet.part else None,
        sheet=sheet.name,
    )
