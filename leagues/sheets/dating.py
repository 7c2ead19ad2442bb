"""The day that each written date means: its year if it has none, and whether its month is first."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import accumulate, pairwise

from leagues.sheets.dates import WrittenDate
from leagues.sheets.draft import Draft
from leagues.sheets.questions import is_this_right
from leagues.sheets.words import quoted
from pubpoker.shared.phrases import day

_YEAR = re.compile(r"(?<![\d£$€.,])(20[0-4]\d|199\d)(?:[-/–](\d{4}|\d\d))?(?![\d,]|[-/.]\d)")
_NOT_OF_THE_GAMES = re.compile(r"\b(?:est|since|founded|chips|stack|points)\b|©", re.IGNORECASE)
_HALF_YEAR = 6


def days_meant(draft: Draft, today: date, *, month_first: bool | None) -> dict[WrittenDate, date]:
    """Any date that means no day is reported, once. `month_first` is None if nothing shows it."""
    first_seen: dict[WrittenDate, str] = {}
    for entry in draft.entries:
        if entry.played_on:
            first_seen.setdefault(entry.played_on, entry.where)
    days = {}
    full = _with_years(list(first_seen), draft.years, month_first=bool(month_first), today=today)
    for (written, where), with_year in zip(first_seen.items(), full, strict=True):
        if meant := with_year.resolve(month_first=bool(month_first), today=today):
            days[written] = meant
            if written.weekday not in (None, meant.weekday()):
                detail = f"{quoted(written.text)} was read as {day(meant)}. Check the day."
                draft.warn(where, "wrong_weekday", detail)
        else:
            how = f" with the {'month' if month_first else 'day'} first" * written.either_way
            detail = f"{quoted(written.text)} is not a date{how}. Write it as 5 Jan 2027, say."
            draft.error(where, "bad_date", detail)
    if month := next((each for each in full if each.month_only), None):
        detail = f"{quoted(month.text)} was read as a month, and its game is dated the 1st."
        draft.warn(list(first_seen.values())[full.index(month)], "month_only", detail)
    if month_first is None and (doubtful := next((each for each in days if each.ambiguous), None)):
        read_as = f"{quoted(doubtful.text)} was read as {day(days[doubtful])}"
        detail = f"{read_as}. If the month comes first, say so."
        swapped = [each.resolve(month_first=True, today=today) or on for each, on in days.items()]
        is_american = draft.options.time_zone.startswith("America/")
        is_likely = is_american or _is_regular(swapped) > _is_regular(list(days.values()))
        if is_likely and not draft.options.as_guessed:
            raise is_this_right([detail])
        draft.warn(first_seen[doubtful], "day_first", detail, "month_first")
    return days


def _is_regular(days: Sequence[date]) -> bool:
    """Games fall on one day of the week, though two in different months often do so by chance."""
    is_telling = len(days) > 2 or (max(days) - min(days)).days == 7
    return is_telling and len({each.weekday() for each in days}) == 1


def years_in(titles: Iterable[str]) -> range:
    """The years that the first title to name any covers: one for "2025", two for "2025/26"."""
    for title in titles:
        if (found := _YEAR.search(title)) and not _NOT_OF_THE_GAMES.search(title):
            first = int(found[1])
            spans = found[2] and int(found[2]) % 100 == (first + 1) % 100
            return range(first, first + (2 if spans else 1))
    return range(0)


def _with_years(
    written: Sequence[WrittenDate], years: range, *, month_first: bool, today: date
) -> list[WrittenDate]:
    """Dates in the order written. A run that passes New Year stays together."""
    bare = [each for each in written if not each.year]
    if _are_months(bare, years, today):
        as_month = partial(replace, day=1, month_only=True)
        return [each if each.year else as_month(each, year=2000 + each.day) for each in written]
    if not bare or (not years and (len(bare) < 2 or any(each.weekday for each in bare))):
        return list(written)
    days = [(e.day, e.month) if e.either_way and month_first else (e.month, e.day) for e in bare]
    offsets = _new_years([month for month, _ in days])
    if not years:
        last, *latest = max((offset, *day) for offset, day in zip(offsets, days, strict=True))
        if not last:
            return list(written)
        start = today.year - last - (latest > [today.month, today.day])
    elif len(years) > 1 and not any(offsets):
        start, offsets = years[0], [int(month <= _HALF_YEAR) for month, _ in days]
    else:
        start = years[0]
    found = {each: start + offset for each, offset in zip(bare, offsets, strict=True)}
    return [replace(each, year=found.get(each, each.year)) for each in written]


def _are_months(bare: Sequence[WrittenDate], years: range, today: date) -> bool:
    """A spreadsheet writes months as "Nov-25, Dec-25, Jan-26", which would be days of one year."""
    fewest = 2 if all("-" in each.text for each in bare) else 3
    is_month_first = all(each.text[0].isalpha() and each.weekday is None for each in bare)
    if len(bare) < fewest or not is_month_first or any(each.month_only for each in bare):
        return False
    in_turn = any(
        all(b.day - a.day == (b.month < a.month) and a.month != b.month for a, b in pairwise(run))
        for run in (bare, bare[::-1])
    )
    first = 2000 + min(each.day for each in bare)
    return in_turn and (first in years if years else today.year - 12 < first <= today.year)


def _new_years(months: Sequence[int]) -> list[int]:
    """How many come before each month, if the months run in order either way."""
    steps = [(b - a + _HALF_YEAR) % 12 - _HALF_YEAR for a, b in pairwise(months)]
    if min(steps, default=0) < 0 < max(steps, default=0):
        return [0] * len(months)
    passed = [month // 12 for month in accumulate(steps, initial=months[0] - 1)]
    earliest = min(passed)
    return [each - earliest for each in passed]
