"""Logs of who went out, when and to whom, in a table or in sentences, as finishing orders."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import pairwise

from leagues.sheets.chat import plain_line
from leagues.sheets.draft import Draft
from leagues.sheets.headers import TOP
from leagues.sheets.knockouts import means_nobody
from leagues.sheets.limits import MAX_CELL_LENGTH
from leagues.sheets.meanings import Meaning
from leagues.sheets.names import name_key
from leagues.sheets.places import Place, parse_place, split_place
from leagues.sheets.sheet import Row
from leagues.sheets.tables.records import follow_game, is_record
from leagues.sheets.tables.table import Columns, Table
from leagues.sheets.words import could_be_name, has_letters, is_unnamed, quoted
from pubpoker.shared.phrases import listed

CLOCK = re.compile(r"(?<![\d.:/-])(\d\d?)[:.](\d\d)(?::(\d\d))?(?![\d./-]) ?([ap])?", re.I)
_HALF_DAY = 12 * 60 * 60
_THE_END = re.compile(r"(?:tournament|game) ?(?:end(?:ed)?|over|finished)", re.IGNORECASE)
_SMALL_HOURS = 6
_TIME = re.compile(r"\[?(\d\d?[:.]\d\d(?::\d\d)? ?(?:[ap]m\b)?)\]?\W*", re.IGNORECASE)
_PLACE = r"(?: in (?P<place>\w+)(?: place)?)?"
_WINNER = re.compile(r"(?:winner|won by|champion)\W+(.+)|(.+?)\W+(?:wins|won|winner)\W*", re.I)
_SENTENCES = tuple(
    re.compile(rf"{pattern}[.!]*", re.IGNORECASE)
    for pattern in (
        r"(?P<name>[^,(]+?) (?:was |is |got |has been )?(?:(?:knocked|taken|busted|went) out|out"
        rf"|eliminated|busted|ko['’]?e?d?){_PLACE}(?:,? (?:by|to) (?P<by>[^,(]+?))?",
        r"(?P<by>[^,(]+?) (?:(?:knock(?:s|ed)|takes|took) out|eliminate[sd]|bust(?:s|ed)"
        rf"|ko['’]?(?:s|e?d)) (?P<name>[^,(]+?){_PLACE}",
    )
)


class Kind(Enum):
    """Each by the words for it."""

    OUT = (
        r"(?:player )?(?:eliminat\w+|elim|bust(?:ed)?(?:[ -]?out)?|knock(?:ed)?[ -]?out|out"
        r"|ko(?:['’]?d)?)"
    )
    JOINED = (
        r"(?:late )?(?:buy[ -]?in|bought in|re-?(?:buy|entry|entered)|reg(?:ister\w*|istration)?"
        r"|entry|entered|joined|(?:check|sign)(?:ed)?[ -]?in|seated)"
    )
    WON = r"\(?(?:winner|wins?|won|champion)\)?[:!]?"


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind | None:
    return next((kind for kind in Kind if re.fullmatch(kind.value, cell, re.IGNORECASE)), None)


def _winner_in(text: str) -> str:
    """The name in "Winner: Ada" or "Ada wins"."""
    found = _WINNER.fullmatch(text)
    name = (found[1] or found[2]).rstrip("!.") if found else ""
    return name if could_be_name(name) else ""


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    where: str
    name: str
    by: str = ""
    time: str = ""
    turn: int | None = None
    """Its number in a column that counts the exits, from either end."""
    place: Place | None = None


def read_events(draft: Draft, events: Iterable[Event]) -> None:
    """Each is filed under the game that the draft is in when it comes."""
    games = defaultdict(list)
    for event in events:
        draft.add(event.where, "")
        games[draft.game_key].append(event)
    draft.entries, draft.shape = [], "a log of who went out"
    for game_key, own in games.items():
        draft.game_key = game_key
        _add_game(draft, _in_time_order(own))


def _in_time_order(events: list[Event]) -> list[Event]:
    exits = [event for event in events if event.kind is Kind.OUT]
    if not exits:
        return events
    if all(event.place for event in exits):
        return sorted(events, key=lambda each: -each.place.number if each.place else -10_000)
    if sum(event.turn is None for event in exits) < 2 <= len(exits):
        numbered = sorted((e for e in events if e.turn is not None), key=lambda e: e.turn or 0)
        spare = [event for event in events if event.turn is None]
        return min(numbered + spare, numbered[::-1] + spare, key=_impossibilities)
    if len(set(times := _times(events))) > 1 and times != sorted(times):
        if times == sorted(times, reverse=True):
            return events[::-1]
        return [event for _, event in sorted(zip(times, events, strict=True), key=lambda p: p[0])]
    return min(events, events[::-1], key=_impossibilities) if len(set(times)) < 2 else events


def _times(events: Sequence[Event]) -> list[int]:
    """Seconds since the game began, which was after the longest gap on a twelve-hour clock."""
    clocks = [CLOCK.search(event.time) for event in events]
    if sum(1 for clock in clocks if not clock) > 1 or not any(clocks):
        return []
    dial = [
        (int(c[1]) * 3600 + int(c[2]) * 60 + int(c[3] or 0)) % _HALF_DAY if c else None
        for c in clocks
    ]
    known = sorted({each for each in dial if each is not None})
    _, start = max((b - a, b) for a, b in pairwise([known[-1] - _HALF_DAY, *known]))
    # The one player with no time never went out.
    return [_HALF_DAY if each is None else (each - start) % _HALF_DAY for each in dial]


def _impossibilities(events: Sequence[Event]) -> int:
    """How often, in this order, someone acts after they are out or wins before the end."""
    out: set[str] = set()
    count = 0
    for index, event in enumerate(events, 1):
        count += name_key(event.by) in out or (event.kind is Kind.WON and index < len(events))
        if event.kind is Kind.OUT:
            out.add(name_key(event.name))
        elif event.kind is Kind.JOINED:
            count += name_key(event.name) in out
    return count


def _add_game(draft: Draft, events: Sequence[Event]) -> None:
    exits = [event for event in events if event.kind is Kind.OUT]
    left = _still_in(events)
    if len(left) > 1:
        names = listed([quoted(each.name) for each in left[:5]])
        detail = f"this game ends with {names} still in. Add who went out, or check the spellings."
        draft.error(events[-1].where, "no_winner", detail)
        return
    if not left and exits[-1].by:
        detail = "everyone in this game went out. Check its last rows."
        draft.error(exits[-1].where, "no_winner", detail)
        return
    timed = [bool(each.time or each.turn) for each in exits]
    if not (left or timed[0] > timed[-1] or any(each.by for each in exits) or exits[-1].place):
        detail = f"{quoted(exits[-1].name)} comes last, and was taken to be the winner."
        draft.doubt(exits[-1].where, detail)
    for place, event in enumerate([*left, *reversed(exits)], 1):
        draft.add(event.where, event.name, event.place or Place(place), collector=event.by)


def _still_in(events: Sequence[Event]) -> list[Event]:
    """Those who joined, or knocked someone out, and did not go out afterwards."""
    has_register = any(event.kind is Kind.JOINED for event in events)
    went_out = {name_key(event.name) for event in events if event.kind is Kind.OUT}
    left: dict[str, Event] = {}
    for event in events:
        if event.kind is not Kind.OUT:
            left[name_key(event.name)] = event
            continue
        left.pop(name_key(event.name), None)
        # Only the last knockout is proof that someone who had gone out came back.
        survives = name_key(event.by) not in went_out or event is events[-1]
        if event.by and survives and not (has_register or is_unnamed(event.by)):
            left.setdefault(name_key(event.by), _winner(event))
    if not left and has_register and events[-1].by:
        return [_winner(events[-1])]
    return list(left.values())


def _winner(last_out: Event) -> Event:
    return Event(Kind.WON, f"{last_out.where} (the winner)", last_out.by)


def events_in_table(table: Table, draft: Draft) -> Iterator[Event]:
    """A clock's log has other events among the exits."""
    fields, ended, games = table.fields, False, 1
    for row in table.body:
        event = fields.cell(row, Meaning.EVENT)
        is_brief = len(row.filled) < 3 and not fields.cell(row, Meaning.DATE)
        if is_brief and (winner := _winner_in(row.text)):
            yield Event(Kind.WON, row.where, winner)
        elif event and not kind_of(event):
            ended = ended or bool(_THE_END.fullmatch(event))
        elif not is_record(table, draft, row):
            continue
        elif _runs_past_midnight(draft, row, fields) or follow_game(draft, row, fields):
            numbered = fields.find(Meaning.WEEK, Meaning.GAME) is not None
            if ended and kind_of(event) is Kind.JOINED and not numbered:
                ended, games = False, games + 1
                draft.start_game(None, f"game {games}")
            yield _event_in_row(row, fields)


