"""Dates as they are written, kept undecided until every date in the files has been seen."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache

_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTHS = {name: number for number, name in enumerate(_NAMES, 1)}
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_WEEKDAY = (
    r"(?:\b(?P<weekday>mon|tue|wed|thu|fri|sat|sun)(?:s|nes|r|rs|ur)?(?:day)?\.?,? (?:the )?)?"
)
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:\.?,?[ /-]?['’]?(?P<year>(?:19|20)\d\d|\d\d(?![.:]\d| ?[a-z])))?"
_SPELLINGS = tuple(
    re.compile(rf"{_WEEKDAY}(?<![\w/])(?<!\d[.:-]){spelling}(?![\d/]|[.-]\d)", re.I | re.ASCII)
    for spelling in (
        r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",
        r"(?P<day>\d{1,2})[-/.] ?(?P<either>\d{1,2})[-/.] ?(?P<year>\d{4}|\d\d)",
        rf"(?<!week )(?<!game ){_DAY}(?: of |\.? |[/-])?{MONTH}{_YEAR}",
        rf"{MONTH}\.?[ -](?:the )?{_DAY}(?![a-z\d]){_YEAR}",
        r"(?P<day>\d{1,2})/(?P<either>\d{1,2})",
    )
)
_TIME = re.compile(r"[t,]? ?(?:at )?(?:\d{1,2}(?:[:.][\d:.]+)? ?(?:[ap]m)?[\w +:]{0,7})?", re.I)
_DATE_FOLLOWS = re.compile(r"(?:^|\b(?:results?|on|for|from|date):? )$", re.I)
_DIGIT = re.compile(r"\d")
_SERIAL = re.compile(r"([3-6]\d{4})(?:[.,]\d+)?")
_MONTH_ALONE = re.compile(
    rf"{MONTH}\.?(?:[ /-]?(?:(?P<year>(?:19|20)\d\d)|['’](?P<short>\d\d)))?", re.I
)
_COMPACT = re.compile(r"(20\d\d)(\d\d)(\d\d)")
_SERIAL_EPOCH = date(1899, 12, 30)


@dataclass(frozen=True, slots=True)
class WrittenDate:
    text: str = field(compare=False)
    day: int
    month: int
    year: int | None = None
    weekday: int | None = None
    either_way: bool = False
    """All in figures, so `day` and `month` change places if the file puts the month first."""
    month_only: bool = False

    @property
    def ambiguous(self) -> bool:
        return self.either_way and self.day != self.month and max(self.day, self.month) <= 12

    def resolve(self, *, month_first: bool, today: date) -> date | None:
        """The day that is meant, or None if there is no such day."""
        swapped = self.either_way and month_first
        day, month = (self.month, self.day) if swapped else (self.day, self.month)
        days = []
        # Eight years back always reaches a 29 February.
        for year in [self.year] if self.year else range(today.year, today.year - 9, -1):
            with suppress(ValueError):
                days.append(date(year, month, day))
        if self.year:
            return days[0] if days and 1970 <= self.year < 2100 else None
        latest = [each for each in days if each <= today][:2]
        on_weekday = [each for each in latest if each.weekday() == self.weekday]
        return next(iter(on_weekday or latest), None)


@lru_cache(maxsize=4096)
def parse_date(cell: str) -> WrittenDate | None:
    """The date in a cell that holds nothing else, but for a time."""
    if serial := _SERIAL.fullmatch(cell):
        when = _SERIAL_EPOCH + timedelta(days=int(serial[1]))
        return WrittenDate(cell, when.day, when.month, when.year)
    if compact := _COMPACT.fullmatch(cell):
        return WrittenDate(cell, int(compact[3]), int(compact[2]), int(compact[1]))
    for spelling in _SPELLINGS:
        if (found := spelling.match(cell)) and _TIME.fullmatch(cell, found.end()):
            return _written(found)
    month = parse_month(cell)
    return month if month and month.year else None


def parse_month(cell: str) -> WrittenDate | None:
    """The first day of "January", "Jan 2025" or "Jan '25"."""
    if not (found := _MONTH_ALONE.fullmatch(cell)):
        return None
    year = int(found["year"] or 0) or (2000 + int(found["short"]) if found["short"] else None)
    return WrittenDate(cell, 1, _MONTHS[found["month"][:3].lower()], year, month_only=True)


def find_date(title: str) -> WrittenDate | None:
    """The date in a line of words. A line with two, such as a season's span, dates no game."""
    if not _DIGIT.search(title):
        return None
    for spelling in _SPELLINGS:
        if found := list(spelling.finditer(title)):
            first = found[0]
            # "3/12" is as likely to be a week out of twelve, unless something says otherwise.
            doubtful = spelling is _SPELLINGS[-1] and not (
                first["weekday"] or _DATE_FOLLOWS.search(title[: first.start()])
            )
            return None if doubtful or len(found) > 1 else _written(first)
    return None


def shows_month_first(dates: Iterable[WrittenDate]) -> bool | None:
    """What the dates that can be read only one way say of the rest; None if there are none."""
    pairs = ((each.day, each.month) for each in dates if each.either_way)
    votes = [pair[1] > 12 for pair in pairs if min(pair) <= 12 < max(pair) <= 31]
    return 2 * sum(votes) > len(votes) if votes else None


def _written(found: re.Match[str]) -> WrittenDate:
    parts = found.groupdict()
    month = parts.get("either") or parts["month"]
    year = int(parts["year"]) if parts.get("year") else None
    if year is not None and year < 100:
        year += 2000 if year < 70 else 1900
    return WrittenDate(
        found[0],
        int(parts["day"]),
        int(month) if month.isdigit() else _MONTHS[month[:3].lower()],
        year,
        _WEEKDAYS.index(parts["weekday"].lower()) if parts["weekday"] else None,
        either_way="either" in parts,
    )
