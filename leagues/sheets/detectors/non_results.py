"""The other tables that a league keeps, which are known by their headings and refused by name."""

import re

from leagues.sheets import refusals
from leagues.sheets.dates import WrittenDate, parse_date
from leagues.sheets.detectors.columns import NO_HEADER
from leagues.sheets.detectors.games_across import game_labels
from leagues.sheets.detectors.games_down import place_columns
from leagues.sheets.draft import Draft
from leagues.sheets.headers import MONEY, NAMING, TOP, Hint, find_header, role_of, roles_in
from leagues.sheets.labels import game_label, read_label
from leagues.sheets.meanings import LABELS, Meaning
from leagues.sheets.places import place_heading
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import could_be_name, has_letters
from pubpoker.shared.problems import Problem, Refused

_BLINDS = re.compile(r"(?:small|big)?\W*blinds?|[sb]b|small|big|antes?|levels?", re.IGNORECASE)
_COUNTS = {Meaning.WEEK, Meaning.GAME, Hint.NUMBER}
_ABOUT_A_PERSON = {Hint.ID, Hint.OTHER, Hint.NUMBER, Meaning.DIVISION}
_ABOUT_A_GAME = {Meaning.PLACE, Meaning.POINTS, Meaning.CHIPS, *LABELS}


def refuse_non_results(sheet: Sheet) -> None:
    if (index := find_header(sheet.rows)) is None:
        if any(sum(1 for c in row.filled if _BLINDS.fullmatch(c)) > 1 for row in sheet.rows[:TOP]):
            raise _not_a_result("a schedule of blinds, with no players")
        if _schedule_header(sheet):
            raise _not_a_result("a schedule of dates, with no players")
        return
    header = sheet.rows[index]
    others = [role for cell in header.filled if (role := role_of(cell)) not in NAMING]
    if any(map(game_labels, sheet.rows[: index + 1])) or _ABOUT_A_GAME.intersection(others):
        return
    money = sum(role in MONEY for role in others)
    is_one_game = Meaning.WINNINGS in others and Hint.SEASON_FIGURE not in others and money < 5
    if money and 2 * money >= len(others) and not (is_one_game or Meaning.KNOCKED_OUT_BY in others):
        raise _not_a_result("a summary of money, with no games")
    if Hint.ID in others and _ABOUT_A_PERSON.issuperset(others):
        raise _not_a_result("a roster of members")


def refuse_unfilled(draft: Draft) -> None:
    """Headings such as "Date, 1st, 2nd", with no result found under them, are not names."""
    top = draft.sheet.rows[:TOP]
    if sum(not r.filled[1:] and could_be_name(r.text) and not read_label(r.text) for r in top) > 1:
        return  # A list, perhaps with a line such as "Prizes, 1st, 2nd".
    row = next((row for row in top if row.filled[1:]), NO_HEADER)
    places = [column for column in place_columns(row) if has_letters(row.cell(column))]
    columns = places or (list(game_labels(row)) if Meaning.PLAYER in roles_in(row) else [])
    cells = filter(None, [row.filled[0], *row.cells[min(columns) :]]) if columns else ()
    if columns[1:] and all(role_of(c) or place_heading(c) or game_label(c) for c in cells):
        raise refusals.no_chips() if draft.by_night else refusals.no_result()


def scheduled_dates(sheet: Sheet) -> dict[int, WrittenDate]:
    """A schedule's dates, by the number of their week or event."""
    if find_header(sheet.rows) is not None or not (header := _schedule_header(sheet)):
        return {}
    roles = list(map(role_of, header.cells))
    number = next((column for column, role in enumerate(roles) if role in _COUNTS), None)
    return {
        label.week: played_on
        for row in sheet.rows
        if (label := game_label(row.cell(number))) and label.week
        if (played_on := parse_date(row.cell(roles.index(Meaning.DATE))))
    }


def _schedule_header(sheet: Sheet) -> Row | None:
    header = next((row for row in sheet.rows[:TOP] if Meaning.DATE in roles_in(row)), None)
    roles = [role_of(cell) for cell in header.filled] if header else []
    about = [role for role in roles if role in (Meaning.DATE, Hint.OTHER, *_COUNTS, *MONEY)]
    return (
        header if len(about) > 1 and 4 * len(about) >= 3 * len(roles) and len(roles) < 8 else None
    )


def _not_a_result(kind: str) -> Refused:
    detail = f"This looks like {kind}, so it holds no result. Send the games themselves."
    return Refused(Problem("no_result", detail))