def _runs_past_midnight(draft: Draft, row: Row, fields: Columns) -> bool:
    """A game belongs to the date on which it started."""
    clock = CLOCK.search(fields.cell(row, Meaning.DATE))
    if not (clock and draft.entries):
        return False
    hour, half = int(clock[1]), (clock[4] or "").lower()
    midnight = not (hour or int(clock[2]))  # Which is how a program writes a date with no time.
    return half != "p" and (hour % 12 if half else hour) < _SMALL_HOURS and not midnight


def _event_in_row(row: Row, fields: Columns) -> Event:
    by, turn = fields.cell(row, Meaning.KNOCKED_OUT_BY), fields.cell(row, Meaning.EXIT_ORDER)
    won = any(kind_of(cell) is Kind.WON for cell in (by, turn, row.filled[0]))
    kind = kind_of(fields.cell(row, Meaning.EVENT)) or (Kind.WON if won else Kind.OUT)
    counted = parse_place(turn) if kind is Kind.OUT else None
    return Event(
        kind,
        row.where,
        fields.name(row),
        by if kind is Kind.OUT and not means_nobody(by) else "",
        row.cell(fields.find(Meaning.TIME, Meaning.DATE)),
        counted.number if counted else None,
        parse_place(fields.cell(row, Meaning.PLACE)) if kind is not Kind.JOINED else None,
    )


