"""A game's finishing order from who went out, when, and to whom."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from leagues.sheets.draft import Draft, WrittenExtras, WrittenPlacing
from leagues.sheets.names import name_key
from leagues.sheets.places import Place
from leagues.sheets.words import could_be_name, is_unnamed, quoted
from pubpoker.shared.phrases import listed

CLOCK = re.compile(r"(?<![\d.:/-])(\d\d?)[:.](\d\d)(?::(\d\d))?(?![\d./-]) ?([ap])?", re.I)
_HALF_DAY = 12 * 60 * 60


class Kind(Enum):
    JOINED = auto()
    OUT = auto()
    WON = auto()


_KINDS = {
    Kind.OUT: re.compile(
        r"(?:player )?(?:eliminat\w+|elim|bust(?:ed)?(?:[ -]?out)?|knock(?:ed)?[ -]?out|out"
        r"|ko(?:['’]?d)?)",
        re.IGNORECASE,
    ),
    Kind.JOINED: re.compile(
        r"(?:late )?(?:buy[ -]?in|bought in|re-?(?:buy|entry|entered)|reg(?:ister\w*|istration)?"
        r"|entry|entered|joined|(?:check|sign)(?:ed)?[ -]?in|seated)",
        re.IGNORECASE,
    ),
    Kind.WON: re.compile(r"\(?(?:winner|wins?|won|champion)\)?[:!]?", re.IGNORECASE),
}
_WINNER = re.compile(r"(?:winner|won by|champion)\W+(.+)|(.+?)\W+(?:wins|won|winner)\W*", re.I)


def kind_of(cell: str) -> Kind | None:
    return next((kind for kind, words in _KINDS.items() if words.fullmatch(cell)), None)


def winner_in(text: str) -> str:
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


@dataclass
class Log:
    """Events, each filed under the game that the draft is in when it comes."""

    draft: Draft
    _events: list[tuple[WrittenPlacing, Event]] = field(default_factory=list)

    def add(self, event: Event) -> None:
        self.draft.add(event.where, "", None)
        self._events.append((self.draft.entries[-1], event))

    def finish(self) -> Draft:
        self.draft.entries, self.draft.shape = [], "a log of who went out"
        games: dict[tuple[object, ...], tuple[WrittenPlacing, list[Event]]] = {}
        for entry, event in self._events:
            games.setdefault(entry.game_key, (entry, []))[1].append(event)
        for entry, events in games.values():
            self.draft.begin_game(entry.played_on, entry.game, entry.season)
            _add_game(self.draft, _in_time_order(events))
        return self.draft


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
    never_out = (
        exits and not (exits[-1].time or exits[-1].turn) and (exits[0].time or exits[0].turn)
    )
    if not (left or never_out or any(each.by for each in exits) or exits[-1].place):
        detail = f"{quoted(exits[-1].name)} comes last, and was taken to be the winner."
        draft.doubt(exits[-1].where, detail)
    for place, event in enumerate([*left, *reversed(exits)], 1):
        draft.add(event.where, event.name, event.place or Place(place), WrittenExtras(event.by))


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
