"""A row for each placing, each stack of chips, or each player going out."""

import re
from collections.abc import Sequence
from itertools import pairwise

from leagues.sheets import refusals
from leagues.sheets.amounts import is_absence, is_amount, read_amount
from leagues.sheets.chat import plain_line
from leagues.sheets.chips import means_dead_chips, parse_chips
from leagues.sheets.dates import parse_date
from leagues.sheets.detectors.columns import NO_HEADER, Survey, are_names, mostly
from leagues.sheets.draft import Draft
from leagues.sheets.headers import NAMING, TOP, Hint, columns_of, find_header, role_of, roles_in
from leagues.sheets.knockouts import split_collector
from leagues.sheets.layout import Layout
from leagues.sheets.logs import CLOCK, Kind, kind_of
from leagues.sheets.meanings import LABELS, NAMES, Cells, Meaning
from leagues.sheets.places import parse_place, places_in, split_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.tables.records import FINISH
from leagues.sheets.words import announces_standings, has_letters, is_total, quoted
from pubpoker.shared.phrases import listed
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature

_AT_THE_END = re.compile(r"final|end|left|remain|clos|finish", re.IGNORECASE)
_NOT_PLACES = (Meaning.WEEK, Meaning.GAME, Meaning.SEASON, Hint.ID)
_OF_A_LOG = {*LABELS, Meaning.SEASON, Meaning.DIVISION, Meaning.PLACE, Meaning.KNOCKED_OUT_BY}


def headed_table(draft: Draft) -> Layout | None:
    sheet = draft.sheet
    if (index := find_header(sheet.rows)) is None:
        return None
    header, roles = sheet.rows[index], roles_in(sheet.rows[index])
    survey = Survey(sheet, index + 1, header)
    if draft.by_night:
        # Where games end on chips, a table with none can still be history that kept its points.
        is_history = roles.intersection(LABELS) or draft.options.cells is Cells.POINTS
        if Meaning.CHIPS in roles or not (is_history and roles & {Meaning.POINTS, Meaning.TOTAL}):
            return _stacks(survey, draft)
    elif layout := _log(Survey(sheet, index + 1, header), draft):
        return layout
    if not survey.find_columns():
        raise refusals.no_result()
    return _placings(survey, draft)


def unheaded_table(draft: Draft) -> Layout | None:
    sheet = draft.sheet
    tabular = [index for index, row in enumerate(sheet.rows) if len(row.filled) > 1]
    collectors = (split_collector(line.text, ())[1] for line in sheet.lines[:TOP])
    if Feature.KNOCKOUTS in draft.options.features and any(collectors):
        return None  # A list, with a comma or a tab before "out to Ada".
    if len(tabular) < 2 or not (survey := Survey(sheet, 0)).find_columns():
        return None
    if (place := survey.columns.get(Meaning.PLACE)) is not None:
        survey.start = next((i for i in tabular if parse_place(sheet.rows[i].cell(place))), 0)
        above = sheet.rows[survey.start - 1] if survey.start - 1 in tabular else NO_HEADER
        if role_of(above.cell(place)) in _NOT_PLACES and has_letters(above.cells[-1]):
            survey.doubts.append(f"the column under {quoted(above.cell(place))} gave the places.")
    elif 2 * len(tabular) > len(sheet.rows) and (survey.has_games or not _is_a_list(sheet)):
        survey.start = tabular[0]
    else:
        return None
    return _placings(survey, draft)


def _is_a_list(sheet: Sheet) -> bool:
    """True if the commas are only punctuation, as in "1st Ada, 500" or "Lovelace, Ada"."""
    texts = [plain_line(line.text) for line in sheet.lines[:100]]
    numbered = sum(1 for text in texts if (found := split_place(text)) and not found.bare)
    ranked = sum(1 for row in sheet.rows[:100] if split_place(row.filled[0]))
    stamped = any(text != line.text for text, line in zip(texts, sheet.lines, strict=False))
    worded = all(map(has_letters, sheet.rows[-1].filled)) and ", " in texts[-1]
    return stamped or worded or max(numbered, ranked) > 1


