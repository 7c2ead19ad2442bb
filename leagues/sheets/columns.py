"""Which column holds what: by its heading where it has one, and otherwise by its cells."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from leagues.sheets.dates import parse_date
from leagues.sheets.headers import NAMING, Role, columns_of, role_of
from leagues.sheets.places import is_ranking, parse_place
from leagues.sheets.sheet import Row
from leagues.sheets.words import has_letters, is_chatter

# Columns without a known heading are judged on this much of the sheet.
_SAMPLE_ROWS = 2_000
_SAMPLE_COLUMNS = 60
_YES = frozenset({"y", "yes", "true", "1", "x", "absent", "away", "dnp"})
_NO = frozenset({"n", "no", "false", "0", "absent"})


@dataclass(frozen=True)
class Layout:
    names: tuple[tuple[int, ...], ...]
    """The ways to make a name, best first. Each is the columns to join."""
    place: int | None
    date: int | None
    game: int | None
    weekly: bool
    """The game column counts weeks."""
    guessed: bool
    """Another choice of columns was possible."""
    headed: Mapping[Role, int]
    """The first column under each known heading."""
    collector: int | None = None
    turn: int | None = None
    """Beside a column of weeks, the one that counts each week's games."""
    rival_places: bool = False
    """More than one column could be the place, and no heading says which."""

    @property
    def has_games(self) -> bool:
        return self.date is not None or self.game is not None

    def cell(self, row: Row, role: Role) -> str:
        return row.cell(self.headed.get(role))

    def stayed_away(self, row: Row) -> bool:
        present, absent = self.cell(row, Role.PRESENT), self.cell(row, Role.ABSENT)
        return present.casefold() in _NO or absent.casefold() in _YES

    def name_in(self, row: Row) -> str:
        return next(self.names_in(row), "")

    def names_in(self, row: Row) -> Iterator[str]:
        joined = (" ".join(filter(None, map(row.cell, columns))) for columns in self.names)
        return filter(None, joined)


def find_layout(
    header: Row | None, body: Sequence[Row], *, by_chips: bool = False
) -> Layout | None:
    """None if no column holds names. Games that are decided `by_chips` have no use for places."""
    known: dict[Role, int] = {}
    unknown: dict[int, list[str]] = {}
    sample = [row for row in body[:_SAMPLE_ROWS] if len(row.filled) > 1 or header]
    width = max((len(row.cells) for row in sample), default=0)
    for column in range(min(width, _SAMPLE_COLUMNS)):
        role = role_of(header.cell(column)) if header else None
        if not any(row.cell(column) for row in (body if role else sample)):
            continue
        if role:
            known.setdefault(role, column)
        else:
            unknown[column] = [row.cell(column) for row in sample]

    date = known.get(Role.DATE)
    if date is None:
        date = _date_column(known, unknown, sample)
    game = known.get(Role.WEEK, known.get(Role.GAME))
    place = known.get(Role.PLACE, known.get(Role.RANK))
    guessed, rivals = False, []
    if by_chips:
        place, game = None, _nights_game_column(header, known)
    elif place is None:
        games = _games(sample, date, game)
        rivals = [column for column, cells in unknown.items() if _are_places(cells, games)]
        place = next(iter(rivals), None)
        guessed = place is not None and bool(header and header.cell(place))
    if place is None and Role.NUMBER in known and not by_chips:
        place, guessed = known[Role.NUMBER], True

    names, collector = _named_columns(known), known.get(Role.KNOCKED_OUT_BY)
    if not names and not (header and NAMING.intersection(map(role_of, header.cells))):
        texts = [c for c, cells in unknown.items() if c not in (date, place) and are_names(cells)]
        names = [_with_surname(texts, unknown)] if texts else []
        guessed |= len(texts) > 1
        if names and header is None:
            collector = _repeats_names(names[0], unknown)
    if not names:
        return None
    weekly = game is not None and game == known.get(Role.WEEK)
    return Layout(
        tuple(names),
        place,
        date,
        game,
        weekly,
        guessed,
        known,
        collector,
        turn=known.get(Role.GAME) if weekly else None,
        rival_places=len({tuple(unknown[column]) for column in rivals}) > 1,
    )


