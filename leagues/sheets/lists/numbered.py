"""A list in which each line starts with a place, perhaps in the middle of a message."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from leagues.sheets.chat import plain_line, plain_name, without_points
from leagues.sheets.dates import parse_date
from leagues.sheets.draft import Draft, WrittenExtras
from leagues.sheets.headers import Hint, role_of
from leagues.sheets.knockouts import split_collector
from leagues.sheets.limits import MAX_OTHER_LINES
from leagues.sheets.lists.remarks import split_remarks
from leagues.sheets.meanings import Meaning
from leagues.sheets.places import MEDALS, Numbered, Place, split_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.refusals import STANDINGS, UnsupportedShape
from leagues.sheets.sheet import Sheet
from leagues.sheets.words import (
    announces_standings,
    could_be_name,
    has_letters,
    is_chatter,
    is_total,
)
from scoring.scheme import Feature

_SHAPE = "a list of places and names"
_EXACT = re.compile(r"([1-9]\d{0,3})\. (.+)")
_ORDINAL = re.compile(r"\b\d{1,3}(?:st|nd|rd|th)\b", re.IGNORECASE)
_AFTERTHOUGHT = re.compile(r"\b(?:also|then|plus|forgot|missed|correction|swap|came)\b", re.I)


def is_exact(sheet: Sheet) -> bool:
    """Nothing but lines such as "1. Ada", which is how the site writes a game for editing."""
    return len(sheet.lines) > 1 and all(_EXACT.fullmatch(line.text) for line in sheet.lines)


def parse_exact(sheet: Sheet, options: ReadOptions) -> Draft | None:
    if not is_exact(sheet):
        return None
    draft, known = Draft(exact=True, shape=_SHAPE), frozenset(options.known_names)
    for line in sheet.lines:
        place, _, text = line.text.partition(". ")
        name, details = read_name(text, known, options, exact=True)
        draft.add(line.where, name, Place(int(place)), details)
    return drop_points(draft, known)


def parse(sheet: Sheet, options: ReadOptions) -> Draft | None:
    top = [plain_line(line.text) for line in sheet.lines[:MAX_OTHER_LINES]]
    found = [each for each in _placings(top) if each and each.rest]
    # One bare number is only the start of a name in a plain list.
    if not found or (len(found) == 1 and found[0].bare and len(top) > 2):
        return None
    texts = [plain_line(line.text) for line in sheet.lines]
    draft, known = Draft(shape=_SHAPE), frozenset(options.known_names)
    standings = announces_standings(sheet.name)
    following = 0
    for line, text, written in zip(sheet.lines, texts, _placings(texts), strict=True):
        numbered = written
        if not numbered and line.number == following and could_be_name(text):
            # There are only three medals, so the rest follow in order.
            numbered = Numbered(Place(len(draft.entries) + 1), text, bare=False)
        if numbered and (text[0] in MEDALS or numbered.rest == text):
            following = line.number + 1
        if numbered and standings:
            draft.skip(line, "It looks like part of a table of standings.")
        elif numbered and numbered.rest not in known and _holds_next_place(numbered):
            detail = "there are several places on this line. Put each on a line of its own."
            draft.error(line.where, "several_places", detail)
        elif numbered:
            name, details = read_name(numbered.rest, known, options)
            draft.add(line.where, name, numbered.place, details)
        elif announces_standings(text) or _heads_standings(text):
            standings = True
        elif not _AFTERTHOUGHT.search(text) and draft.read_heading(line, text):
            standings = standings and "result" not in text.lower()
        elif _may_hold_placings(text, started=bool(draft.entries)):
            draft.skip(line)
    if not draft.entries and not draft.errors:
        raise UnsupportedShape(STANDINGS)
    return drop_points(draft, known)


def read_name(
    text: str, known: Collection[str], options: ReadOptions, *, exact: bool = False
) -> tuple[str, WrittenExtras]:
    """A list's name without the words round it, and the details that they give."""
    text, remarks = split_remarks(text, options)
    name, collector = split_collector(text, known)
    # Where collectors do not count, only punctuation tells one from "Dan Out To Lunch".
    is_remark = not exact and text[len(name) :].startswith((" (", ",", " -"))
    if Feature.KNOCKOUTS in options.features or is_remark:
        text, earlier = split_remarks(name, options)
        remarks |= earlier
    return text if text in known else plain_name(text, exact=exact), WrittenExtras(
        collector, **remarks
    )


def drop_points(draft: Draft, known: Collection[str]) -> Draft:
    games = groupby(draft.entries, key=lambda entry: (entry.played_on, entry.game))
    draft.entries = [
        entry for _, game in games for entry in without_points(list(game), known, exact=draft.exact)
    ]
    return draft


def _holds_next_place(numbered: Numbered) -> bool:
    following = numbered.place.number + 1
    return bool(re.search(rf" {following}(?:st|nd|rd|th|[.)])\W{{1,3}}\w", numbered.rest, re.I))


def _placings(texts: Sequence[str]) -> list[Numbered | None]:
    """Each line's place, but for sentences and dates that merely start with a number."""
    found = [split_place(text) for text in texts]
    numbers = [0, *(each.place.number if each else 0 for each in found), 0]
    doubts = [bool(each and _is_doubtful(each)) for each in found]
    certain = [n for n, doubtful in zip(numbers[1:], doubts, strict=False) if n and not doubtful]
    step = -1 if certain and certain[0] > certain[-1] else 1
    placings: list[Numbered | None] = []
    for index, each in enumerate(found):
        if each and doubts[index]:
            # "5 Jan" is Jan in fifth place only if the lines round it say so.
            before, number, after = numbers[index : index + 3]
            follows = before in (number - step, number) and before and (after != 1 or step < 0)
            fits = follows or after == number + step > 0 or 0 < before < number <= after
            each = each if fits and not is_chatter(each.rest.split()[0]) else None
        placings.append(each)
    return placings


def _is_doubtful(numbered: Numbered) -> bool:
    if date := parse_date(f"1 {numbered.rest.partition(' - ')[0][:30]}"):
        return numbered.bare or date.year is not None
    return numbered.bare and not could_be_name(numbered.rest)


def _heads_standings(text: str) -> bool:
    roles = [role_of(word) for word in text.split()]
    return Hint.SEASON_FIGURE in roles and Meaning.PLAYER in roles and all(roles)


def _may_hold_placings(text: str, *, started: bool) -> bool:
    if _ORDINAL.search(text):
        return True
    if not started or not has_letters(text) or is_total(text):
        return False
    return bool(
        ": " in text or _AFTERTHOUGHT.search(text) or split_place(text) or not is_chatter(text)
    )
