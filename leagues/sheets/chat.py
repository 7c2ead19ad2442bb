"""What a chat adds round a name: timestamps, bullets, emphasis, trophies and points."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from leagues.sheets.draft import WrittenPlacing
from leagues.sheets.places import MEDALS
from leagues.sheets.words import is_chatter, is_unnamed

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


def all_scored(entries: Sequence[WrittenPlacing]) -> list[Scored] | None:
    """Each entry's number, if all have one and the names still differ without it."""
    scores = [split_score(entry.name) for entry in entries]
    found = [score for score in scores if score]
    distinct = 2 * len({score.name for score in found}) > len(found)
    return found if len(found) == len(scores) > 1 and distinct else None


def without_points(
    entries: Sequence[WrittenPlacing], known: Collection[str], *, exact: bool
) -> list[WrittenPlacing]:
    """One game's entries, less the points after the names. "Agent 47" keeps his number."""
    named = [entry for entry in entries if entry.name and not is_unnamed(entry.name)]
    named.sort(key=lambda entry: entry.place.number if entry.place else 0)
    scores = all_scored(named) or []
    falling = bool(scores) and all(a.amount >= b.amount for a, b in pairwise(scores))
    if exact:
        throughout = falling and (scores[0].amount >= 100 or all(s.set_apart for s in scores))
    else:
        throughout = bool(scores)

    def stripped(entry: WrittenPlacing) -> WrittenPlacing:
        score = None if entry.name in known else split_score(entry.name)
        evident = score and not exact and score.amount >= (10 if score.set_apart else 200)
        return replace(entry, name=score.name) if score and (throughout or evident) else entry

    return list(map(stripped, entries))