def name_columns(
    header: Row, sample: Sequence[Row], taken: Collection[int]
) -> list[tuple[int, ...]]:
    """As `Layout.names`, in a sheet whose `taken` columns hold something else."""
    width = max((len(row.cells) for row in sample), default=0)
    known: dict[Role, int] = {}
    texts: dict[int, list[str]] = {}
    for column in islice((c for c in range(width) if c not in taken), _SAMPLE_COLUMNS):
        cells = [row.cell(column) for row in sample]
        role = role_of(header.cell(column))
        if role and role in NAMING and any(map(has_letters, cells)):
            known.setdefault(role, column)
        elif role in (None, Role.WEEK, Role.DATE, Role.GAME) and are_names(cells):
            texts[column] = cells
    return _named_columns(known) or ([_with_surname(list(texts), texts)] if texts else [])


def _nights_game_column(header: Row | None, known: dict[Role, int]) -> int | None:
    """Beside a Game column, a Week or a Round counts the nights."""
    columns = columns_of(Role.GAME, header) if header and Role.GAME in known else []
    games = (c for c in columns if header and header.cell(c).casefold().startswith("game"))
    return next(games, known.get(Role.GAME, known.get(Role.WEEK)))


def _named_columns(known: dict[Role, int]) -> list[tuple[int, ...]]:
    ways = [(Role.NAME,), (Role.FIRST_NAME, Role.SURNAME), (Role.NICKNAME,)]
    if Role.SURNAME in known and Role.FIRST_NAME not in known:
        ways[0] = (Role.NAME, Role.SURNAME)
    columns = (tuple(known[role] for role in way if role in known) for way in ways)
    return list(filter(None, columns))


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))
    return 2 * sum(1 for cell in filled if test(cell)) > len(filled)


def _date_column(
    known: dict[Role, int], unknown: dict[int, list[str]], sample: Sequence[Row]
) -> int | None:
    for role in (Role.WEEK, Role.GAME):
        if role in known and _mostly(parse_date, [row.cell(known[role]) for row in sample]):
            return known.pop(role)
    for column, cells in unknown.items():
        # A serial number is believed only under a heading: otherwise it may be a stack of chips.
        dated = _mostly(lambda cell: not cell.isdigit() and parse_date(cell), cells)
        # A game's date is shared or given once. One for each player is a birthday or the like.
        if dated and 2 * len(set(cells) - {""}) <= len(cells):
            return column
    return None


def _games(sample: Sequence[Row], date: int | None, game: int | None) -> list[tuple[str, str]]:
    """For each row, something that it shares with the other rows of its game."""
    keys, last = [], ("", "")
    for row in sample:
        last = (row.cell(date) or last[0], row.cell(game) or last[1])
        keys.append(last)
    return keys


def _are_places(cells: Sequence[str], games: Sequence[tuple[str, str]]) -> bool:
    if "0" in cells or not _mostly(parse_place, cells):
        return False
    by_game = defaultdict(list)
    for game, cell in zip(games, cells, strict=True):
        if place := parse_place(cell):
            by_game[game].append(place.number)
    return 2 * sum(map(is_ranking, by_game.values())) >= len(by_game)


def are_names(cells: Sequence[str]) -> bool:
    def is_name(cell: str) -> bool:
        return has_letters(cell) and not (cell[0].isdigit() or parse_date(cell) or is_chatter(cell))

    return len(set(cells) - {""}) > 1 and _mostly(is_name, cells)


def _repeats_names(name: Sequence[int], cells: dict[int, list[str]]) -> int | None:
    """With no headings, a second column of the same players says who knocked each one out."""
    players = {" ".join(parts) for parts in zip(*(cells[column] for column in name), strict=True)}
    others = (column for column in cells if column not in name)
    return next((c for c in others if _mostly(players.__contains__, cells[c])), None)


def _with_surname(texts: Sequence[int], cells: dict[int, list[str]]) -> tuple[int, ...]:
    """The fullest column of names, with the next one if that reads like their surnames."""
    first = max(texts, key=lambda column: (sum(map(bool, cells[column])), -column))
    if first + 1 not in texts:
        return (first,)
    given, family = set(cells[first]) - {""}, list(filter(None, cells[first + 1]))
    surnames = (
        2 * len(family) > len(cells[first])
        and _mostly(lambda cell: " " not in cell, cells[first])
        # Names from the first column would be those who did the knocking out.
        and _mostly(lambda cell: cell not in given and not cell.islower(), family)
    )
    return (first, first + 1) if surnames else (first,)
