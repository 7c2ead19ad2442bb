from datetime import date
from decimal import Decimal
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.http import Http404

from pubpoker.shared.exports import Table, as_csv, as_xlsx, download
from tests.files import sheets_of

AWKWARD = [
    "=1+1",
    "+44",
    "-Al",
    "@Bo",
    "{=A1}",
    "007",
    "http://x.example",
    "<r><t>x</t></r>",
    "Zoë",
]


def test_any_text_stays_text_in_a_workbook():
    data = as_xlsx(Table("Names", ["Name"], [[name] for name in AWKWARD]))
    assert sheets_of(data) == {"Names": [["Name"], *([name] for name in AWKWARD)]}
    sheet = ZipFile(BytesIO(data)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet


def test_no_cell_of_a_csv_file_can_start_a_formula():
    table = Table("Names", ["Name"], [["=1+1"], ["@Bo"], ["a;=1"], ['"Zoë"']])
    lines = ['\ufeff"Name"', '"\'=1+1"', '"\'@Bo"', '"a;=1"', '"""Zoë"""']
    assert as_csv(table).decode().splitlines() == lines


def test_numbers_and_dates_keep_their_kind_and_their_digits():
    row = [Decimal("1940.000000000"), Decimal("-714.519412340"), 0, date(2027, 1, 5), True, None]
    table = Table("Sums", list("abcdef"), [row])
    assert as_csv(table).decode().splitlines()[1] == '1940,-714.51941234,0,"2027-01-05","yes",""'
    assert sheets_of(as_xlsx(table))["Sums"][1] == [1940, -714.51941234, 0, row[3], "yes", ""]


def test_a_file_is_named_safely_and_only_two_kinds_exist():
    table = Table("Empty", ["Name"], [])
    header = download('../"Crown"\r\n table', "csv", table)["Content-Disposition"]
    assert header == 'attachment; filename="crown-table.csv"'
    with pytest.raises(Http404):
        download("Crown", "exe", table)
