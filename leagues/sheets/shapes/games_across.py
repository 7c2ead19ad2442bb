"""A column for each game, with its players' names down it in finishing order."""

from collections.abc import Sequence
from functools import partial

from leagues.sheets.draft import Draft
from leagues.sheets.headers import NAMING
from leagues.sheets.places import parse_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.shapes.finishers import Finisher, add_finishers, are_finishers
from leagues.sheets.shapes.fit import TOP, Fit, Reading
from leagues.sheets.shapes.game_headings import Headings, find_game_headings
from leagues.sheets.shapes.series import Series, fill_field, is_headcount
from leagues.sheets.sheet import Row, Sheet

_SHAPE = "a column for each game, with its players in order"


def fit(sheet: Sheet, options: ReadOptions) -> Reading | None:
    if not (headings := find_game_headings(sheet.rows)) or len(headings.labels) < 2:
        return None
    sample = sheet.rows[headings.end : headings.end + TOP]
    columns = [
        column
        for column, label in headings.labels.items()
        if label.measure in (None, *NAMING) and are_finishers([row.cell(column) for row in sample])
    ]
    if not columns or not are_finishers([row.cell(c) for row in sample for c in headings.labels]):
        return None
    place = next((c for c in range(columns[0]) if _are_places(sample, c)), None)
    if place is None and len(columns) < 2:
        return None
    if place is None and any(any(row.cells[: min(headings.labels)]) for row in sample[:3]):
        return None  # Names with a word against each game, such as a register.
    return Reading(Fit.BY_BOTH, _SHAPE, partial(_read, sheet, headings, columns, place, options))


def _are_places(sample: Sequence[Row], column: int) -> bool:
    return 2 * sum(1 for row in sample if parse_place(row.cell(column))) > len(sample)


def _read(
    sheet: Sheet,
    headings: Headings,
    columns: Sequence[int],
    place: int | None,
    options: ReadOptions,
) -> Draft:
    body = sheet.rows[headings.end :]
    sheet.check_size(len(body), len(columns))
    titles = [row.text for row in sheet.rows[: headings.start]]
    draft = Draft(errors=list(sheet.faults), titles=titles)
    headcounts = next((row for row in body if is_headcount(row.filled[0])), None)
    rows = [row for row in body if place is None or parse_place(row.cell(place))]
    series = Series(draft)
    for column in columns:
        finishers = [
            Finisher(sheet.where(row, column), row.cell(column), parse_place(row.cell(place)))
            for row in rows
            if place is not None or not row.cell(column).isdigit()
        ]
        if sum(1 for each in finishers if each.text) < 2:
            draft.warn(finishers[0].where, "skipped", "this column has no game, and was left out.")
            continue
        series.begin(headings.labels[column])
        first = len(draft.entries)
        add_finishers(draft, finishers, options)
        fill_field(draft, first, headcounts.cell(column) if headcounts else "")
    return draft
