"""A row for each placing, each stack of chips, or each player going out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from leagues.sheets import refusals
from leagues.sheets.amounts import Notation, is_absence, is_amount
from leagues.sheets.chat import plain_line
from leagues.sheets.chips import means_dead_chips, parse_chips
from leagues.sheets.dates import parse_date
from leagues.sheets.detectors.columns import (
    SAMPLE_ROWS,
    Found,
    are_names,
    find_columns,
    mostly,
    records_down,
)
from leagues.sheets.draft import Draft
from leagues.sheets.headers import NAMING, TOP, Hint, columns_of, find_header, role_of, roles_in
from leagues.sheets.knockouts import split_collector
from leagues.sheets.layout import Layout
from leagues.sheets.logs import CLOCK, Kind, kind_of
from leagues.sheets.meanings import LABELS, NAMES, Cells, Meaning
from leagues.sheets.places import parse_place, split_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.tables.records import FINISH
from leagues.sheets.words import announces_standings, has_letters, is_total, quoted
from pubpoker.shared.phrases import listed
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature

_AT_THE_END = re.compile(r"final|end|left|remain|clos|finish", re.IGNORECASE)
_NO_HEADER = Row("", 0, ())
_NOT_PLACES = (Meaning.WEEK, Meaning.GAME, Meaning.SEASON, Hint.ID)
_OF_A_LOG = {*LABELS, Meaning.SEASON, Meaning.DIVISION, Meaning.PLACE, Meaning.KNOCKED_OUT_BY}


def placings_table(draft: Draft) -> Layout | None:
    rows = draft.sheet.rows
    if (index := find_header(rows)) is None:
        return None
    if not (found := find_columns(rows[index], rows[index + 1 :])):
        raise refusals.no_result()
    return _with_order(draft, index + 1, rows[index], found)


def unheaded_table(draft: Draft) -> Layout | None:
    sheet = draft.sheet
    tabular = [index for index, row in enumerate(sheet.rows) if len(row.filled) > 1]
    collectors = (split_collector(line.text, ())[1] for line in sheet.lines[:TOP])
    if Feature.KNOCKOUTS in draft.options.features and any(collectors):
        return None  # A list, with a comma or a tab before "out to Ada".
    if len(tabular) < 2 or not (found := find_columns(_NO_HEADER, sheet.rows)):
        return None
    if (place := found.columns.get(Meaning.PLACE)) is not None:
        start = next((i for i in tabular if parse_place(sheet.rows[i].cell(place))), 0)
        above = sheet.rows[start - 1] if start - 1 in tabular else _NO_HEADER
        if role_of(above.cell(place)) in _NOT_PLACES and has_letters(above.cells[-1]):
            found.doubts.append(f"the column under {quoted(above.cell(place))} gave the places.")
    elif 2 * len(tabular) > len(sheet.rows) and (found.has_games or not _is_a_list(sheet)):
        start = tabular[0]
    else:
        return None
    return _with_order(draft, start, _NO_HEADER, found)


def _is_a_list(sheet: Sheet) -> bool:
    """True if the commas are only punctuation, as in "1st Ada, 500" or "Lovelace, Ada"."""
    texts = [plain_line(line.text) for line in sheet.lines[:100]]
    numbered = sum(1 for text in texts if (found := split_place(text)) and not found.bare)
    ranked = sum(1 for row in sheet.rows[:100] if split_place(row.filled[0]))
    stamped = any(text != line.text for text, line in zip(texts, sheet.lines, strict=False))
    worded = all(map(has_letters, sheet.rows[-1].filled)) and ", " in texts[-1]
    return stamped or worded or max(numbered, ranked) > 1


def _with_order(draft: Draft, start: int, header: Row, found: Found) -> Layout:
    """Decide what gives the order: places, points, chips, money or the rows themselves."""
    sheet, columns, body = draft.sheet, found.columns, draft.sheet.rows[start:]
    for meaning in (Meaning.POINTS, Meaning.TOTAL):
        columns.pop(meaning, None)
    candidates = _number_columns(header, body, found)
    points, place = next(iter(candidates), None), columns.get(Meaning.PLACE)
    names = [sheet.name, "" if points is None else sheet.names[1].replace("_", " ")]
    if _is_standings([*names, *(row.text for row in sheet.rows[:start])], header, found):
        if points is None:
            raise refusals.unsupported()
        columns[Meaning.TOTAL] = points
    elif points is not None:
        columns[Meaning.POINTS] = points
        # Where points are to be kept, those who scored with no place must not be left out.
        unplaced = any(is_amount(row.cell(points)) and not row.cell(place) for row in body)
        are_kept = draft.by_night or draft.options.cells is Cells.POINTS
        if place is not None and unplaced and are_kept:
            del columns[Meaning.PLACE]
        elif place is not None and _points_follow_places(body, place, points):
            found.doubts = [each for each in found.doubts if "taken as the place" not in each]
        elif place is None and len(candidates) > 1 and not header.cells:
            found.doubts.append("the last column of numbers was taken as the points.")
    elif place is None:
        _without_places(header, body, found, draft.options)
    draft.doubts += [f"{header.where or body[0].where}: {each}" for each in found.doubts]
    headings = [(header, Meaning.HEADING)] if header.cells else []
    return records_down(sheet, start, headings, found.meanings)


def _number_columns(header: Row, body: Sequence[Row], found: Found) -> list[int]:
    """Those that could be the points, likeliest first."""
    if header.cells:
        columns = [*columns_of(Meaning.TOTAL, header), *columns_of(Meaning.POINTS, header)]
        # Beside dates, a total is as likely to be a running one.
        columns = columns[::-1] if found.has_games else columns
    else:
        columns = [c for c in reversed(range(len(body[-1].cells))) if c not in found.meanings]
    is_number = (lambda cell: Notation().read(cell) is not None) if header.cells else is_amount
    cells = {c: [x for row in body if not is_absence(x := row.cell(c))] for c in columns[:TOP]}
    return [c for c, each in cells.items() if mostly(is_number, each) and len(set(each)) > 1]


def _points_follow_places(body: Sequence[Row], place: int, points: int) -> bool:
    pairs = ((parse_place(r.cell(place)), Notation().read(r.cell(points))) for r in body[:TOP])
    rows = [(each.number, amount) for each, amount in pairs if each and amount is not None]
    return all((a[0] - b[0]) * (a[1] - b[1]) <= 0 for a, b in pairwise(rows) if b[0] > 1)


def _without_places(header: Row, body: Sequence[Row], found: Found, options: ReadOptions) -> None:
    for meaning in (Meaning.CHIPS, Meaning.WINNINGS):
        column = found.columns.pop(meaning, None)
        if column is not None and len({row.cell(column) for row in body} - {""}) > 1:
            heading = header.cell(column)
            found.columns[meaning if meaning is Meaning.CHIPS else Meaning.SCORE] = column
            if meaning is Meaning.WINNINGS or not (_AT_THE_END.search(heading) or options.cells):
                found.doubts.append(f"no column gives places, so the most {quoted(heading)} won.")
            return
    if not options.first_out_first:
        unread = ((c, h) for c, h in enumerate(header.cells) if h and c not in found.meanings)
        others = [quoted(heading) for c, heading in unread if any(row.cell(c) for row in body)]
        unused = f", and not {listed(others[:6], 'or')}" if others else ""
        found.doubts.append(f"no column gives places, so the order of the rows decided{unused}.")


def _is_standings(titles: Sequence[str], header: Row, found: Found) -> bool:
    roles = roles_in(header)
    finishes = FINISH.search(header.cell(found.columns.get(Meaning.PLACE)))
    by_total = Meaning.TOTAL in roles and Meaning.POINTS not in roles and not finishes
    said = Hint.SEASON_FIGURE in roles or any(map(announces_standings, titles))
    return not found.has_games and (by_total or said)


def stacks_table(draft: Draft) -> Layout | None:
    sheet = draft.sheet
    if (index := find_header(sheet.rows)) is None:
        return None
    header, body = sheet.rows[index], sheet.rows[index + 1 :]
    if Meaning.CHIPS not in (roles := roles_in(header)):
        is_history = roles.intersection(LABELS) or draft.options.cells is Cells.POINTS
        if is_history and roles & {Meaning.POINTS, Meaning.TOTAL}:  # It kept only its points.
            return placings_table(draft)
        if any(parse_chips(cell) is not None for cell in header.filled[1:]):
            return None  # "Nick, out" only looks like two headings.
    names = [header.cell(column).casefold() for column in columns_of(Meaning.PLAYER, header)]
    if len(set(names)) < len(names):
        raise refusals.unsupported("several tables side by side")
    chips = _chips_column(header, body)
    if not (found := find_columns(header, body)):
        raise refusals.no_chips()
    if _is_standings([sheet.name, *(row.text for row in sheet.rows[:index])], header, found):
        raise refusals.unsupported()
    columns = found.columns
    if Meaning.GAME in columns:  # Beside a Game column, a Week or a Round counts the nights.
        columns.pop(Meaning.WEEK, None)
        games = (c for c in columns_of(Meaning.GAME, header) if "game" in header.cell(c).casefold())
        columns[Meaning.GAME] = next(games, columns[Meaning.GAME])
    for unused in (Meaning.PLACE, Meaning.POINTS, Meaning.TOTAL, Meaning.FIELD_SIZE):
        columns.pop(unused, None)
    columns[Meaning.CHIPS] = chips
    fields = found.meanings | dict.fromkeys(columns_of(Meaning.HAND, header), Meaning.HAND)
    fields |= dict.fromkeys(columns_of(Meaning.DRAW, header), Meaning.DRAW)
    draft.doubts += [f"{header.where}: {each}" for each in found.doubts if "the place" not in each]
    return records_down(sheet, index + 1, [(header, Meaning.HEADING)], fields)


def _chips_column(header: Row, body: Sequence[Row]) -> int:
    players = [
        row
        for row in body
        if row.cells != header.cells
        and not any(means_dead_chips(cell) or is_total(cell) for cell in row.cells)
    ]
    cells = {c: {row.cell(c) for row in players} for c in columns_of(Meaning.CHIPS, header)}
    filled = [column for column in cells if any(cells[column])]
    if not filled:
        raise refusals.no_chips()
    differing = [column for column in filled if len(cells[column]) > 1 or len(players) == 1]
    if not differing:
        detail = (
            f"{header.where}: {quoted(header.cell(filled[0]))} is the same for everyone, so it "
            "looks like the starting stack. Add a column headed Final chips, with what each "
            "survivor had at the end."
        )
        raise Refused(Problem("starting_stacks", detail))
    final = [column for column in differing if _AT_THE_END.search(header.cell(column))]
    if len(likely := final or differing) > 1:
        either = listed([quoted(header.cell(column)) for column in likely[:5]], "or")
        detail = f"the survivors' chips could be {either}. Head just one Final chips."
        raise Refused(Problem("which_chips", f"{header.where}: {detail}"))
    return likely[0]


def log_table(draft: Draft) -> Layout | None:
    sheet = draft.sheet
    if (index := find_header(sheet.rows)) is None:
        return None
    header, body = sheet.rows[index], sheet.rows[index + 1 :]
    sample = body[:SAMPLE_ROWS]
    cells = {c: [row.cell(c) for row in sample] for c in range(min(len(header.cells), TOP))}
    event = next((c for c in cells if _are_events(header.cell(c), cells[c])), None)
    exits = [c for c in columns_of(Hint.EXIT, header) if c != event and any(cells.get(c, ()))]
    collectors = [c for c in columns_of(Meaning.KNOCKED_OUT_BY, header) if any(cells.get(c, ()))]
    if event is None and not exits and not collectors:
        return None
    victim = next((c for c in exits if are_names(cells[c])), None)
    if not (found := find_columns(_as_placings(header, event, victim, cells), body)):
        return None
    columns = found.columns
    if role_of(header.cell(columns.get(Meaning.PLACE))) is not Meaning.PLACE:
        columns.pop(Meaning.PLACE, None)
    places = [parse_place(cell) for cell in cells.get(columns.get(Meaning.PLACE, -1), ())]
    if any(place and place.number == 1 for place in places) and (event is None or all(places)):
        return None
    turns = [] if event is not None else [*exits, *columns_of(Hint.NUMBER, header)]
    times = [c for c in cells if _are_times(cells[c]) and c != columns.get(Meaning.DATE)]
    own = {
        Meaning.KNOCKED_OUT: columns.get(
            Meaning.PLAYER, columns.get(Meaning.FIRST_NAME, columns.get(Meaning.NICKNAME))
        ),
        Meaning.EVENT: event,
        Meaning.TIME: next(iter(times), None),
        Meaning.EXIT_ORDER: next((c for c in turns if mostly(_is_turn, cells.get(c, ()))), None),
    }
    fields = {
        c: meaning for c, meaning in found.meanings.items() if meaning in (*NAMES, *_OF_A_LOG)
    }
    fields |= {column: meaning for meaning, column in own.items() if column is not None}
    return records_down(sheet, index + 1, [(header, Meaning.HEADING)], fields)


def _are_events(heading: str, cells: Sequence[str]) -> bool:
    unclaimed = role_of(heading) in (None, Meaning.GAME)
    return unclaimed and sum(kind_of(cell) is Kind.OUT for cell in cells) > (len(cells) > 3)


def _as_placings(
    header: Row, event: int | None, victim: int | None, cells: dict[int, list[str]]
) -> Row:
    """A log's headings as a table of placings would have them."""
    headings = list(header.cells)
    has_collector = Meaning.KNOCKED_OUT_BY in roles_in(header)
    for column, heading in enumerate(headings[:TOP]):
        role = role_of(heading)
        if column == event or (role is Hint.EXIT and column != victim):
            headings[column] = "Notes"
        elif column == victim:
            headings[column] = "Player"
        elif victim is not None and (role in NAMING or parse_place(heading)):
            # Beside "Eliminated", a column of players is of those who did it.
            headings[column] = "Notes" if has_collector else "Knocked out by"
        elif role in (None, Hint.OTHER) and mostly(_is_timestamp, cells[column]):
            headings[column] = "Date"
    return replace(header, cells=tuple(headings))


def _is_turn(cell: str) -> bool:
    return bool(parse_place(cell)) or kind_of(cell) is Kind.WON


def _is_timestamp(cell: str) -> bool:
    return ":" in cell and bool(parse_date(cell))


def _are_times(cells: Sequence[str]) -> bool:
    clocks = [found for cell in cells if (found := CLOCK.search(cell))]
    return 2 * sum(1 for each in clocks if ":" in each[0] or each[4]) >= len(cells) > 0
