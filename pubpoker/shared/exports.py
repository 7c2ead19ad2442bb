"""Tables as CSV and XLSX files, in which text stays text and numbers are not rounded."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from io import BytesIO, StringIO
from itertools import chain
from typing import TYPE_CHECKING

from defusedcsv import csv
from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

if TYPE_CHECKING:
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

Cell = str | int | Decimal | date | bool | None
Rows = Iterable[Sequence[Cell]]

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_WIDEST_COLUMN = 40


@dataclass(frozen=True)
class Table:
    title: str
    """Its sheet's name: ours, never a user's, since Excel allows few characters there."""
    headings: Sequence[str]
    rows: Rows


def download(name: str, filetype: str, *tables: Table) -> HttpResponse:
    """A workbook takes any number of tables, and a CSV file one."""
    if filetype not in CONTENT_TYPES:
        raise Http404
    filename = f"{slugify(name, allow_unicode=True)}.{filetype}"
    return HttpResponse(
        as_csv(*tables) if filetype == "csv" else as_xlsx(*tables),
        content_type=CONTENT_TYPES[filetype],
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


def as_csv(table: Table) -> bytes:
    text = StringIO()
    # Quoted, or an Excel that splits on semicolons would find a formula in "a;=1".
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(table.headings)
    writer.writerows([_plain(cell) for cell in row] for row in table.rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def as_xlsx(*tables: Table) -> bytes:
    from xlsxwriter import Workbook  # noqa: PLC0415 - seldom used

    file = BytesIO()
    options = {"constant_memory": True, "default_date_format": "d mmm yyyy"}
    with Workbook(file, options) as workbook:
        bold = workbook.add_format({"bold": True})
        for table in tables:
            _write_sheet(workbook.add_worksheet(table.title), table, bold)
    return file.getvalue()


def _plain(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, Decimal):
        return int(cell) if cell == int(cell) else cell.normalize()
    return cell


def _write_sheet(sheet: "Worksheet", table: Table, bold: "Format") -> None:
    sheet.freeze_panes(1, 0)
    sheet.set_row(0, None, bold)
    widths = [0] * len(table.headings)
    for number, row in enumerate(chain([table.headings], table.rows)):
        for column, cell in enumerate(map(_plain, row)):
            if cell is not None and cell != "":
                # Left to choose, `write` would make formulas and links of some text.
                write = sheet.write_string if isinstance(cell, str) else sheet.write
                write(number, column, cell)
                widths[column] = max(widths[column], len(str(cell)) + 2)
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width, _WIDEST_COLUMN))
