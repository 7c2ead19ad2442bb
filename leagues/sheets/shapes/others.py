"""Layouts that have no reader, recognised so that they are refused and never misread."""

import re
from collections.abc import Sequence
from itertools import pairwise

from leagues.sheets.columns import Layout
from leagues.sheets.dates import parse_date
from leagues.sheets.headers import Role, columns_of, role_of, roles_in
from leagues.sheets.places import parse_place
from leagues.sheets.refusals import OtherShape
from leagues.sheets.sheet import Row
from leagues.sheets.words import announces_standings, has_letters

STANDINGS = "a table of standings"
LOG = "a log of eliminations"
POINTS_ONLY = "a list of points or chips with no places"

_NUMBERED_GAME = re.compile(r"(?:week|wk|w|game|g|round|rd|r|event|match)\W{0,2}\d{1,3}\b.*", re.I)
_AMOUNT = re.compile(r"\d[\d,]*(?:\.\d+)?")


def refuse_across(header: Row) -> None:
    """Refuse a header that runs games, places or whole tables across the page."""
    if shape := _across(header):
        raise OtherShape(shape)


def refuse_unheaded(rows: Sequence[Row]) -> None:
    """The same for a sheet with no heading that we know. A header is unlike the row below."""
    for row, below in pairwise(rows[:10]):
        if len(below.filled) > 1 and (shape := _across(row)) and not _across(below):
            raise OtherShape(shape)


def refuse_standings(titles: Sequence[str], header: Row | None, layout: Layout) -> None:
    roles = roles_in(header) if header else set()
    if layout.date is None and layout.game is None:
        ranked_by_total = Role.TOTAL in roles and not roles & {Role.PLACE, Role.POINTS}
        if Role.SEASON_FIGURE in roles or ranked_by_total or any(map(announces_standings, titles)):
            raise OtherShape(STANDINGS)


def refuse_table(
    titles: Sequence[str], header: Row | None, body: Sequence[Row], layout: Layout
) -> None:
    """Refuse a table that has a row for each player, but is not the order of a game."""
    refuse_standings(titles, header, layout)
    roles = roles_in(header) if header else set()
    if header and _counts_exits(header, body[0], layout):
        raise OtherShape(LOG)
    if layout.place is not None:
        return
    if roles & {Role.KNOCKED_OUT_BY, Role.EXIT}:
        raise OtherShape(LOG)
    if header is None:
        figures = max(sum(1 for cell in row.cells if _AMOUNT.fullmatch(cell)) for row in body)
        if figures > 1:
            raise OtherShape("a grid of players and games")
        scores = [c for c in range(len(body[-1].cells)) if _AMOUNT.fullmatch(body[-1].cell(c))]
    else:
        scoring = (Role.POINTS, Role.TOTAL, Role.CHIPS)
        scores = [c for c, heading in enumerate(header.cells) if role_of(heading) in scoring]
    if not all(_in_order(body, column, layout) for column in scores[:5]):
        raise OtherShape(POINTS_ONLY)


def _across(header: Row) -> str | None:
    cells = header.filled[:60]
    games = [c for c in cells if _NUMBERED_GAME.fullmatch(c) or (parse_date(c) and not c.isdigit())]
    if len(games) > 1:
        return "a grid, with a column for each game"
    places = [place.number for cell in cells if (place := parse_place(cell))]
    if places[:3] == [1, 2, 3] or (places[:2] == [1, 2] and "2" not in cells):
        return "a sheet with a column for each place or week"
    if len(cells) > 2 and role_of(cells[0]) is Role.DATE and not any(map(role_of, cells[1:3])):
        return None if any(map(role_of, cells[3:])) else "a grid, with a column for each player"
    names = [cell.casefold() for cell in cells if role_of(cell) is Role.NAME]
    return "several tables side by side" if len(set(names)) < len(names) else None


def _counts_exits(header: Row, first: Row, layout: Layout) -> bool:
    """True if number 1 was knocked out by someone, and so was first out and not the winner."""
    if role_of(header.cell(layout.place)) in (Role.PLACE, Role.RANK):
        return False
    by = columns_of(Role.KNOCKED_OUT_BY, header)
    return first.cell(layout.place) == "1" and any(has_letters(first.cell(c)) for c in by)


def _in_order(body: Sequence[Row], column: int, layout: Layout) -> bool:
    """True if the scores fall down each game, and so agree that the rows are winner first."""
    last, game = None, None
    for row in body:
        if any(key := (row.cell(layout.date), row.cell(layout.game))) and key != game:
            last, game = None, key
        if amount := _AMOUNT.match(row.cell(column)):
            score = float(amount[0].replace(",", ""))
            if last is not None and score > last:
                return False
            last = score
    return True
