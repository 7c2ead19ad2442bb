"""Score result files, with no database and no settings."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management.base import BaseCommand, CommandError, CommandParser

from leagues.sheets.layout import Layout, parse_layouts
from leagues.sheets.limits import MAX_BYTES
from leagues.sheets.meanings import Cells
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.text import decode
from pubpoker.scorecard.card import differences, score_season
from pubpoker.scorecard.findings import read_season
from pubpoker.scorecard.tables import tables
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Problem, Refused
from scoring.books import SCHEMES, Book, open_book, read_scheme_file

RULES = "pub, house, casa or a scheme's TOML file"
FLAGS = {
    "as_guessed": "--as-guessed, or --layout FILE",
    "cells": "--cells places|points",
    "division": "--division NAME",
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
        add("--rules", default="pub", metavar="R", help=f"{RULES}; default: pub")
        add("--json", action="store_true", help="print JSON in place of tables")
        add("--first-out-first", action="store_true", help="lists with no places end on the winner")
        add("--cells", type=Cells, choices=list(Cells), help="what the numbers in a grid are")
        add("--sheet", metavar="NAME", help="the sheet of a workbook to read, or * for all")
        add("--division", metavar="NAME", help="the division whose rows to read, or * for all")
        add("--layout", metavar="FILE", help="a TOML file that says where the result is")
        add("--as-guessed", action="store_true", help="accept a reading that is in doubt")
        add("--month-first", action="store_true", help="read 01/02/2027 as 2 January")
        add("--re-entries", action="store_true", help="keep only each player's best place")

    def handle(self, *args: Any, **options: Any) -> None:
        book = _book(options["rules"])
        zone = ZoneInfo(book.scheme.time_zone) if book.scheme.time_zone else None
        findings = read_season(
            options["files"],
            _load,
            book,
            ReadOptions(
                **{name: options[name] for name in FLAGS},
                layouts=_layouts(options["layout"]),
                features=book.features,
                currency=book.currency,
            ),
            today=datetime.now(zone).date(),
        )
        for warning in findings.warnings:
            self.stderr.write(f"Warning: {_with_flag(warning)}", self.style.WARNING)
        if findings.errors:
            raise _nothing_scored(list(map(_with_flag, findings.errors)))

        card = score_season(findings, book)
        for difference in differences(findings, book):
            self.stderr.write(f"Warning: {difference.warning.detail}", self.style.WARNING)
        if options["json"]:
            reading = {"understood": findings.understood, "left_out": findings.left_out}
            self.stdout.write(json.dumps(asdict(card) | reading, default=_as_json))
        else:
            # A terminal that lacks a name's letters should still get the table.
            encoding = getattr(self.stdout, "encoding", None) or "utf-8"
            account = "\n".join([*findings.understood, *findings.left_out])
            text = "\n\n".join([account, *tables(card, book)])
            self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _book(rules: str) -> Book:
    if rules.lower() in SCHEMES:
        return open_book(rules.lower())
    try:
        return read_scheme_file(decode(_load(rules)))
    except Refused as refusal:
        errors = [
            f"{rules}: {each.detail}" + f" --rules takes {RULES}." * (each.code == "no_file")
            for each in refusal.problems
        ]
        raise _nothing_scored(errors) from refusal


def _layouts(path: str | None) -> tuple[Layout, ...]:
    try:
        return parse_layouts(decode(_load(path))) if path else ()
    except Refused as refusal:
        raise _nothing_scored([f"{path}: {each.detail}" for each in refusal.problems]) from refusal


def _nothing_scored(errors: Sequence[str]) -> CommandError:
    summary = f"Nothing was scored, because of {counted(len(errors), 'error')}."
    return CommandError("\n".join([summary, *errors]), returncode=2)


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
