"""What a chat adds round a name: timestamps, bullets, emphasis, trophies and points."""

import re
from dataclasses import dataclass
from decimal import Decimal

from leagues.sheets.places import MEDALS
from leagues.sheets.words import is_chatter

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_DAY = r"\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{1,4})?"
_STAMP = re.compile(
    rf"(?:\[(?:{_DAY},? )?{_CLOCK}(?:,? {_DAY})?\]|{_DAY},? {_CLOCK} -) ?(?:[^:]{{1,60}}:(?: |$))?",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[•·●◦▪‣]|[-–—*>+] ) ?")
_EMPHASIS = re.compile(r"(?<!\w)([*_]{1,2})([^*_]+)\1(?!\w)")
_QUOTED = re.compile(r'"([^"]+)"')
_EDITED = "<This message was edited>"
_APPLAUSE = f"{MEDALS}🏆🎉👏👑🍻 "
_AMOUNT = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,7}(?:\.\d+)?"
_LABELLED = re.compile(
    rf"(?: [-–—=]|[,:;])? ?[(\[ ]\+?"
    rf"(?:(?:{_AMOUNT}) ?(?:points?|pts?|kos?|knockouts?)\.?|[£$€](?:{_AMOUNT})"
    rf"|[£$€]?(?:{_AMOUNT}) \([\d.]+%|(?<=\()(?:chop(?:ped)?|split|deal|bubble))[)\]]?$",
    re.IGNORECASE,
)
_WON = re.compile(rf"(?:[£$€]({_AMOUNT})|({_AMOUNT}) ?(?:points?|pts?))\W*$", re.IGNORECASE)
_TRAILING = re.compile(
    rf"(?P<mark> [-–—=] ?|[:;] ?|, | ?[(\[]| )\+?(?P<amount>{_AMOUNT})(?:st|nd|rd|th)?[)\]]?$"
)


@dataclass(frozen=True)
class Scored:
    """A name with a number after it."""

    name: str
    amount: float
    set_apart: bool
    """By a dash, a bracket or the like."""


def plain_line(line: str) -> str:
    """The line as it was typed. A timestamp is dropped: a result is often sent the next day."""
    if stamp := _STAMP.match(line):
        line = line[stamp.end() :]
    line = _EMPHASIS.sub(r"\2", line.removesuffix(_EDITED))
    return _BULLET.sub("", line.strip())


def is_stamped(line: str) -> bool:
    return bool(_STAMP.match(line))


def plain_name(text: str, *, exact: bool) -> str:
    """The name without whatever cannot be part of one."""
    name = text.strip(_APPLAUSE) or text
    for _ in range(2):  # There may be both points and a prize.
        name = _LABELLED.sub("", name) or name
    if exact:
        return name
    if quoted := _QUOTED.fullmatch(name):  # A CSV file of one column.
        name = quoted[1]
    before, dash, remark = name.partition(" - ")
    return (before if dash and is_chatter(remark) else name).rstrip(",;! ")


def amount_won(text: str) -> Decimal | None:
    """The prize or the points that `plain_name` would take from the end of it."""
    found = _WON.search(text)
    return Decimal((found[1] or found[2]).replace(",", "")) if found else None


def split_score(name: str) -> Scored | None:
    found = _TRAILING.search(name)
    if not found or not found.start():
        return None
    amount = float(found["amount"].replace(",", ""))
    return Scored(name[: found.start()], amount, found["mark"] != " ")
