"""An elimination log: a row each time someone goes out, perhaps among a clock's other events."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from leagues.sheets.columns import Layout, are_names, find_layout
from leagues.sheets.dates import parse_date
from leagues.sheets.draft import Draft
from leagues.sheets.headers import NAMING, Role, columns_of, find_header, role_of, roles_in
from leagues.sheets.knockouts import means_nobody
from leagues.sheets.places import parse_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.shapes import table
from leagues.sheets.shapes.exits import CLOCK, Event, Kind, Log
from leagues.sheets.shapes.fit import TOP, Fit, Reading
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import could_be_name, is_total

SHAPE = "a log of who went out"
_KINDS = {
    Kind.OUT: re.compile(
        r"(?:player )?(?:eliminat\w+|elim|bust(?:ed)?(?:[ -]?out)?|knock(?:ed)?[ -]?out|out"
        r"|ko(?:['’]?d)?)",
        re.IGNORECASE,
    ),
    Kind.JOINED: re.compile(
        r"(?:late )?(?:buy[ -]?in|bought in|re-?(?:buy|entry|entered)|reg(?:ister\w*|istration)?"
        r"|entry|entered|joined|(?:check|sign)(?:ed)?[ -]?in|seated)",
        re.IGNORECASE,
    ),
    Kind.WON: re.compile(r"\(?(?:winner|wins?|won|champion)\)?[:!]?", re.IGNORECASE),
}
_WINNER = re.compile(r"(?:winner|won by|champion)\W+(.+)|(.+?)\W+(?:wins|won|winner)\W*", re.I)
_THE_END = re.compile(r"(?:tournament|game) ?(?:end(?:ed)?|over|finished)", re.IGNORECASE)
_SMALL_HOURS = 6
_SAMPLE = 40 * TOP


@dataclass(frozen=True)
class _Columns:
    layout: Layout
    event: int | None
    time: int | None
    turn: int | None


def fit(sheet: Sheet, options: ReadOptions) -> Reading | None:
    if (index := find_header(sheet.rows)) is None:
        return None
    header, body = sheet.rows[index], sheet.rows[index + 1 :]
    sample = body[:_SAMPLE]
    cells = {c: [row.cell(c) for row in sample] for c in range(min(len(header.cells), TOP))}
    event = next((c for c in cells if _are_events(header.cell(c), cells[c])), None)
    exits = [c for c in columns_of(Role.EXIT, header) if c != event and any(cells.get(c, ()))]
    collectors = [c for c in columns_of(Role.KNOCKED_OUT_BY, header) if any(cells.get(c, ()))]
    if event is None and not exits and not collectors:
        return None
    victim = next((c for c in exits if are_names(cells[c])), None)
    if not (layout := find_layout(_plain(header, event, victim, cells), body)):
        return None
    placed = role_of(header.cell(layout.place)) in (Role.PLACE, Role.RANK)
    places = [parse_place(cell) for cell in cells.get(layout.place or 0, ())] if placed else []
    has_winners = any(place and place.number == 1 for place in places)
    if has_winners and (event is None or all(places)):
        return None
    turns = [*exits, *columns_of(Role.NUMBER, header)]
    columns = _Columns(
        layout if placed else replace(layout, place=None),
        event,
        next((c for c in cells if _mostly_times(cells[c])), None),
        next((c for c in turns if event is None and any(map(parse_place, cells.get(c, ())))), None),
    )
    return Reading(Fit.BY_BOTH, SHAPE, partial(_read, sheet, index, columns))


def kind_of(cell: str) -> Kind | None:
    return next((kind for kind, words in _KINDS.items() if words.fullmatch(cell)), None)


def winner_in(text: str) -> str:
    """The name in "Winner: Ada" or "Ada wins"."""
    found = _WINNER.fullmatch(text)
    name = (found[1] or found[2]).rstrip("!.") if found else ""
    return name if could_be_name(name) else ""


def _are_events(heading: str, cells: Sequence[str]) -> bool:
    unclaimed = role_of(heading) in (None, Role.GAME)
    return unclaimed and sum(kind_of(cell) is Kind.OUT for cell in cells) > (len(cells) > 3)


def _plain(header: Row, event: int | None, victim: int | None, cells: dict[int, list[str]]) -> Row:
    """The headings as a table of placings would have them."""
    headings = list(header.cells)
    has_collector = Role.KNOCKED_OUT_BY in roles_in(header)
    for column, heading in enumerate(headings[:TOP]):
        role = role_of(heading)
        if column == event or (role is Role.EXIT and column != victim):
            headings[column] = "Notes"
        elif column == victim:
            headings[column] = "Player"
        elif victim is not None and (role in NAMING or parse_place(heading)):
            # Beside "Eliminated", a column of players is of those who did it.
            headings[column] = "Notes" if has_collector else "Knocked out by"
        elif role in (None, Role.OTHER) and _are_timestamps(cells[column]):
            headings[column] = "Date"
    return replace(header, cells=tuple(headings))


def _are_timestamps(cells: Sequence[str]) -> bool:
    return 2 * sum(1 for cell in cells if ":" in cell and parse_date(cell)) > len(cells)


def _mostly_times(cells: Sequence[str]) -> bool:
    clocks = [found for cell in cells if (found := CLOCK.search(cell))]
    return 2 * sum(1 for each in clocks if ":" in each[0] or each[4]) >= len(cells) > 0


def _read(sheet: Sheet, index: int, columns: _Columns) -> Draft:
    header, layout = sheet.rows[index], columns.layout
    draft = Draft(errors=list(sheet.faults))
    for title in sheet.rows[:index]:
        draft.read_heading(title.text)
    log, ended, games = Log(draft), False, 1
    for row in sheet.rows[index + 1 :]:
        name, event = layout.name_in(row), row.cell(columns.event)
        if row.cells == header.cells or is_total(row.filled[0]):
            continue
        if len(row.filled) < 3 and not row.cell(layout.date) and (winner := winner_in(row.text)):
            log.add(Event(Kind.WON, row.where, winner))
        elif event and not kind_of(event):
            ended = ended or bool(_THE_END.fullmatch(event))
        elif table.is_note(row, name):
            table.read_note(draft, row, layout)
        elif _carries_on(draft, row, layout) or table.follow_game(draft, row, layout):
            if ended and kind_of(event) is Kind.JOINED and layout.game is None:
                ended, games = False, games + 1
                draft.start_game(None, f"game {games}")
            log.add(_event(row, name, columns))
    return log.finish()


def _carries_on(draft: Draft, row: Row, layout: Layout) -> bool:
    """A game belongs to the date on which it started, though its timestamps pass midnight."""
    clock = CLOCK.search(row.cell(layout.date))
    if not (clock and draft.entries):
        return False
    hour, half = int(clock[1]), (clock[4] or "").lower()
    midnight = not (hour or int(clock[2]))  # Which is how a program writes a date with no time.
    return half != "p" and (hour % 12 if half else hour) < _SMALL_HOURS and not midnight


def _event(row: Row, name: str, columns: _Columns) -> Event:
    by, turn = row.cell(columns.layout.collector), row.cell(columns.turn)
    place = parse_place(row.cell(columns.layout.place))
    won = any(kind_of(cell) is Kind.WON for cell in (by, turn, row.filled[0]))
    kind = kind_of(row.cell(columns.event)) or (Kind.WON if won else Kind.OUT)
    counted = parse_place(turn) if kind is Kind.OUT else None
    return Event(
        kind,
        row.where,
        name,
        by if kind is Kind.OUT and not means_nobody(by) else "",
        row.cell(columns.time),
        counted.number if counted else None,
        place if kind is not Kind.JOINED else None,
    )
