"""What a heading, a sheet's name or a file's name says about which game it holds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from leagues.sheets.dates import WrittenDate, find_date, parse_date, parse_month
from leagues.sheets.headers import Role, role_of
from leagues.sheets.meanings import LABELS
from leagues.sheets.places import parse_place
from leagues.sheets.words import anywhere

_COUNTED = re.compile(
    r"(?:(?<![a-z])(?:week|wk|game|gm|round|rnd|rd|event|match|night|tourn(?:ament|ey)|session|leg"
    r"|heat)|^[wgrte]|^(?=#))\W{0,2}(?:no\W{0,2})?(\d{1,3})(?![\d/]|[.-]\d)",
    re.IGNORECASE,
)
_WEEK_OF = re.compile(r"^(?:w/?[ce]|week (?:of|commencing|beginning|ending))\b", re.IGNORECASE)
_MEASURE = re.compile(r"\W*\b([a-z]+)\W*$", re.IGNORECASE)
_SPACED_DATE = re.compile(r"(?<!\d)(\d{4}|\d\d?) (\d\d?) (\d{4}|\d\d?)(?!\d)")
_COMPACT_DATE = re.compile(
    r"(?<!\d)(?:(20\d\d)([01]\d)([0-3]\d)|(\d\d)(\d\d)((?:20)?[12]\d))(?!\d)"
)
_SHORT_DATE = re.compile(r"(\d\d?)[-. ](\d\d?)")
_JOINED_WORD = re.compile(r"(?<=[a-z]{3})(?=\d)", re.IGNORECASE)
names_a_season = anywhere(r"\b(?:season|spring|summer|autumn|fall|winter|[sq]\d|(?:19|20)\d\d)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_NUMBERED = re.compile(r"(?:(?:game|g(?![a-z])|round|match|event|no)\W{0,2})?(.+?)(?: game)?")
_SPELT_OUT = {word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_PADDING = " -–—:,()[]"


@dataclass(frozen=True, slots=True)
class Label:
    """Which game something holds. With neither field, it is simply the next one."""

    played_on: WrittenDate | None = None
    week: int | None = None
    measure: Role | None = None
    """What it holds of that game, as in "Week 3 points"."""
    month: WrittenDate | None = field(default=None, compare=False)
    """It dates the game only if something else gives the year."""


def joined(labels: Iterable[Label | None]) -> Label:
    """Each field from the first of them to give it."""
    given = ((each.played_on, each.week, each.measure, each.month) for each in labels if each)
    return Label(*(next(filter(None, values), None) for values in zip(*given, strict=True)))


@lru_cache(maxsize=4096)
def read_label(cell: str) -> Label | None:
    """The game that a column's heading or a row's first cell stands for. A bare number is none."""
    if not cell or _NUMBER.fullmatch(cell):
        return None
    if played_on := parse_date(cell):
        return Label(played_on)
    if month := parse_month(cell):
        return Label(month=month)
    text = _WEEK_OF.sub("", cell.replace("_", " "))
    last = _MEASURE.search(_JOINED_WORD.sub(" ", text))
    measure = role_of(last[1]) if last else None
    if measure in LABELS:
        measure = None
    if counted := _COUNTED.search(text):
        before, after = text[: counted.start()], text[counted.end() :]
        rest = f"{before} {after}".strip(_PADDING)
        played_on = parse_date(rest) or find_date(rest)
        measure = measure or role_of(before) or role_of(after)
        return Label(played_on, int(counted[1]), measure)
    played_on = parse_date(text.strip(_PADDING)) or find_date(text)
    return Label(played_on, None, measure) if played_on else None


def game_label(cell: str) -> Label | None:
    """As `read_label`, for a cell that is known to name a game, so that a number will do."""
    if cell.isdecimal() and len(cell) < 5:
        return Label(week=int(cell)) if len(cell) < 4 else Label()
    return Label(played_on) if (played_on := parse_date(cell)) else read_label(cell)


def label_in_name(name: str) -> Label:
    """A name cannot hold a slash, so its dates are written in still more ways."""
    text = " ".join(_JOINED_WORD.sub(" ", name.replace("_", " ")).split())
    if text.isdigit() and len(text) < 3:
        return Label(week=int(text) or None)
    if short := _SHORT_DATE.fullmatch(text):
        return Label(parse_date(f"{short[1]}/{short[2]}"))
    counted = _COUNTED.search(text)
    rest = text.replace(counted[0], " ", 1) if counted else text
    rest = _COMPACT_DATE.sub(lambda found: f" {'-'.join(filter(None, found.groups()))} ", rest)
    played_on = find_date(rest) or find_date(_SPACED_DATE.sub(r"\1-\2-\3", rest))
    return Label(played_on, int(counted[1]) if counted else None)


def game_number(label: str) -> int | None:
    """The 2 in "2", "game 2", "g2" or "second game". A week's number is not a game's."""
    found = _NUMBERED.fullmatch(label)
    if not found:
        return None
    place = parse_place(found[1])
    return place.number if place else _SPELT_OUT.get(found[1])
