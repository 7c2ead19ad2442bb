"""The way in: a file or pasted text becomes a proposal, or is refused."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import PurePath

from leagues.sheets import refusals, workbooks
from leagues.sheets.draft import Draft
from leagues.sheets.games import date_order, propose
from leagues.sheets.knockouts import add_collectors, lift_collectors
from leagues.sheets.limits import MAX_BYTES
from leagues.sheets.proposal import Proposal, ReadOptions
from leagues.sheets.questions import Column, Excerpt
from leagues.sheets.shapes import numbered, ordered, table
from leagues.sheets.shapes.stack_list import read_stack_list
from leagues.sheets.shapes.stack_table import read_stack_table
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.text import decode, text_sheet
from pubpoker.phrases import listed
from pubpoker.problems import Problem, Refused
from scoring.scheme import Feature

NO_OPTIONS = ReadOptions()

# From the most particular shape to the least. The first to recognise a sheet reads it.
_READERS = (
    numbered.read_exact,
    table.read_headed,
    table.read_unheaded,
    numbered.read_numbered,
    ordered.read_ordered,
)
_OTHER_FORMATS = {
    "a PDF": re.compile(rb"%PDF-"),
    "a picture": re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|\0...ftyp", re.DOTALL),
    "a web page or a formatted document": re.compile(rb"{\\rtf|<(?:!doctype|html|\?xml)", re.I),
}
_PICTURES = frozenset({".jpg", ".jpeg", ".png", ".heic", ".gif", ".webp", ".bmp", ".tif", ".tiff"})


def read_file(
    name: str, data: bytes, options: ReadOptions = NO_OPTIONS, *, today: date
) -> Proposal:
    """Raises `Refused` if nothing can be read. Faults in single rows are in the proposal."""
    return propose(draft_file(name, data, options), options, today=today)


def read_files(
    files: Sequence[tuple[str, bytes]], options: ReadOptions = NO_OPTIONS, *, today: date
) -> Proposal:
    """Several files, by name and content, as one history in played order."""
    drafts = [draft_file(name, data, options) for name, data in files]
    month_first = date_order(drafts)
    parts = [propose(each, options, today=today, month_first=month_first) for each in drafts]
    games = (game for part in parts for game in part.games)
    return Proposal(
        tuple(sorted(games, key=lambda game: game.played_on or date.max)),
        tuple(error for part in parts for error in part.errors),
        tuple(warning for part in parts for warning in part.warnings),
    )


def excerpts(
    files: Sequence[tuple[str, bytes]], options: ReadOptions = NO_OPTIONS
) -> list[Excerpt]:
    """The top of each sheet, for setting by hand what its columns mean."""
    found = []
    for name, data in files:
        is_workbook = data.startswith(workbooks.SIGNATURES)
        for sheet in workbooks.workbook_sheets(data) if is_workbook else [text_sheet(decode(data))]:
            header, *rows = sheet.rows[:9] or [Row("", 0, ())]
            columns = tuple(Column(cell.casefold(), cell) for cell in header.cells)
            cells = tuple(tuple(map(row.cell, range(len(columns)))) for row in rows)
            found.append(Excerpt(name, columns, cells))
    return found


def read_text(text: str, options: ReadOptions = NO_OPTIONS, *, today: date) -> Proposal:
    """As `read_file`, for text that was typed or pasted."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise refusals.too_large()
    return propose(_draft(text_sheet(text), options), options, today=today)


def draft_file(name: str, data: bytes, options: ReadOptions) -> Draft:
    """The first half of `read_file`, for a caller that must compare several files' dates."""
    if len(data) > MAX_BYTES:
        raise refusals.too_large()
    # Content decides, not the name: plenty of programs export text and call it ".xls".
    if data.startswith(workbooks.SIGNATURES):
        return _draft_workbook(workbooks.workbook_sheets(data), options)
    for kind, signature in _OTHER_FORMATS.items():
        if signature.match(data):
            raise refusals.wrong_format(kind)
    if PurePath(name).suffix.lower() in _PICTURES:
        raise refusals.wrong_format("a picture")
    return _draft(text_sheet(decode(data)), options)


def _draft(sheet: Sheet, options: ReadOptions) -> Draft:
    if not sheet.lines:
        raise refusals.empty()
    known = frozenset(options.known_names)
    if Feature.NIGHTS in options.features:
        return read_stack_table(sheet, known) or read_stack_list(sheet, known)
    collectors: dict[str, str] = {}
    if Feature.KNOCKOUTS in options.features:
        sheet, collectors = lift_collectors(sheet, known)
    for read in _READERS:
        if draft := read(sheet, known):
            add_collectors(draft, collectors)
            return draft
    raise refusals.no_result()


def _draft_workbook(sheets: Sequence[Sheet], options: ReadOptions) -> Draft:
    if not sheets:
        raise refusals.empty()
    if options.sheet:
        return _draft(_named_sheet(sheets, options.sheet), options)
    drafts: dict[str, Draft] = {}
    refused: dict[str, Refused] = {}
    for sheet in sheets:
        try:
            drafts[sheet.name] = _draft(sheet, options)
        except Refused as refusal:
            refused[sheet.name] = refusal
    other_shapes = [name for name in refused if isinstance(refused[name], refusals.OtherShape)]
    # A sheet of bare names is more likely the roster, if any other sheet holds results.
    likely = [name for name in drafts if drafts[name].has_results] or [*other_shapes, *drafts]
    if len(likely) > 1:
        detail = f"More than one sheet could be the result, so say which: {', '.join(likely)}."
        raise Refused(Problem("which_sheet", detail, "sheet"))
    chosen = likely[0] if likely else sheets[0].name
    if chosen in refused:
        raise refused[chosen]
    if unread := [sheet.name for sheet in sheets if sheet.name != chosen]:
        detail = f"Only the sheet {chosen} was read, and not {listed(unread, 'or')}."
        drafts[chosen].warnings.append(Problem("sheets_left_out", detail, "sheet"))
    return drafts[chosen]


def _named_sheet(sheets: Sequence[Sheet], name: str) -> Sheet:
    for sheet in sheets:
        if sheet.name.strip().casefold() == name.strip().casefold():
            return sheet
    names = ", ".join(sheet.name for sheet in sheets)
    detail = f"No sheet called {name} has anything on it, so say which to read: {names}."
    raise Refused(Problem("no_such_sheet", detail, "sheet"))