def _placings(survey: Survey, draft: Draft) -> Layout:
    """Decide what gives the order: places, points, chips, money or the rows themselves."""
    columns, body = survey.columns, survey.body
    for meaning in (Meaning.POINTS, Meaning.TOTAL):
        columns.pop(meaning, None)
    candidates = _number_columns(survey)
    points, place = next(iter(candidates), None), columns.get(Meaning.PLACE)
    if _is_standings(survey, "" if points is None else draft.sheet.names[1].replace("_", " ")):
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
            survey.doubts = [each for each in survey.doubts if "taken as the place" not in each]
        elif place is None and len(candidates) > 1 and not survey.header.cells:
            survey.doubts.append("the last column of numbers was taken as the points.")
    elif place is None:
        _without_places(survey, draft.options)
    return survey.layout(draft)


def _number_columns(survey: Survey) -> list[int]:
    """Those that could be the points, likeliest first."""
    header, body, taken = survey.header, survey.body, survey.columns.values()
    if header.cells:
        columns = [*columns_of(Meaning.TOTAL, header), *columns_of(Meaning.POINTS, header)]
        # Beside dates, a total is as likely to be a running one.
        columns = columns[::-1] if survey.has_games else columns
    else:
        columns = [c for c in reversed(range(len(body[-1].cells))) if c not in taken]
    is_number = (lambda cell: read_amount(cell) is not None) if header.cells else is_amount
    cells = {c: [x for row in body if not is_absence(x := row.cell(c))] for c in columns[:TOP]}
    return [c for c, each in cells.items() if mostly(is_number, each) and len(set(each)) > 1]


def _points_follow_places(body: Sequence[Row], place: int, points: int) -> bool:
    pairs = ((parse_place(r.cell(place)), read_amount(r.cell(points))) for r in body[:TOP])
    rows = [(each.number, amount) for each, amount in pairs if each and amount is not None]
    return all((a[0] - b[0]) * (a[1] - b[1]) <= 0 for a, b in pairwise(rows) if b[0] > 1)


def _without_places(survey: Survey, options: ReadOptions) -> None:
    header, body, taken = survey.header, survey.body, survey.columns.values()
    for meaning in (Meaning.CHIPS, Meaning.WINNINGS):
        column = survey.columns.pop(meaning, None)
        if column is not None and len({row.cell(column) for row in body} - {""}) > 1:
            heading = header.cell(column)
            survey.columns[meaning if meaning is Meaning.CHIPS else Meaning.SCORE] = column
            if meaning is Meaning.WINNINGS or not (_AT_THE_END.search(heading) or options.cells):
                survey.doubts.append(f"no column gives places, so the most {quoted(heading)} won.")
            return
    if not options.first_out_first:
        unread = ((c, h) for c, h in enumerate(header.cells) if h and c not in taken)
        others = [quoted(heading) for c, heading in unread if any(row.cell(c) for row in body)]
        unused = f", and not {listed(others[:6], 'or')}" if others else ""
        survey.doubts.append(f"no column gives places, so the order of the rows decided{unused}.")


def _is_standings(survey: Survey, file_name: str = "") -> bool:
    sheet, roles = survey.sheet, roles_in(survey.header)
    titles = [sheet.name, file_name, *(row.text for row in sheet.rows[: survey.start])]
    finishes = FINISH.search(survey.header.cell(survey.columns.get(Meaning.PLACE)))
    by_total = Meaning.TOTAL in roles and Meaning.POINTS not in roles and not finishes
    said = Hint.SEASON_FIGURE in roles or any(map(announces_standings, titles))
    return not survey.has_games and (by_total or said)


