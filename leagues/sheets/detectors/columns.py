"""Which column holds what, by its heading or else by its cells, and the layout that says so."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice, pairwise

from leagues.sheets.dates import parse_date
from leagues.sheets.draft import Draft
from leagues.sheets.headers import NAMING, Hint, Role, role_of
from leagues.sheets.layout import Layout
from leagues.sheets.meanings import LABELS, NAMES, Meaning
from leagues.sheets.places import is_ranking, parse_place
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import has_letters, is_chatter, is_headcount, quoted

# Columns without a known heading are judged on this much of the sheet.
_SAMPLE_ROWS = 2_000
_SAMPLE_COLUMNS = 60

NO_HEADER = Row("", 0, ())

Samples = dict[int, list[str]]
Meanings = dict[int, Meaning]
"""By index into `Row.cells`."""


class Survey:
    """What the columns of a table seem to hold, where each row is one player's."""

    def __init__(self, sheet: Sheet, start: int, header: Row = NO_HEADER) -> None:
        """`start` is the index of its first player's row."""
        self.sheet, self.start, self.header = sheet, start, header
        self.roles = dict(enumerate(map(role_of, header.cells)))
        self.columns: dict[Meaning, int] = {}
        self.doubts: list[str] = []
        sample = [row for row in self.body[:_SAMPLE_ROWS] if len(row.filled) > 1 or header.cells]
        self.cells = _by_column(sample, ())

    @property
    def body(self) -> Sequence[Row]:
        return self.sheet.rows[self.start :]

    @property
    def has_games(self) -> bool:
        return not self.columns.keys().isdisjoint(LABELS)

    def layout(self, draft: Draft, more: Meanings | None = None) -> Layout:
        """Its doubts become the draft's."""
        draft.doubts += [f"{self.header.where or self.body[0].where}: {d}" for d in self.doubts]
        headings = [(self.header, Meaning.HEADING)] if self.header.cells else []
        fields = {column: meaning for meaning, column in self.columns.items()} | (more or {})
        return records_down(self.sheet, self.start, headings, fields)

    def find_columns(self) -> bool:
        """False if none holds names."""
        columns, body, unknown = self.columns, self.body, {}
        known: dict[Role, int] = {}
        for column, cells in self.cells.items():
            if is_headcount(self.header.cell(column)) and mostly(str.isdecimal, cells):
                columns[Meaning.FIELD_SIZE] = column
            elif (role := self.roles.get(column)) and any(row.cell(column) for row in body):
                if role not in known or _is_misheaded(role, self.cells[known[role]]):
                    known[role] = column
            elif any(cells):
                unknown[column] = cells
        columns |= {role: column for role, column in known.items() if isinstance(role, Meaning)}
        self._find_games(unknown, known.get(Hint.YEAR))
        if Meaning.PLACE not in columns:
            self._find_places(unknown, known.get(Hint.NUMBER))
        if NAMING.isdisjoint(self.roles.values()):
            self._find_names({c: each for c, each in unknown.items() if c not in columns.values()})
        return not columns.keys().isdisjoint(NAMES)

    def _find_games(self, unknown: Samples, year: int | None) -> None:
        columns = self.columns
        for meaning in columns.keys() & {Meaning.WEEK, Meaning.GAME}:
            if Meaning.DATE not in columns and mostly(parse_date, self.cells[columns[meaning]]):
                columns[Meaning.DATE] = columns.pop(meaning)
        for column, cells in unknown.items():
            # A serial number is believed only under a heading: it may be a stack of chips.
            dated = mostly(lambda cell: not cell.isdigit() and parse_date(cell), cells)
            # A game's date is shared or given once. One for each player is a birthday or the like.
            if dated and 2 * len(set(cells) - {""}) <= len(cells):
                columns.setdefault(Meaning.DATE, column)
        if year is not None and Meaning.DATE not in columns:
            columns.setdefault(Meaning.SEASON if self.has_games else Meaning.GAME, year)

    def _find_places(self, unknown: Samples, numbered: int | None) -> None:
        labels = [self.cells[column] for each, column in self.columns.items() if each in LABELS]
        rivals = [column for column, cells in unknown.items() if _are_places(cells, labels)]
        if (column := next(iter(rivals), numbered)) is None:
            return
        self.columns[Meaning.PLACE] = column
        if len({tuple(unknown[each]) for each in rivals}) > 1:
            self.doubts.append("several columns could be the place, and the first was taken.")
        elif heading := self.header.cell(column):
            self.doubts.append(f"the column headed {quoted(heading)} was taken as the place.")

    def _find_names(self, unknown: Samples) -> None:
        """A second column of names that is nearly as full may be surnames, or the real one."""
        if not (ranked := _fullest_names(unknown)):
            return
        self.columns[Meaning.PLAYER] = ranked[0]
        names = list(filter(None, unknown[ranked[0]]))
        for column in sorted(ranked[1:]):
            if set(others := list(filter(None, unknown[column]))) <= set(names):
                self.columns.setdefault(Meaning.KNOCKED_OUT_BY, column)
            elif 2 * len(others) > len(names):
                detail = f"{quoted(names[0])} was taken as a name, and not {quoted(others[0])}."
                self.doubts.append(detail)


def name_columns(header: Row, sample: Sequence[Row], taken: Collection[int]) -> Meanings:
    """In a sheet whose `taken` columns hold something else."""
    found, unknown = Meanings(), Samples()
    for column, cells in _by_column(sample, taken).items():
        role = role_of(header.cell(column))
        if role in NAMING and role not in found.values() and any(map(has_letters, cells)):
            found[column] = Meaning(role)
        elif role in (None, *LABELS):
            unknown[column] = cells
    return found or dict.fromkeys(_fullest_names(unknown)[:1], Meaning.PLAYER)


def _by_column(rows: Sequence[Row], taken: Collection[int]) -> Samples:
    width = max((len(row.cells) for row in rows), default=0)
    columns = islice((column for column in range(width) if column not in taken), _SAMPLE_COLUMNS)
    return {column: [row.cell(column) for row in rows] for column in columns}


def _fullest_names(columns: Samples) -> list[int]:
    return sorted((c for c in columns if are_names(columns[c])), key=lambda c: columns[c].count(""))


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))
    return 2 * sum(1 for cell in filled if test(cell)) > len(filled)


def are_names(cells: Sequence[str]) -> bool:
    def is_name(cell: str) -> bool:
        return has_letters(cell) and not (cell[0].isdigit() or parse_date(cell) or is_chatter(cell))

    return len(set(cells) - {""}) > 1 and mostly(is_name, cells)


def _is_misheaded(role: Role, cells: Sequence[str]) -> bool:
    """A Place may be the pub, and a Name the tournament's, where a later column is the real one."""
    if role is Meaning.PLAYER:
        return 2 * sum(a == b != "" for a, b in pairwise(cells)) >= len(cells) > 1
    return role is Meaning.PLACE and not any(map(parse_place, cells))


def _are_places(cells: Sequence[str], labels: Sequence[Sequence[str]]) -> bool:
    if "0" in cells or not mostly(parse_place, cells):
        return False
    by_game, game = defaultdict(list), ("",) * len(labels)
    for cell, *written in zip(cells, *labels, strict=True):
        game = tuple(label or above for label, above in zip(written, game, strict=True))
        if place := parse_place(cell):
            by_game[game].append(place.number)
    return 2 * sum(map(is_ranking, by_game.values())) >= len(by_game)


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
