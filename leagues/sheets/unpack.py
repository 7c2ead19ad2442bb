"""The program that opens a workbook: its bytes on standard input, JSON on standard output.

A few kilobytes can unpack to gigabytes, and the library aborts when memory runs out, so this runs
in a process of its own. It imports nothing from the project, and so starts from any folder.
"""

import io
import json
import sys
from contextlib import suppress
from datetime import datetime
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

try:
    import resource
except ImportError:  # Windows, where the time limit and the limits on size still hold.
    resource = None  # type: ignore[assignment]


def restrain(memory: int, seconds: int) -> None:
    if resource is None:
        return
    limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # Already lower, or not one that this system has.
            resource.setrlimit(kind, (most, most))


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(value)


def unpack(data: bytes, *, rows: int, cells: int, length: int, text: int) -> dict[str, Any]:
    """The visible sheets by name, or the fault that stopped the reading."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.start is None:
            continue
        if sheet.height > rows + 1:  # This leaves room for a header.
            return {"fault": "rows"}
        if (cells := cells - sheet.height * sheet.width) < 0:
            return {"fault": "size"}
        table = [[as_text(value)[:length] for value in row] for row in sheet.to_python()]
        if (text := text - sum(len(cell) for row in table for cell in row)) < 0:
            return {"fault": "size"}
        top, left = sheet.start
        sheets[about.name] = {"first_row": top + 1, "first_column": left, "rows": table}
    return {"sheets": sheets}


def main() -> None:
    limits = json.loads(sys.argv[1])
    restrain(limits.pop("memory"), limits.pop("seconds"))
    try:
        reply = unpack(sys.stdin.buffer.read(), **limits)
    except PasswordError:
        reply = {"fault": "password"}
    except CalamineError as error:
        reply = {"fault": "size" if "limit exceeded" in str(error) else "damaged"}
    sys.stdout.buffer.write(json.dumps(reply, ensure_ascii=False).encode())


if __name__ == "__main__":
    main()
