"""The ways in which people write points: 99, "99 pts", 7.5, "7,5", "12,000", "12.000"."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from leagues.sheets.words import whole
from pubpoker.shared.phrases import in_units

_AMOUNT = re.compile(
    r"\(?(?P<sign>[-−+]?)(?P<figures>\d{1,3}(?:[ ,.'’]\d{3}){1,2}(?:[.,]\d{1,15})?"
    r"|\d{1,9}(?:[.,]\d{1,20})?|\.\d{1,9})(?P<power>e[-+]?0?\d)?(?P<thousands> ?k)?"
    r"(?P<unit> ?(?:points?|pts?|chips?)\.?)?\)?[*†]*",
    re.IGNORECASE | re.ASCII,
)
_CURRENCY = re.compile(r"[£$€] ?(?=[-\d.])|(?<=\d) ?[£$€]$")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")
is_absence = whole(
    r"[-–—x.*/]*|dn[pse]\.?|n/?a|#n/a|a|abs(?:ent)?|away|did(?: not|n['’]?t) play|no[ -]?show|ns|np"
    r"|hols?|holiday|ill|sick|missed|none|null|nil|no|bye|cancell?ed|no game|[✗✘❌]"
)


def is_amount(cell: str) -> bool:
    return bool(_AMOUNT.fullmatch(cell))


def has_unit(cell: str) -> bool:
    found = _AMOUNT.fullmatch(cell)
    return bool(found and found["unit"])


def in_pence(amounts: Iterable[Decimal | None], currency: str) -> list[int | None]:
    """From whole units, and rounded so that they add up to what was paid."""
    rounded: list[int | None] = []
    exact, paid = Decimal(0), 0
    for amount in amounts:
        exact += (amount or 0) / in_units(1, currency)
        rounded.append(None if amount is None else round(exact) - paid)
        paid = round(exact)
    return rounded


def decimal_mark_of(cells: Iterable[str]) -> str:
    """What a mark before three figures means, only the other numbers can show."""
    amounts = (_AMOUNT.fullmatch(_CURRENCY.sub("", cell)) for cell in set(cells))
    written = {found["figures"] for found in amounts if found}
    for figures in sorted(written):
        marks = [mark for mark in figures if mark in ".,"]
        if marks and (len(set(marks)) > 1 or not _GROUPED.fullmatch(figures)):
            return marks[-1]
    plain = [int(figures) for figures in written if figures.isdigit()]
    # 820 beside 1.820: whole numbers, which gain a dot just when they reach a thousand.
    dotted = any("." in figures for figures in written) and 0 < max(plain, default=0) < 1000
    return "," if dotted else "."


@lru_cache(maxsize=4096)
def read_amount(cell: str, decimal_mark: str = ".") -> Decimal | None:
    if not (found := _AMOUNT.fullmatch(_CURRENCY.sub("", cell))):
        return None
    figures = re.sub("[ '’]", "", found["figures"])
    last = max(figures.rfind("."), figures.rfind(","))
    grouping = _GROUPED.fullmatch(figures) and (
        figures[last] != decimal_mark or figures.count(decimal_mark) > 1
    )
    if last < 0 or grouping:
        number = re.sub(r"\D", "", figures)
    else:
        number = re.sub(r"\D", "", figures[:last]) + "." + figures[last + 1 :]
    amount = Decimal(number + (found["power"] or "")) * (1000 if found["thousands"] else 1)
    return -amount if found["sign"] in ("-", "−") else amount
