"""Reading back what was downloaded."""

import csv
from io import BytesIO

from python_calamine import CalamineWorkbook


def sheets_of(data):
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    return {name: workbook.get_sheet_by_name(name).to_python() for name in workbook.sheet_names}


def rows_of(data):
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))
