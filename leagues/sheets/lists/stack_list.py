"""A message about a game that ends on chips: "Ash 9,000", "Ed out", "Dead chips 200"."""

import re
from collections.abc import Collection

from leagues.sheets import refusals
from leagues.sheets.cards import CARDS, split_hands
from leagues.sheets.chat import plain_line, plain_name
from leagues.sheets.chips import AMOUNT, OUT, means_dead_chips, parse_chips
from leagues.sheets.dates import find_date, parse_date
from leagues.sheets.draft import Draft, WrittenExtras
from leagues.sheets.headers import NAMING, role_of
from leagues.sheets.limits import MAX_CHIP_LINES
from leagues.sheets.lists.hand_lines import WON_DRAW, read_hand_line
from leagues.sheets.meanings import Meaning
from leagues.sheets.nights import game_number, starts_game
from leagues.sheets.places import Numbered, split_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.refusals import STANDINGS, UnsupportedShape
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import (
    announces_standings,
    could_be_name,
    has_letters,
    is_chatter,
    is_total,
    quoted,
)

# A stack is a multiple of this, which a place, a day or a year seldom is.
_SMALLEST_CHIP = 25
_YEARS = range(2001, 2100)
_CURE = 'If it is a player, write it like "Ash 9,000" or "Ed out".'

_GAP = r"(?: [-–—=] |[-–—](?=\w)| ?[,;:|=(\[]+ ?| (?:with |on |had )?)"
_PLAYER = re.compile(
    rf"(?P<name>.+?)(?:{_GAP}(?P<stack>{AMOUNT}|{OUT})[)\]]?)?"
    rf"(?:{_GAP}(?:(?:best )?hands?:? )?(?P<hands>{CARDS.pattern}.*?))?"
    rf"(?P<draw>{_GAP}{WON_DRAW.pattern})?[)\].,;|]*",
    re.IGNORECASE,
)
_ALL_OUT = re.compile(rf"(?:{OUT})(?::| [-–—]) ?(?P<names>.*)", re.IGNORECASE)
_GAME_FIRST = re.compile(r"((?:game|g|round) ?\w{1,5})(?::| [-–—]) (.+)", re.IGNORECASE)
_LISTED = re.compile(r",? (?:&|and) |[,;] ")
_LABEL = re.compile(r"(?:(?:players?|names?|final|chips|stacks?|hands?|survivors|out)\W*)+", re.I)
_TABLE_TALK = re.compile(r"^(?:the )?(?:pot|kitty|blinds?|antes?|level|buy[ -]?ins?)\b", re.I)
_NOT_ONE_NAME = re.compile(r"\d{3}|\d:? \w|\d ?k\b|\d[,;|]|[,;|]\d| (?:&|and) |, ", re.IGNORECASE)


def parse(sheet: Sheet, options: ReadOptions) -> Draft:
    if len(sheet.lines) > MAX_CHIP_LINES:
        raise refusals.too_many_chip_lines()
    draft, known = Draft(shape="a list of players and their chips"), frozenset(options.known_names)
    for line in sheet.lines:
        # As the site writes it, where a known name stands whatever it looks like.
        name, _, stack = line.text.rpartition(": ")
        if name in known and (chips := parse_chips(stack)) is not None:
            _add(draft, line, name, WrittenExtras(chips=chips))
        else:
            _read_line(draft, line, plain_line(line.text), known)
    if not draft.errors and not any(entry.name for entry in draft.entries):
        raise refusals.no_chips()
    return draft


def _read_line(draft: Draft, line: Row, text: str, known: Collection[str]) -> None:
    if starts_game(draft, line, text):
        return
    if text in known:
        _add(draft, line, text, WrittenExtras())
    elif announces_standings(text):
        raise UnsupportedShape(STANDINGS)
    elif (game := _GAME_FIRST.fullmatch(text)) and game_number(game[1].lower()):
        draft.start_game(None, game[1].lower())
        _read_line(draft, line, game[2], known)
    elif out := _ALL_OUT.fullmatch(text):
        for name in filter(None, _LISTED.split(out["names"])):
            _read_player(draft, line, name, known)
    elif not (read_hand_line(draft, line, text) or _read_heading(draft, line, text, known)):
        _read_player(draft, line, text, known)


