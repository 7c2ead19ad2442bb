"""CSV, TSV and plain text as a sheet."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from leagues.sheets import refusals
from leagues.sheets.contacts import without_contacts
from leagues.sheets.headers import is_header
from leagues.sheets.limits import MAX_ROWS
from leagues.sheets.sheet import Row, Sheet, make_rows
from pubpoker.shared.problems import Problem

_DELIMITERS = ",;\t|"
_HAS_DELIMITER = re.compile(f"[{_DELIMITERS}]")
_CONTENT = re.compile(rf'(?:[^{_DELIMITERS}"]|(?<=\d),(?= \d{{4}}\b(?![-/.])))+')
"""The comma of "May 16, 2026" is content too."""
_INVISIBLE = re.compile("[\x00\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_DEFUSED = tuple(f"'{mark}" for mark in ("=", "+", "-", "@", "%", "\\|"))
_GAP = re.compile(r"(?<=\S) {2,}+(?=\S)")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|__|`)([^*`]{1,200}?)\1(?!\w)")
_LINE_END = re.compile("\r\n?|[\u2028\u2029]")


def decode(data: bytes, legacy: str = "cp1252") -> str:
    with suppress(UnicodeDecodeError):  # The library can prefer Windows-1252 even to valid UTF-8.
        return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes  # noqa: PLC0415 - seldom used

    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", legacy]).best()
    if text is None:
        raise refusals.wrong_format("neither text nor a workbook")
    return str(text)


def text_sheet(text: str, within: str = "") -> Sheet:
    text = _tidied(text)
    content = text.rstrip(f"\n {_DELIMITERS}")  # A spreadsheet may save thousands of empty rows.
    text = content and content + text[len(content) :].partition("\n")[0]
    if text.count("\n") > MAX_ROWS:  # This leaves room for a header.
        raise refusals.too_many_rows()
    raw = text.split("\n")
    lines = make_rows("Line", ((number, [line]) for number, line in enumerate(raw, 1)), within)
    if spaced := _spaced_rows(raw, within):
        return Sheet(spaced, lines)
    if not (delimiter := _delimiter(raw)):
        return Sheet(lines, lines)
    records: list[list[str]] = []
    faults = []
    try:
        for record in _records(raw, delimiter):
            records.append([_as_meant(cell, delimiter) for cell in record])
    except csv.Error:
        detail = (
            f"Row {len(records) + 1}{f' of {within}' * bool(within)}: a quotation mark is never "
            "closed, or a cell is far too long, so nothing from here on can be read. "
            "Correct that cell."
        )
        faults.append(Problem("broken_row", detail))
    return Sheet(make_rows("Row", enumerate(records, 1), within), lines, faults=tuple(faults))


def text_without_contacts(text: str) -> str:
    """The very same text, unless it is a table with columns of contact details."""
    lines = _tidied(text).split("\n")
    if len(lines) > 2 * MAX_ROWS or not (delimiter := _delimiter(lines)):
        return text
    try:
        records = list(_records(lines, delimiter))
    except csv.Error:  # With quotation marks as plain text, it is refused for the same row.
        rows = without_contacts(line.split(delimiter) for line in lines)
        return "\n".join(map(delimiter.join, rows))
    if (kept := list(without_contacts(records))) == records:
        return text
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter, lineterminator="\n").writerows(kept)
    return written.getvalue()


def _tidied(text: str) -> str:
    return _LINE_END.sub("\n", _INVISIBLE.sub("", text).replace("\xa0", " "))


def _spaced_rows(lines: Sequence[str], within: str) -> tuple[Row, ...]:
    """A report whose columns are lined up by spaces: under headings that we know, or many."""
    spaced = [line for line in lines[:200] if _GAP.search(line) and not re.search("[\t|]", line)]
    top = make_rows("Row", enumerate((_GAP.split(line) for line in spaced), 1))
    plain = [row for row in top if not _HAS_DELIMITER.search(row.text)]
    wide = sum(len(row.cells) > 2 for row in plain)
    delimited = sum(1 for line in lines[:200] if _HAS_DELIMITER.search(line))
    if len(top) < 3 or not (any(map(is_header, plain)) or wide > max(delimited, 3)):
        return ()
    return make_rows("Row", enumerate(map(_GAP.split, lines), 1), within)


def _as_meant(cell: str, delimiter: str) -> str:
    """Without Markdown, or the apostrophe that keeps a name from being taken for a formula."""
    if delimiter == "|":
        cell = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", cell))
    return cell[1:].replace("\\|", "|") if cell.startswith(_DEFUSED) else cell


def _delimiter(lines: Sequence[str]) -> str:
    from clevercsv import Detector  # noqa: PLC0415 - seldom used

    # The detector's work grows with the sample's length and with its variety of punctuation,
    # so it is shown only the outline of the first lines that could be rows.
    rows = islice(filter(_HAS_DELIMITER.search, lines), 40)
    outlines = [_CONTENT.sub("x", line[:1000])[:80] for line in rows]
    dialect = Detector().detect("\n".join(outlines), delimiters=list(_DELIMITERS))
    return (dialect and dialect.delimiter) or ""


def _records(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    ended = [f"{line}\n" for line in lines]
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True)
    start = 0
    for record in reader:
        if reader.line_num > start + 1:
            # A stray quotation mark swallows the rows below it. A strict reading can tell that
            # from a cell with a line break, but would also reject `"Big" Col` on a single line.
            spanned = ended[start : reader.line_num]
            next(csv.reader(spanned, delimiter=delimiter, skipinitialspace=True, strict=True))
        start = reader.line_num
        yield record
