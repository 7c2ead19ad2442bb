"""A table's column of points or chips, and whether the table is of standings and not of games."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from leagues.sheets.amounts import Notation, is_absence, is_amount
from leagues.sheets.columns import Layout
from leagues.sheets.draft import Draft
from leagues.sheets.headers import Role, columns_of, roles_in
from leagues.sheets.labels import Label, label_in_name, stem
from leagues.sheets.meanings import Cells
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.refusals import STANDINGS, OtherShape
from leagues.sheets.shapes import scores as meaning
from leagues.sheets.shapes.fit import TOP
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import announces_standings, quoted

# A season's table has positions and ranks. Only a game has places and finishes.
_FINISH = re.compile("plac|finish|result", re.IGNORECASE)


def points_column(header: Row | None, body: Sequence[Row], layout: Layout) -> int | None:
    if header:
        columns = [*columns_of(Role.TOTAL, header), *columns_of(Role.POINTS, header)]
        # Beside dates, a total is as likely to be a running one.
        columns = columns[::-1] if layout.has_games else columns
    else:
        taken = (layout.place, layout.date, layout.game)
        columns = [c for c in reversed(range(len(body[-1].cells))) if c not in taken]
    for column in columns[:TOP]:
        cells = [cell for row in body if not is_absence(cell := row.cell(column))]
        if 2 * sum(map(is_amount, cells)) > len(cells) and len(set(cells)) > 1:
            return column
    return None


def without_patchy_places(layout: Layout, body: Sequence[Row], points: int | None) -> Layout:
    """Where points are to be kept, those who scored with no place must not be left out."""
    patchy = any(is_amount(row.cell(points)) and not row.cell(layout.place) for row in body)
    return replace(layout, place=None) if patchy else layout


def is_standings(titles: Sequence[str], header: Row | None, layout: Layout) -> bool:
    roles = roles_in(header) if header else set()
    by_total = (
        Role.TOTAL in roles and Role.POINTS not in roles and not _has_finishes(header, layout)
    )
    said = Role.SEASON_FIGURE in roles or any(map(announces_standings, titles))
    return not layout.has_games and (by_total or said)


def settle(
    draft: Draft,
    sheet: Sheet,
    header: Row | None,
    body: Sequence[Row],
    layout: Layout,
    options: ReadOptions,
) -> Draft:
    column = points_column(header, body, layout)
    scores = _scores(draft, body, column, strict=layout.place is None)
    names = [sheet.name, stem(sheet.file).replace("_", " ") * bool(scores)]
    if is_standings([*names, *draft.titles], header, layout):
        raise meaning.Standings(draft, scores) if scores else OtherShape(STANDINGS)
    if scores:
        a_game = (
            _has_finishes(header, layout)
            or layout.collector is not None
            or any(label_in_name(name) != Label() or "result" in name.lower() for name in names)
            or not (layout.place is None or body[0].cell(layout.place).rstrip(".").isdigit())
        )
        return meaning.settle_points(draft, scores, options.cells, a_game=a_game)
    if layout.place is None:
        _order_without_places(draft, header, body, options)
    return draft


def _has_finishes(header: Row | None, layout: Layout) -> bool:
    return bool(header and _FINISH.search(header.cell(layout.place)))


def _scores(
    draft: Draft, body: Sequence[Row], column: int | None, *, strict: bool
) -> dict[str, Decimal]:
    if column is None:
        return {}
    read = {entry.where for entry in draft.entries}
    cells = {row.where: row.cell(column) for row in body if row.where in read}
    notation = Notation.of(cells.values())
    scores = {}
    for where, cell in cells.items():
        if (amount := notation.read(cell)) is not None:
            scores[where] = amount
        elif strict and not is_absence(cell):
            draft.error(where, "bad_points", f"{quoted(cell)} is not a number. Write it as 120.")
    return scores


def _order_without_places(
    draft: Draft, header: Row | None, body: Sequence[Row], options: ReadOptions
) -> None:
    column = next(iter(columns_of(Role.CHIPS, header)), None) if header else None
    chips = _scores(draft, body, column, strict=False)
    where = (header or body[0]).where
    if len(set(chips.values())) > 1 and options.cells is Cells.POINTS:
        meaning.keep_points(draft, chips)
    elif not meaning.falls(draft, chips):
        meaning.place_by_score(draft, chips)
        draft.warn(where, "no_places", "no column gives places, so the most chips won.")
    else:
        detail = "no column gives places, so the order of the rows was taken as the result."
        draft.warn(where, "no_places", detail, "first_out_first")
