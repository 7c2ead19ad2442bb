"""A message about a game that ends on chips: "Ash 9,000", "Ed out", "Dead chips 200"."""

import re
from dataclasses import replace

from leagues.sheets import refusals
from leagues.sheets.chat import plain_line, plain_name
from leagues.sheets.chips import AMOUNT, CARDS, OUT, means_dead_chips, parse_chips, split_hands
from leagues.sheets.dates import find_date, parse_date
from leagues.sheets.draft import Draft
from leagues.sheets.headers import NAMING, role_of
from leagues.sheets.labels import game_number
from leagues.sheets.limits import MAX_CHIP_LINES
from leagues.sheets.meanings import Meaning
from leagues.sheets.names import name_key
from leagues.sheets.places import Numbered, split_place
from leagues.sheets.sheet import Row
from leagues.sheets.words import (
    announces_standings,
    could_be_name,
    has_letters,
    is_chatter,
    is_total,
    quoted,
)
from pubpoker.shared.problems import Problem, Refused

# A stack is a multiple of this, which a place, a day or a year seldom is.
_SMALLEST_CHIP = 25
_YEARS = range(2001, 2100)
_CURE = 'If it is a player, write it like "Ash 9,000" or "Ed out".'

_WON_DRAW = "won (?:the )?draw"
_GAP = r"(?: [-–—=] |[-–—](?=\w)| ?[,;:|=(\[]+ ?| (?:with |on |had )?)"
_PLAYER = re.compile(
    rf"(?P<name>.+?)(?:{_GAP}(?P<stack>{AMOUNT}|{OUT})[)\]]?)?"
    rf"(?:{_GAP}(?:(?:best )?hands?:? )?(?P<hands>{CARDS.pattern}.*?))?"
    rf"(?P<draw>{_GAP}{_WON_DRAW})?[)\].,;|]*",
    re.IGNORECASE,
)
_ALL_OUT = re.compile(rf"(?:{OUT})(?::| [-–—]) ?(?P<names>.*)", re.IGNORECASE)
_GAME_FIRST = re.compile(r"((?:game|g|round) ?\w{1,5})(?::| [-–—]) (.+)", re.IGNORECASE)
_LISTED = re.compile(r",? (?:&|and) |[,;] ")
_LABEL = re.compile(r"(?:(?:players?|names?|final|chips|stacks?|hands?|survivors|out)\W*)+", re.I)
_TABLE_TALK = re.compile(r"^(?:the )?(?:pot|kitty|blinds?|antes?|level|buy[ -]?ins?)\b", re.I)
_NOT_ONE_NAME = re.compile(r"\d{3}|\d:? \w|\d ?k\b|\d[,;|]|[,;|]\d| (?:&|and) |, ", re.IGNORECASE)

_LABELLED = re.compile(r"(?P<best>best |winning )?hands?(?: ?[:=]| [-–—])? (?P<rest>.+)", re.I)
_ROUND_A_NAME = re.compile(r"^\W*(?:(?:to|by|from) )?|(?: (?:with|had))?\W*$", re.IGNORECASE)
_DRAWN = re.compile(rf"(?:(?P<name>[^\d]+) )?{_WON_DRAW}\W*", re.IGNORECASE)


def read_stack_lines(draft: Draft) -> bool:
    if len(draft.sheet.lines) > MAX_CHIP_LINES:
        cure = "Send it in parts, or as a table with columns headed Player and Chips."
        detail = f"This is over the limit of {MAX_CHIP_LINES:,} lines. {cure}"
        raise Refused(Problem("too_many_rows", detail))
    draft.shape = "a list of players and their chips"
    for line in draft.sheet.lines:
        if not _read_known(draft, line, line.text, ": "):  # As the site writes it.
            _read_line(draft, line, plain_line(line.text))
    if not draft.errors and not any(entry.name for entry in draft.entries):
        raise refusals.no_chips()
    return True


def _read_line(draft: Draft, line: Row, text: str) -> None:
    if draft.read_game_title(line, text) or _read_known(draft, line, text, ": "):
        return
    if announces_standings(text):
        raise refusals.unsupported()
    if (game := _GAME_FIRST.fullmatch(text)) and game_number(game[1].lower()):
        draft.start_game(None, game[1].lower())
        _read_line(draft, line, game[2])
    elif out := _ALL_OUT.fullmatch(text):
        for name in filter(None, _LISTED.split(out["names"])):
            _read_player(draft, line, name)
    elif not (_read_hand(draft, line, text) or _read_heading(draft, line, text)):
        _read_player(draft, line, text)


def _read_heading(draft: Draft, line: Row, text: str) -> bool:
    if _LABEL.fullmatch(text):
        draft.used[line.where] = Meaning.HEADING
        return True
    numbered = split_place(text)
    found = _PLAYER.fullmatch(numbered.rest if numbered else text)
    if found and found["stack"] and not role_of(name := found["name"]):
        chips = parse_chips(found["stack"]) or 0
        is_talk = is_chatter(name) and name not in draft.known
        if not (is_talk or _is_a_date(text, name, chips, numbered)):
            return False
    return draft.read_heading(line, text) or bool(parse_date(text))


