"""A row for each game, with its players under 1st, 2nd, 3rd, or simply in order after its date."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from leagues.sheets.draft import Draft
from leagues.sheets.labels import Label, read_label
from leagues.sheets.places import Place, parse_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.shapes.finishers import Finisher, add_finishers, are_finishers
from leagues.sheets.shapes.fit import TOP, Fit, Reading
from leagues.sheets.shapes.series import RowLabels, Series, fill_field, is_headcount
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import quoted

_SHAPE = "a row for each game and a column for each place"
_WORDS = re.compile(r"^(?:place|pos(?:ition)?|finish|rank|p)\W?(?=\d)|\W?(?:place|name|player)$")
_THE_REST = re.compile(r"(?:others?|also|rest)\b.*|unplaced", re.IGNORECASE)


def fit(sheet: Sheet, options: ReadOptions) -> Reading | None:
    for index, header in enumerate(sheet.rows[:TOP]):
        sample = sheet.rows[index + 1 : index + 1 + TOP]
        places = place_columns(header)
        if places and are_finishers([row.cell(c) for row in sample for c in places]):
            others = [column for column in range(len(header.cells)) if column not in places]
            labels = RowLabels(header, sample, others)
            read = partial(_read, sheet, index + 1, header, places, labels, options)
            return Reading(Fit.BY_BOTH, _SHAPE, read)
    return _fit_unheaded(sheet, options)


def place_columns(header: Row) -> dict[int, Place | None]:
    found = {c: place for c, cell in enumerate(header.cells) if (place := place_heading(cell))}
    numbers = [place.number for place in found.values()]
    run = list(range(1, len(numbers) + 1))
    return dict(found) if len(found) > 1 and numbers in (run, run[::-1]) else {}


def place_heading(cell: str) -> Place | None:
    return parse_place(_WORDS.sub("", cell.casefold().replace("_", " "))) if cell else None


def _fit_unheaded(sheet: Sheet, options: ReadOptions) -> Reading | None:
    """Such as "5 Jan, Ada, Bo, Cy"."""
    wide = [row for row in sheet.rows[:TOP] if len(row.filled) > 2]
    labels = [read_label(row.cell(0)) for row in wide]
    if not wide or not all(labels) or Label() in labels or len(set(labels)) < len(labels):
        return None
    first = 2 if all(read_label(row.cell(1)) not in (None, Label()) for row in wide) else 1
    cells = [cell for row in wide for cell in row.cells[first:]]
    if not are_finishers(cells) or any(map(parse_place, cells)):
        return None
    width = max(len(row.cells) for row in sheet.rows)
    places: dict[int, Place | None] = dict.fromkeys(range(first, width))
    found = RowLabels(None, wide, range(first))
    read = partial(_read, sheet, sheet.rows.index(wide[0]), None, places, found, options)
    return Reading(Fit.BY_CELLS, _SHAPE, read)


def _read(
    sheet: Sheet,
    start: int,
    header: Row | None,
    places: Mapping[int, Place | None],
    labels: RowLabels,
    options: ReadOptions,
) -> Draft:
    body = sheet.rows[start:]
    sheet.check_size(len(body), len(places))
    titles = [row.text for row in sheet.rows[: start - bool(header)]]
    draft = Draft(errors=list(sheet.faults))
    for title in titles:
        draft.read_heading(title)
    headings: Sequence[str] = header.cells if header else ()
    headcount = next((c for c, cell in enumerate(headings) if is_headcount(cell)), None)
    the_rest = [column for column, cell in enumerate(headings) if _THE_REST.fullmatch(cell)]
    series, season = Series(draft), ""
    for row in body:
        season = labels.season(row) or season
        finishers = [Finisher(sheet.where(row, c), row.cell(c), p) for c, p in places.items()]
        if place_columns(row) or not are_finishers([each.text for each in finishers]):
            continue
        if sum(1 for each in finishers if each.text) < 2:
            draft.skip(row, "A game needs at least two players.")
        elif labels.check_date(draft, row):
            if labels.columns or len(body) > 1:
                series.begin(labels.label(row) or Label(), season)
            first = len(draft.entries)
            add_finishers(draft, finishers, options)
            fill_field(draft, first, row.cell(headcount))
            if unplaced := next(filter(None, map(row.cell, the_rest)), ""):
                detail = f"{quoted(unplaced)} was left out. Give each of them a place."
                draft.warn(row.where, "no_place", detail)
    return draft
