"""The way in: a file or pasted text becomes a proposal, or is refused."""

import re
from datetime import date

from charset_normalizer import from_bytes

from leagues.sheets.names import tidy_name
from leagues.sheets.proposal import Line, Proposal, ProposedGame, ReadOptions
from pubpoker.problems import Problem, Refused

NO_OPTIONS = ReadOptions()
_NUMBERED = re.compile(r"=?(\d{1,4})(?:st|nd|rd|th)?[.,)\s] ?(.*)")


def read_file(
    name: str, data: bytes, options: ReadOptions = NO_OPTIONS, *, today: date
) -> Proposal:
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    return read_text(str(text or ""), options, today=today)


def read_text(text: str, options: ReadOptions = NO_OPTIONS, *, today: date) -> Proposal:
    rows = [(n, tidy_name(row)) for n, row in enumerate(text.splitlines(), 1) if row.strip()]
    if not rows:
        raise Refused(Problem("empty_file", "There is nothing to read. List the players."))
    lines = [
        Line(None if found[2] == "?" else found[2], int(found[1]), f"Line {number}")
        for number, row in rows
        if (found := _NUMBERED.fullmatch(row))
    ] or [Line(row, place, f"Line {number}") for place, (number, row) in enumerate(rows, 1)]
    return Proposal((ProposedGame(None, tuple(sorted(lines, key=lambda line: line.place))),))
