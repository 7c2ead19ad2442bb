"""Free text as a list: a post with several places on a line gets a line for each."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from leagues.sheets import refusals
from leagues.sheets.chat import plain_line, plain_name, split_score
from leagues.sheets.dates import MONTH
from leagues.sheets.knockouts import split_collector
from leagues.sheets.labels import read_label
from leagues.sheets.limits import MAX_ROWS
from leagues.sheets.places import MEDALS, ORDINALS, Place, parse_place, split_place
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import CHATTER, LISTED, could_be_name
from pubpoker.shared.phrases import ordinal

_MARKER = re.compile(
    rf"(?<![\w/.:£$€-])(?:(?:joint |equal |tied |=|T(?=\d))?(?:\d{{1,3}}(?:st|nd|rd|th)\b=?"
    rf"|\b(?:{'|'.join(ORDINALS)})\b)(?: place\b)?|(?<!week )(?<!game )=?#?\d{{1,3}}=?[.):](?!\d)"
    rf"|#\d{{1,3}}\b|winner\b|won\b|runner[ -]up\b)|[{MEDALS}]",
    re.IGNORECASE,
)
_A_MONTH = re.compile(rf" (?:of )?{MONTH}", re.IGNORECASE)
_FILLER = (
    r"(?:and|with|then|was|is|came|coming|finished|finishing|took|taking|in|by|to|went|goes|for"
    r"|our|the(?= |$)(?! [A-Z])|it|again)"
)
_EDGES = re.compile(
    rf"^(?:[\s,;:|/.!–—)-]|{_FILLER}\b)+|(?:[\s,;:|/!–—(-]|\b{_FILLER}|(?<!\b\w)\.)+$"
)
_SENTENCE_END = r"(?<=\w\w)(?<!\b[MDSJ]r)(?<!\bMrs)(?<!\bSt)[.!] |[!🏆🎉👏🍻]"
_AFTER_NAMES = re.compile(f"{_SENTENCE_END}|(?i:{CHATTER})")
_LEAD_IN = re.compile(r"(.*(?:[:!]| [-–—]|\w\w\.|(?i:\b(?:congrat\w+|well done) to))) (.+)")
_HEADED_LIST = re.compile(r"(.+?)(?::| [-–—]) (.+)")


def unfold(sheet: Sheet, known: Collection[str]) -> Sheet:
    """The sheet itself, unless it has something to unfold."""
    lines: list[Row] = []
    for line in sheet.lines:
        parts = _parts(plain_line(line.as_typed or line.text), known, alone=len(sheet.lines) == 1)
        for number, part in enumerate(parts, 1):
            lines.append(Row(f"{line.where}, part {number}", line.number, (part,)))
        lines += [] if parts else [line]
        if len(lines) > 2 * MAX_ROWS:
            raise refusals.too_many_rows()
    if len(lines) == len(sheet.lines):
        return sheet
    return replace(sheet, rows=tuple(lines), lines=tuple(lines), faults=())


def _parts(text: str, known: Collection[str], *, alone: bool) -> list[str]:
    numbered = split_place(text)
    if text in known or (numbered and numbered.rest in known):
        return []
    markers = _without_dates(text, list(_MARKER.finditer(text)))
    if len(spelt := [each for each in markers if each[0][-1] not in ".):"]) > 1:
        markers = spelt
    if len({_place(marker[0]) for marker in markers}) > 1:
        return list(_placings(text, markers))
    return [] if markers and not markers[0].start() else _names(text, alone=alone)


def _place(marker: str) -> Place | None:
    return Place(1) if marker.lower() == "won" else parse_place(marker)


def _without_dates(text: str, markers: list[re.Match[str]]) -> list[re.Match[str]]:
    """Before the places start, "2nd Jan" is a date. Among them, it is a player."""
    markers = [marker for marker in markers if _place(marker[0])]
    if markers and read_label(text[: markers[0].end() + 12].partition(":")[0]):
        following = markers[1][0] if len(markers) > 1 else "1"
        is_day = _A_MONTH.match(text, markers[0].end()) or text[: markers[0].start()].strip()
        if is_day and _place(following) == Place(1):
            return markers[1:]
    return markers


def _placings(text: str, markers: Sequence[re.Match[str]]) -> Iterator[str]:
    lead, last = text[: markers[0].start()], text[markers[-1].end() :]
    between = [text[a.end() : b.start()] for a, b in pairwise(markers)]
    final = _AFTER_NAMES.split(last)[0]
    intro = _LEAD_IN.fullmatch(lead.strip())
    first = intro[2] if intro else lead
    if last[:1] not in ".!," and _is_name(_trimmed(final)):
        names, title = [*between, final], lead
    else:  # "Ada 1st, Bo 2nd"
        names, title = [first, *between], intro[1] if intro else ""
    names = [_trimmed(name) for name in names]
    in_a_sentence = lead.strip()[-1:] not in ":.!-–—" and any(name[:1].islower() for name in names)
    if in_a_sentence or 3 * sum(map(_is_name, names)) <= 2 * len(names):
        return
    if title := title.strip(" ,;:-–—"):
        yield title
    for marker, name in zip(markers, names, strict=True):
        place = _place(marker[0]) or Place(1)
        yield f"{'=' * place.shared}{ordinal(place.number)}: {name}"


def _trimmed(text: str) -> str:
    return _EDGES.sub("", text[:200])


def _is_name(text: str) -> bool:
    name, _ = split_collector(text, ())
    name = plain_name(name, exact=False)
    scored = split_score(name)
    return could_be_name(scored.name if scored else name)


def _names(text: str, *, alone: bool) -> list[str]:
    """Such as "Week 3: Ada, Bo, Cy"."""
    headed = _HEADED_LIST.fullmatch(text)
    if headed and not (read_label(headed[1]) or "result" in headed[1].lower() or alone):
        return []
    names = [_trimmed(name) for name in LISTED.split(headed[2] if headed else text * alone)]
    if len(names) < (2 if headed else 3) or not all(map(_is_name, names)):
        return []
    return [headed[1], *names] if headed else names
