"""A finishing order with a line for each player, numbered or not, perhaps inside a message."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any

from leagues.sheets import refusals
from leagues.sheets.amounts import in_pence, read_amount
from leagues.sheets.chat import Scored, amount_won, plain_line, plain_name, split_score
from leagues.sheets.dates import parse_date
from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.headers import NAMING, PLACING, Hint, role_of
from leagues.sheets.knockouts import split_collector
from leagues.sheets.limits import MAX_OTHER_LINES
from leagues.sheets.meanings import Cells, Meaning
from leagues.sheets.places import MEDALS, Numbered, Place, is_finishing_order, split_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.questions import places_or_points
from leagues.sheets.scores import settle_points
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import (
    announces_standings,
    could_be_name,
    has_letters,
    is_chatter,
    is_total,
    is_unnamed,
    quoted,
)
from scoring.scheme import Feature

_SHAPE = "a list of places and names"
_EXACT = re.compile(r"([1-9]\d{0,3})\. (.+)")
_ORDINAL = re.compile(r"\b\d{1,3}(?:st|nd|rd|th)\b", re.IGNORECASE)
_AFTERTHOUGHT = re.compile(r"\b(?:also|then|plus|forgot|missed|correction|swap|came)\b", re.I)
_TIE = re.compile(r"^= ?(?=\w)| ?=$| \(?(?:tied?|joint)\)?$", re.IGNORECASE)
_NUMBERS = re.compile(r"\d+(?:[ ,;]+\d+)+")
_LONGEST = 60
"""Only so much of the end of a line is searched."""
_REMARK = re.compile(
    r"""
    (?<=[^\s,;:(\[+–—-]) [\s,;:(\[+–—-]+
    (?:
        (?:(?P<before>\d)\ ?[x×]?\ ?)?
        (?: (?P<rebuys>re-?buys?) | (?P<addons>add[-\ ]?ons?) )
        (?:\ ?[x×]\ ?(?P<after>\d))?
        | (?P<knockouts>\d{1,2}(?:\.5)?)\ ?(?:kos?|knockouts?)
        | (?:won\ )?(?<!-)[£$€¥](?P<winnings>\d[\d,.]{0,12}(?<=\d))
        | (?P<points>\d[\d,.]{0,12}\ ?(?:points?|pts?))
    )
    [\W]*$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FIELDS = {
    "rebuys": Feature.REBUYS,
    "addons": Feature.ADDONS,
    "knockouts": Feature.KNOCKOUT_COUNTS,
    "winnings": Feature.MONEY,
}


def is_exact(sheet: Sheet) -> bool:
    """Nothing but lines such as "1. Ada", which is how the site writes a game for editing."""
    return len(sheet.lines) > 1 and all(_EXACT.fullmatch(line.text) for line in sheet.lines)


def read_exact(draft: Draft) -> bool:
    if is_exact(draft.sheet):
        draft.exact, draft.shape = True, _SHAPE
        for line in draft.sheet.lines:
            place, _, text = line.text.partition(". ")
            name, details = _read_name(text, draft)
            draft.add(line.where, name, Place(int(place)), **details)
        _drop_points(draft)
    return draft.exact


def read_numbered(draft: Draft) -> bool:
    sheet, known = draft.sheet, draft.known
    top = [plain_line(line.text) for line in sheet.lines[:MAX_OTHER_LINES]]
    found = [each for each in _placings(top) if each and each.rest]
    # One bare number is only the start of a name in a plain list.
    if not found or (len(found) == 1 and found[0].bare and len(top) > 2):
        return False
    texts = [plain_line(line.text) for line in sheet.lines]
    draft.shape = _SHAPE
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
            name, details = _read_name(numbered.rest, draft)
            draft.add(line.where, name, numbered.place, **details)
        elif announces_standings(text) or _heads_standings(text):
            standings = True
        elif not _AFTERTHOUGHT.search(text) and draft.read_heading(line, text):
            standings = standings and "result" not in text.lower()
        elif _may_hold_placings(text, started=bool(draft.entries)):
            draft.skip(line)
    if not draft.entries and not draft.errors:
        raise refusals.unsupported()
    _drop_points(draft)
    return True


def _read_name(text: str, draft: Draft) -> tuple[str, dict[str, Any]]:
    """A name without the words round it, and the details that they give."""
    text, details = _split_remarks(text, draft.options)
    name, details["collector"] = split_collector(text, draft.known)
    # Where collectors do not count, only punctuation tells one from "Dan Out To Lunch".
    is_remark = not draft.exact and text[len(name) :].startswith((" (", ",", " -"))
    if Feature.KNOCKOUTS in draft.options.features or is_remark:
        text, earlier = _split_remarks(name, draft.options)
        details |= earlier
    return text if text in draft.known else plain_name(text, exact=draft.exact), details


def _drop_points(draft: Draft) -> None:
    """Those after the names. "Agent 47" keeps his number."""
    games = [list(game) for _, game in groupby(draft.entries, key=attrgetter("game_key"))]
    draft.entries = []
    for game in games:
        named = [entry for entry in game if entry.name and not is_unnamed(entry.name)]
        scores = _all_scored(sorted(named, key=attrgetter("place")))
        throughout = bool(scores)
        if scores and draft.exact:
            falling = all(a.amount >= b.amount for a, b in pairwise(scores))
            throughout = falling and (scores[0].amount >= 100 or all(s.set_apart for s in scores))
        for entry in game:
            score = None if entry.name in draft.known else split_score(entry.name)
            evident = score and not draft.exact and score.amount >= (10 if score.set_apart else 200)
            name = score.name if score and (throughout or evident) else entry.name
            draft.entries.append(replace(entry, name=name))


def _all_scored(entries: Sequence[WrittenPlacing]) -> list[Scored]:
    """Each entry's number, if all have one and the names still differ without it."""
    scores = [split_score(entry.name) for entry in entries]
    found = [score for score in scores if score]
    distinct = 2 * len({score.name for score in found}) > len(found)
    return found if len(found) == len(scores) > 1 and distinct else []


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


def read_names(draft: Draft) -> bool:
    """Nothing but names, whose order is the result."""
    sheet, known = draft.sheet, draft.known
    order = "first out first" if draft.options.first_out_first else "winner first"
    draft.shape = f"a list of names, {order}"
    named: list[Row] = []
    texts = [plain_line(line.text) for line in sheet.lines]
    # Where most names have a number after them, "Jan 25" is a player and not a date.
    numbered = 2 * sum(1 for text in texts[:100] if split_score(text)) > len(texts[:100])
    if 4 * sum(1 for text in texts if _NUMBERS.fullmatch(text)) > len(texts):
        raise refusals.no_names()
    for line, written in zip(sheet.lines, texts, strict=True):
        text = written if written in known else _TIE.sub("", written)
        name, details = _read_name(text, draft)
        score = split_score(name)
        bare = score.name if score else name
        certain = name in known or (numbered and score and bare.isalpha() and could_be_name(bare))
        if not certain and announces_standings(text):
            raise refusals.unsupported()
        if not certain and role_of(text) in NAMING | PLACING:
            draft.used[line.where] = Meaning.HEADING
        elif not certain and draft.read_heading(line, text):
            continue
        elif certain or could_be_name(bare):
            draft.add(line.where, name, shared=text != written, **details)
            named.append(line)
        elif has_letters(text):
            draft.skip(line, "If it is a player, number the places.")
    if len(named) <= len(draft.warnings) // 2:
        raise refusals.no_result()
    _read_numbers(draft)
    if numbered and len(named) > 2 and not split_score(plain_line(named[0].text)):
        draft.doubt(named[0].where, f"{quoted(named[0].text)} was read as a player.")
    if not draft.has_results:
        _doubt_the_order(draft, named)
    _drop_points(draft)
    return True


def _read_numbers(draft: Draft) -> None:
    """A number after every name is either the place or the points."""
    scores, cells = _all_scored(draft.entries), draft.options.cells
    if not scores or any(entry.name in draft.known for entry in draft.entries):
        return
    pairs = list(zip(draft.entries, scores, strict=True))
    points = {entry.where: Decimal(f"{score.amount:.12g}") for entry, score in pairs}
    games = [sorted(points[entry.where] for entry in game) for game in draft.by_game()]
    if all(map(is_finishing_order, games)) and cells is not Cells.POINTS:
        if _falls(draft, points) and not cells:
            raise places_or_points()
        draft.entries = [replace(e, name=s.name, place=int(s.amount)) for e, s in pairs]
    elif cells is Cells.POINTS or len(games) > 1 or not _falls(draft, points):
        draft.entries = [replace(e, name=s.name, written_points=points[e.where]) for e, s in pairs]
        settle_points(draft, cells, a_game=False)


def _falls(draft: Draft, scores: Mapping[str, Decimal]) -> bool:
    """True if the scores, by each entry's `where`, agree that its game is winner first."""
    pairs = pairwise(entry for entry in draft.entries if entry.where in scores)
    return all(scores[a.where] >= scores[b.where] or a.game_key != b.game_key for a, b in pairs)


def _doubt_the_order(draft: Draft, named: Sequence[Row]) -> None:
    won = {line.where: amount for line in named if (amount := amount_won(plain_line(line.text)))}
    if not (draft.options.first_out_first or _falls(draft, won)):
        draft.doubt(named[0].where, "the order of these names decided, and not their amounts.")
    for above, entry in pairwise(draft.entries):
        if above.shared and entry.shared:
            detail = "each name marked as tied was read as tying with the one above."
            draft.doubt(above.where, detail)
    gaps = [below.number - above.number > 1 for above, below in pairwise(named)]
    if len(gaps) > 1 and not all(gaps):
        for line, apart in ((named[0], gaps[0]), (named[-1], gaps[-1])):
            if apart:
                draft.doubt(line.where, f"{quoted(line.text)} was read as a player.")


def _split_remarks(text: str, options: ReadOptions) -> tuple[str, dict[str, Any]]:
    """The text without "(2 rebuys)", "3 KOs" or "won $50", and those that the league uses."""
    wanted = [field for field, feature in _FIELDS.items() if feature in options.features]
    name, values = text, dict[str, Any]()
    while wanted and (found := _REMARK.search(name, max(len(name) - _LONGEST, 0))):
        if any(f" {name}".endswith(f" {each}") for each in options.known_names):
            break
        name = name[: found.start()]
        values |= {field: _value(field, found) for field in wanted if found[field]}
    if "winnings" in values:
        [values["prize_pence"]] = in_pence([values["winnings"]], options.currency)
    return (name, values) if values else (text, {})


def _value(field: str, found: re.Match[str]) -> Decimal | int | None:
    if field in ("rebuys", "addons"):
        return int(found["before"] or found["after"] or 1)
    return read_amount(found[field])