def _stacks(survey: Survey, draft: Draft) -> Layout | None:
    header, columns = survey.header, survey.columns
    has_stack = any(parse_chips(cell) is not None for cell in header.filled[1:])
    if has_stack and Meaning.CHIPS not in roles_in(header):
        return None  # "Nick, out" only looks like two headings.
    names = [header.cell(column).casefold() for column in columns_of(Meaning.PLAYER, header)]
    if len(set(names)) < len(names):
        raise refusals.unsupported("several tables side by side")
    chips = _chips_column(header, survey.body)
    if not survey.find_columns():
        raise refusals.no_chips()
    if _is_standings(survey):
        raise refusals.unsupported()
    if Meaning.GAME in columns:  # Beside a Game column, a Week or a Round counts the nights.
        columns.pop(Meaning.WEEK, None)
        games = (c for c in columns_of(Meaning.GAME, header) if "game" in header.cell(c).casefold())
        columns[Meaning.GAME] = next(games, columns[Meaning.GAME])
    for unused in (Meaning.PLACE, Meaning.POINTS, Meaning.TOTAL, Meaning.FIELD_SIZE):
        columns.pop(unused, None)
    columns[Meaning.CHIPS] = chips
    survey.doubts = [each for each in survey.doubts if "the place" not in each]
    repeated = {c: each for each in (Meaning.HAND, Meaning.DRAW) for c in columns_of(each, header)}
    return survey.layout(draft, repeated)


def _chips_column(header: Row, body: Sequence[Row]) -> int:
    rows = (row for row in body if row.cells != header.cells)
    players = [r for r in rows if not any(means_dead_chips(c) or is_total(c) for c in r.cells)]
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


def _log(survey: Survey, draft: Draft) -> Layout | None:
    header, columns, roles = survey.header, survey.columns, survey.roles
    cells = {column: each for column, each in survey.cells.items() if column in roles and any(each)}
    event = next(
        (c for c in cells if roles[c] in (None, Meaning.GAME) and _are_events(cells[c])), None
    )
    exits = [column for column in cells if roles[column] is Hint.EXIT]
    has_collector = Meaning.KNOCKED_OUT_BY in map(roles.get, cells)
    if event is None and not exits and not has_collector:
        return None
    victim = next((column for column in exits if are_names(cells[column])), None)
    for column, role in roles.items():
        are_stamps = mostly(lambda cell: ":" in cell and parse_date(cell), cells.get(column, ()))
        if column in (event, victim):
            roles[column] = Hint.OTHER if column == event else Meaning.PLAYER
        elif victim is not None and (role in NAMING or parse_place(header.cell(column))):
            # Beside "Eliminated", a column of players is of those who did it.
            roles[column] = Hint.OTHER if has_collector else Meaning.KNOCKED_OUT_BY
        elif role in (None, Hint.OTHER) and are_stamps:
            roles[column] = Meaning.DATE
    if not survey.find_columns():
        return None
    if roles.get(columns.get(Meaning.PLACE, -1)) is not Meaning.PLACE:
        columns.pop(Meaning.PLACE, None)
    written = cells.get(columns.get(Meaning.PLACE, -1), [])
    if 1 in (places := places_in(written)) and (event is None or len(places) == len(written)):
        return None  # Its places give the whole result.
    turns = [c for c in (*exits, *columns_of(Hint.NUMBER, header)) if event is None]
    times = (c for c in cells if _are_times(cells[c]) and c != columns.get(Meaning.DATE))
    names = (Meaning.PLAYER, Meaning.FIRST_NAME, Meaning.NICKNAME)
    own = {
        Meaning.KNOCKED_OUT: next((columns[each] for each in names if each in columns), None),
        Meaning.EVENT: event,
        Meaning.TIME: next(times, None),
        Meaning.EXIT_ORDER: next((c for c in turns if mostly(_is_turn, cells.get(c, ()))), None),
    }
    survey.columns = {each: c for each, c in columns.items() if each in _OF_A_LOG or each in NAMES}
    survey.doubts = []
    return survey.layout(draft, {c: meaning for meaning, c in own.items() if c is not None})


def _are_events(cells: Sequence[str]) -> bool:
    return sum(kind_of(cell) is Kind.OUT for cell in cells) > (len(cells) > 3)


def _is_turn(cell: str) -> bool:
    return bool(parse_place(cell)) or kind_of(cell) is Kind.WON


def _are_times(cells: Sequence[str]) -> bool:
    clocks = [found for cell in cells if (found := CLOCK.search(cell))]
    return 2 * sum(1 for each in clocks if ":" in each[0] or each[4]) >= len(cells) > 0
