"""Score result files, with no database and no settings."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management.base import BaseCommand, CommandError, CommandParser

from leagues.sheets.limits import MAX_BYTES
from leagues.sheets.proposal import ReadOptions
from pubpoker.phrases import counted, day, points
from pubpoker.problems import Problem, Refused
from pubpoker.scorecard import Scorecard, read_season, score_season
from scoring.books import SCHEMES, open_book

FLAGS = {
    "first_out_first": "--first-out-first",
    "month_first": "--month-first",
    "re_entries": "--re-entries",
    "sheet": "--sheet NAME",
}


class Command(BaseCommand):
    help = "Score result files as one season, without storing anything."
    requires_system_checks = ()
    suppressed_base_arguments = {"--settings", "--pythonpath", "--verbosity", "--version"}

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", metavar="FILE", help="a result file, or - for standard input")
        add("--rules", choices=list(SCHEMES), default="pub", help="the rule book (default: pub)")
        add("--json", action="store_true", help="print JSON in place of tables")
        add("--first-out-first", action="store_true", help="lists with no places end on the winner")
        add("--sheet", metavar="NAME", help="the sheet of a workbook to read")
        add("--month-first", action="store_true", help="read 01/02/2027 as 2 January")
        add("--re-entries", action="store_true", help="keep only each player's best place")

    def handle(self, *args: Any, **options: Any) -> None:
        book = open_book(options["rules"])
        findings = read_season(
            options["files"],
            _load,
            book,
            ReadOptions(**{name: options[name] for name in FLAGS}),
            today=datetime.now(ZoneInfo(book.scheme.time_zone)).date(),
        )
        for warning in findings.warnings:
            self.stderr.write(f"Warning: {_with_flag(warning)}", self.style.WARNING)
        if findings.errors:
            count = counted(len(findings.errors), "error")
            errors = "\n".join(map(_with_flag, findings.errors))
            raise CommandError(f"Nothing was scored, because of {count}.\n{errors}", returncode=2)

        card = score_season(findings.games, book)
        if options["json"]:
            self.stdout.write(json.dumps(asdict(card), default=_as_json))
        else:
            # A terminal that lacks a name's letters should still get the table.
            encoding = getattr(self.stdout, "encoding", None) or "utf-8"
            tables = "\n\n".join(_tables(card))
            self.stdout.write(tables.encode(encoding, "replace").decode(encoding))


def _load(name: str) -> bytes:
    """One byte more than the limit is enough to know that a file is over it."""
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(Problem("no_file", f"{error.strerror}. Check the path.")) from error


def _with_flag(problem: Problem) -> str:
    flag = FLAGS.get(problem.attr or "")
    return f"{problem.detail} ({flag})" if flag else problem.detail


def _as_json(value: date | Decimal) -> str | int | float:
    if isinstance(value, date):
        return value.isoformat()
    return int(value) if value == value.to_integral_value() else float(value)


def _tables(card: Scorecard) -> Iterator[str]:
    for number, game in enumerate(card.games, 1):
        title = day(game.played_on) if game.played_on else f"Game {number}"
        rows = [(str(each.place), each.name or "?", points(each.points)) for each in game.placings]
        yield _table(title, [("Place", "Player", "Points"), *rows])
    if len(card.games) > 1:
        totals = [(str(t.rank), t.name, points(t.points), str(t.played)) for t in card.standings]
        yield _table("Standings", [("Rank", "Player", "Points", "Played"), *totals])


def _table(title: str, rows: Sequence[Sequence[str]]) -> str:
    """Names, in the second column, go to the left and figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            cell.ljust(width) if column == 1 else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    )
    return "\n".join([title, *lines])
