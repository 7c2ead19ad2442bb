"""XLSX, XLS and ODS as sheets, opened in a subprocess."""

import json
import subprocess
import sys
from pathlib import Path
from threading import BoundedSemaphore
from typing import Any

from leagues.sheets import limits, refusals
from leagues.sheets.sheet import Sheet, as_lines, make_rows
from pubpoker.shared.problems import Problem, Refused

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_PROGRAM = Path(__file__).with_name("unpack.py")
# The cap on memory is for each child, so a worker's threads must not all start one at once.
_CHILDREN = BoundedSemaphore(2)
_ANY_KIND = "a damaged workbook, or a document of another kind"
_PARTS = {
    b"word/document": "a Word document",
    "WordDocument".encode("utf-16-le"): "a Word document",
    b"ppt/presentation": "a presentation",
    b"opendocument.text": "a text document",
    b"opendocument.presentation": "a presentation",
    b"Index/Document.iwa": "a Numbers or Pages document",
    b"xl/workbook.": "a damaged workbook",
    b"opendocument.spreadsheet": "a damaged workbook",
    b"PK\x05\x06": "a zip archive that has to be unpacked",
}


def workbook_sheets(data: bytes, within: str = "") -> list[Sheet]:
    """The visible sheets that hold anything."""
    reply = _unpack(data)
    if fault := reply.get("fault"):
        raise _refusal(fault, data)
    if sum(len(each["rows"]) - 1 for each in reply["sheets"].values()) > 2 * limits.MAX_ROWS:
        raise refusals.too_many_rows()
    sheets = []
    for name, table in reply["sheets"].items():
        source = " in ".join(filter(None, [name * (len(reply["sheets"]) > 1), within]))
        if rows := make_rows("Row", enumerate(table["rows"], table["first_row"]), source):
            sheets.append(Sheet(rows, as_lines(rows), name, first_column=table["first_column"]))
    return sheets


def _unpack(data: bytes) -> dict[str, Any]:
    caps = {
        "memory": limits.WORKBOOK_MEMORY,
        "seconds": limits.WORKBOOK_SECONDS,
        "rows": limits.MAX_ROWS,
        "cells": limits.MAX_CELLS,
        "length": limits.MAX_POST_LENGTH,
        "text": 2 * limits.MAX_BYTES,
    }
    # The child restrains itself, because `preexec_fn` is unsafe in a process with threads.
    command = [sys.executable, "-P", str(_PROGRAM), json.dumps(caps)]
    try:
        with _CHILDREN:
            child = subprocess.run(  # noqa: S603 - no part of the command comes from the file
                command,
                input=data,
                capture_output=True,
                timeout=limits.WORKBOOK_SECONDS,
                check=True,
            )
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        return {"fault": "size"}
    return dict(json.loads(child.stdout))


def _refusal(fault: str, data: bytes) -> Refused:
    if fault == "rows":
        return refusals.too_many_rows()
    if fault == "password":
        return refusals.wrong_format("a workbook locked with a password")
    if fault == "damaged":  # It may be whatever shares a workbook's container.
        kinds = (kind for part, kind in _PARTS.items() if part in data)
        return refusals.wrong_format(next(kinds, _ANY_KIND))
    detail = (
        f"This workbook is damaged, or unpacks to more than the limit of {limits.MAX_ROWS:,} rows "
        f"or {limits.MAX_CELLS:,} cells. Copy the results to a new workbook, or save them as CSV."
    )
    return Refused(Problem("too_large", detail))