def _read_heading(draft: Draft, line: Row, text: str, known: Collection[str]) -> bool:
    if _LABEL.fullmatch(text):
        draft.used[line.where] = Meaning.HEADING
        return True
    numbered = split_place(text)
    found = _PLAYER.fullmatch(numbered.rest if numbered else text)
    if found and found["stack"] and not role_of(name := found["name"]):
        chips = parse_chips(found["stack"]) or 0
        if not (
            _is_a_date(text, name, chips, numbered) or (is_chatter(name) and name not in known)
        ):
            return False
    return draft.read_heading(line, text) or bool(parse_date(text))


def _is_a_date(text: str, name: str, chips: int, numbered: Numbered | None) -> bool:
    """Jan 2500 is a player and her chips, but Jan 25 and 2 Jan 2025 are dates."""
    if find_date(name):
        return True
    like_a_year = bool(numbered and numbered.bare) and chips in _YEARS
    unlike_chips = like_a_year or chips <= _SMALLEST_CHIP or chips % _SMALLEST_CHIP > 0
    return unlike_chips and bool(parse_date(text) or parse_date(f"1 {text}"))


def _read_player(draft: Draft, line: Row, text: str, known: Collection[str]) -> None:
    numbered = split_place(text)
    is_place = numbered and numbered.place.number < _SMALLEST_CHIP and has_letters(numbered.rest)
    if numbered and is_place and text.rpartition(" ")[0] not in known:
        text = numbered.rest
    text = text if text in known else plain_name(text, exact=True)
    name, _, stack = text.rpartition(" ")
    if text in known:
        _add(draft, line, text, WrittenExtras())
    elif name in known and (chips := parse_chips(stack)) is not None:
        _add(draft, line, name, WrittenExtras(chips=chips))
    elif found := _PLAYER.fullmatch(text):
        _read_parts(draft, line, found, known)


def _read_parts(draft: Draft, line: Row, found: re.Match[str], known: Collection[str]) -> None:
    name = found["name"] if found["name"] in known else plain_name(found["name"], exact=False)
    chips = parse_chips(found["stack"] or "")
    if name not in known and _TABLE_TALK.match(name):
        draft.skip(line, _CURE)
    elif chips is None or (name not in known and _NOT_ONE_NAME.search(name) and not is_total(name)):
        draft.error(line.where, "bad_chips", f"{quoted(line.text)} could not be read. {_CURE}")
    elif name in known or means_dead_chips(name) or _is_a_player(name):
        hands = tuple(split_hands(found["hands"] or ""))
        _add(
            draft, line, name, WrittenExtras(chips=chips, hands=hands, won_draw=bool(found["draw"]))
        )
        like_a_remark = len(draft.entries) == 1 or any(map(str.islower, name.split()[1:]))
        if name not in known and found[0] == name and like_a_remark:
            detail = f"{quoted(name)} was read as a player who went out. Remove it if it is not."
            draft.warn(line.where, "maybe_title", detail)
    elif has_letters(name) and not is_total(name) and (found["stack"] or not is_chatter(name)):
        draft.skip(line, _CURE)


def _is_a_player(name: str) -> bool:
    """Nick is a player here, though as a heading it would mean a nickname."""
    return could_be_name(name) and role_of(name) in (None, *NAMING)


def _add(draft: Draft, line: Row, name: str, details: WrittenExtras) -> None:
    if means_dead_chips(name):
        name, details = "", WrittenExtras(dead_chips=details.chips or 0)
    draft.add(line.where, name, None, details)
