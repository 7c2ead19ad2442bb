"""The other tables that a league keeps, which are known by their headings and refused by name."""

import re

from leagues.sheets.dates import WrittenDate, parse_date
from leagues.sheets.detectors.games_across import game_labels
from leagues.sheets.headers import (
    MONEY,
    NAMING,
    TOP,
    Hint,
    columns_of,
    find_header,
    role_of,
    roles_in,
)
from leagues.sheets.labels import game_label
from leagues.sheets.meanings import LABELS, Meaning
from leagues.sheets.sheet import Row, Sheet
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


def scheduled_dates(sheet: Sheet) -> dict[int, WrittenDate]:
    """A schedule's dates, by the number of their week or event."""
    if find_header(sheet.rows) is not None or not (header := _schedule_header(sheet)):
        return {}
    numbers = [column for column, cell in enumerate(header.cells) if role_of(cell) in _COUNTS]
    column = columns_of(Meaning.DATE, header)[0]
    return {
        label.week: played_on
        for row in sheet.rows
        if numbers and (label := game_label(row.cell(numbers[0]))) and label.week
        if (played_on := parse_date(row.cell(column)))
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