def _is_a_date(text: str, name: str, chips: int, numbered: Numbered | None) -> bool:
    """Jan 2500 is a player and her chips, but Jan 25 and 2 Jan 2025 are dates."""
    if find_date(name):
        return True
    like_a_year = bool(numbered and numbered.bare) and chips in _YEARS
    unlike_chips = like_a_year or chips <= _SMALLEST_CHIP or chips % _SMALLEST_CHIP > 0
    return unlike_chips and bool(parse_date(text) or parse_date(f"1 {text}"))


def _read_player(draft: Draft, line: Row, text: str) -> None:
    numbered = split_place(text)
    is_place = numbered and numbered.place.number < _SMALLEST_CHIP and has_letters(numbered.rest)
    if numbered and is_place and text.rpartition(" ")[0] not in draft.known:
        text = numbered.rest
    text = text if text in draft.known else plain_name(text, exact=True)
    if _read_known(draft, line, text, " ") or not (found := _PLAYER.fullmatch(text)):
        return
    name = found["name"] if found["name"] in draft.known else plain_name(found["name"], exact=False)
    is_new, chips = name not in draft.known, parse_chips(found["stack"] or "")
    # Nick is a player here, though as a heading it would mean a nickname.
    is_a_name = could_be_name(name) and role_of(name) in (None, *NAMING)
    if is_new and _TABLE_TALK.match(name):
        draft.skip(line, _CURE)
    elif chips is None or (is_new and _NOT_ONE_NAME.search(name) and not is_total(name)):
        draft.error(line.where, "bad_chips", f"{quoted(line.text)} could not be read. {_CURE}")
    elif means_dead_chips(name):
        draft.add(line.where, "", dead_chips=chips)
    elif is_a_name or not is_new:
        hands = tuple(split_hands(found["hands"] or ""))
        draft.add(line.where, name, chips=chips, hands=hands, won_draw=bool(found["draw"]))
        like_a_remark = len(draft.entries) == 1 or any(map(str.islower, name.split()[1:]))
        if is_new and found[0] == name and like_a_remark:
            detail = f"{quoted(name)} was read as a player who went out. Remove it if it is not."
            draft.warn(line.where, "maybe_title", detail)
    elif has_letters(name) and not is_total(name) and (found["stack"] or not is_chatter(name)):
        draft.skip(line, _CURE)


def _read_known(draft: Draft, line: Row, text: str, gap: str) -> bool:
    """A known name stands whatever it looks like, alone or with a stack after `gap`."""
    name, _, stack = (text, "", "") if text in draft.known else text.rpartition(gap)
    if name not in draft.known or means_dead_chips(name) or (chips := parse_chips(stack)) is None:
        return False
    draft.add(line.where, name, chips=chips)
    return True


def _read_hand(draft: Draft, line: Row, text: str) -> bool:
    """Add a hand, or the host's draw, to a player above. False for a line of any other kind."""
    if drawn := _DRAWN.fullmatch(text):
        index = _player_above(draft, drawn["name"] or "")
        if index is None and drawn["name"]:
            return False  # It may be the player's own line.
        _give(draft, line, index)
    elif labelled := _LABELLED.fullmatch(text):
        written = labelled["rest"]
        cards = CARDS.search(written)
        owner = _ROUND_A_NAME.sub("", written.replace(cards[0], "")) if cards else ""
        if cards and owner and (index := _player_above(draft, owner)) is not None:
            _give(draft, line, index, cards[0])
        else:
            # The game's best hand could be anyone's, so it needs a name.
            _give(draft, line, None if labelled["best"] else _player_above(draft), written)
    elif CARDS.fullmatch(text):
        _give(draft, line, _player_above(draft), text)
    else:
        return False
    return True


def _player_above(draft: Draft, name: str = "") -> int | None:
    """The index of this game's entry with that name, or with no name, of its latest."""
    for index in reversed(range(len(draft.entries))):
        if (entry := draft.entries[index]).game_key != draft.game_key:
            break
        if entry.name and (not name or name_key(entry.name) == name_key(name)):
            return index
    return None


def _give(draft: Draft, line: Row, index: int | None, hands: str = "") -> None:
    """Give the entry at that index these hands or, with none, the draw."""
    if index is None:
        detail = (
            f"{quoted(line.text)} belongs to none of the players above it. Write it like "
            '"Best hand: Ash Kh Kd Ks 4c 4d", with the name as it is in the list.'
        )
        draft.error(line.where, "stray_hand", detail)
        return
    entry = draft.entries[index]
    draft.used[line.where] = Meaning.HAND if hands else Meaning.DRAW
    shown = (*entry.hands, *split_hands(hands))
    draft.entries[index] = replace(entry, hands=shown, won_draw=entry.won_draw or not hands)