def read_log_lines(draft: Draft) -> bool:
    """Such as "20:10 Cy knocked out by Bo", "Ada busts Bo" and "Ada wins"."""
    top = [(line.text, _event_in_line(line)) for line in draft.sheet.lines[:TOP]]
    exits = sum(1 for _, event in top if event and event.kind is Kind.OUT)
    others = [split_place(plain_line(text)) for text, event in top if not event]
    if exits < 2 or exits <= len(others) or any(each and not each.bare for each in others):
        return False
    read_events(draft, _events_in_lines(draft))
    return True


def _event_in_line(line: Row) -> Event | None:
    text = plain_line(line.as_typed or line.text)[:MAX_CELL_LENGTH]
    time = _TIME.match(text)
    text = text[time.end() :] if time else text
    if winner := _winner_in(text):
        return Event(Kind.WON, line.where, winner, time=time[1] if time else "")
    found = next(filter(None, (sentence.fullmatch(text) for sentence in _SENTENCES)), None)
    if not found or not could_be_name(found["name"]) or split_place(text):
        return None
    by, place = found["by"] or "", parse_place(found["place"] or "")
    return Event(Kind.OUT, line.where, found["name"], by, time[1] if time else "", place=place)


def _events_in_lines(draft: Draft) -> Iterator[Event]:
    for line in draft.sheet.lines:
        if event := _event_in_line(line):
            yield event
        elif not draft.read_heading(line) and draft.entries and has_letters(line.text):
            draft.skip(line, 'If someone went out, write it like "Cy knocked out by Bo".')
