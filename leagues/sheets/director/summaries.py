"""The "Action Summary" of an exported page, or its pasted text: a line for each event."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from leagues.sheets.amounts import decimal_mark_of, read_amount
from leagues.sheets.dates import WrittenDate, parse_date, shows_month_first
from leagues.sheets.director.tournament import (
    Entrant,
    SavedTournament,
    TournamentSheet,
    give_places,
)
from leagues.sheets.limits import MAX_PLAYERS
from leagues.sheets.refusals import too_many_players
from leagues.sheets.sheet import Row
from leagues.sheets.words import quoted
from pubpoker.shared.phrases import counted, ordinal
from pubpoker.shared.problems import Problem, Refused

_TIME = re.compile(r"\d\d?:\d\d(?P<seconds>:\d\d)?(?P<half> ?[ap]\.?m\.?)?", re.IGNORECASE)
_STAMPED = re.compile(r"(?P<stamp>.{8,50}?): (?P<text>.+)")
_SIGN = re.compile(r": (?:.+ bought[- ]in|Tournament (?:started|ended))$", re.IGNORECASE)
_EVENTS = {
    kind: re.compile(pattern, re.IGNORECASE)
    for kind, pattern in {
        "started": r"Tournament started",
        "ended": r"Tournament ended",
        "pot": r"Total pot: .*",
        "bought": r"(?P<name>.+) bought[- ]in",
        "rebought": r"(?P<name>.+) re-?bought",
        "added": r"(?P<name>.+) (?:added[- ]on|(?:bought|purchased) an add-?on)",
        "out": r"(?P<name>.+?) (?:was )?busted out(?: by (?P<by>.+))?",
        "ranked": r"(?P<name>.+) ranked (?P<rank>\d{1,4})\w\w(?:, received (?P<won>.+))?",
    }.items()
}
_ADDONS = re.compile(r"Add-ons: .*\((\d{1,4})\)")
_MONEY = re.compile(
    r"[^\d\s]{0,3} ?(?P<figures>\d[\d.,' ]*?)(?: ?[^\d\s]{1,3})?(?:,? and .+|, \D.*)?"
)


@dataclass(frozen=True)
class _Event:
    row: Row
    kind: str
    parts: dict[str, str]
    day: WrittenDate
    time: re.Match[str]


def is_summary(lines: Sequence[Row]) -> bool:
    return any(_SIGN.search(row.text) and _event(row) for row in lines)


def summary_sheets(lines: Sequence[Row]) -> list[TournamentSheet]:
    """One for each tournament, as several may be pasted together."""
    parts = list(_parts(lines))
    return [
        TournamentSheet(
            tuple(rows),
            tuple(rows),
            f"The summary from line {rows[0].number}" if parts[1:] else "",
            tournament=_tournament(rows, events),
        )
        for rows, events in parts
    ]


def _event(row: Row) -> _Event | None:
    stamped = _STAMPED.fullmatch(row.text)
    if not stamped or not (time := _TIME.search(stamped["stamp"])):
        return None
    if not (day := parse_date(stamped["stamp"].replace(time[0], "").strip(" ,"))):
        return None
    for kind, pattern in _EVENTS.items():
        if found := pattern.fullmatch(stamped["text"]):
            return _Event(row, kind, found.groupdict(""), day, time)
    return _Event(row, "other", {}, day, time)


def _parts(lines: Sequence[Row]) -> Iterator[tuple[list[Row], list[_Event]]]:
    """The lines between two summaries are the heading of the second."""
    rows: list[Row] = []
    between: list[Row] = []
    events: list[_Event] = []
    has_ended = False
    for row in lines:
        between.append(row)
        if event := _event(row):
            if has_ended and event.kind in ("bought", "started"):
                yield rows, events
                rows, events, has_ended = [], [], False
            has_ended |= event.kind == "ended"
            events.append(event)
            rows += between
            between = []
    yield rows + between, events


def _tournament(rows: Sequence[Row], events: Sequence[_Event]) -> SavedTournament:
    entrants = _entrants(events)
    ranked = {entrants[each.parts["name"]]: each for each in events if each.kind == "ranked"}
    ranks = {entrant: int(event.parts["rank"]) for entrant, event in ranked.items()}
    give_places(list(entrants.values()), ranks)
    for entrant, event in ranked.items():
        if entrant.place != ranks[entrant]:
            detail = (
                f"{entrant.name} ranked {ordinal(ranks[entrant])}, but came "
                f"{ordinal(entrant.place)} by the order of going out"
            )
            raise _incomplete(event, detail)
    tournament = SavedTournament("a summary from The Tournament Director", list(entrants.values()))
    tournament.warnings += [*_pay(ranked), *_unread_addons(rows, tournament)]
    tournament.read = {each.row.where for each in events if each.kind != "other"}
    start = next((each for each in events if each.kind == "started"), None)
    start = start or next((each for each in events if each.kind == "out"), events[0])
    tournament.started = start.day
    month_first = shows_month_first(each.day for each in events)
    if start.day.ambiguous and month_first is not None:
        tournament.started = _settled(start.day, month_first=month_first)
    tournament.month_first = bool(start.time["half"])
    tournament.titles = [row.text for row in rows[:3] if row.number < events[0].row.number]
    return tournament


def _settled(written: WrittenDate, *, month_first: bool) -> WrittenDate:
    """A date in figures, once it is known which way round they are."""
    day, month = (written.month, written.day) if month_first else (written.day, written.month)
    return replace(written, day=day, month=month, either_way=False)


def _entrants(events: Sequence[_Event]) -> dict[str, Entrant]:
    entrants: dict[str, Entrant] = {}
    moments: dict[object, int] = {}
    for event in events:
        if not (name := event.parts.get("name")):
            continue
        if event.kind == "bought" and name not in entrants:
            entrants[name] = Entrant(name, event.row.where)
            if len(entrants) > MAX_PLAYERS:
                raise too_many_players(event.row.where)
            continue
        if not (entrant := entrants.get(name)):
            raise _incomplete(event, f"{quoted(name)} never bought in")
        if event.kind == "bought" and entrant.out_at is None:
            raise _incomplete(
                event, f"{quoted(name)} buys in twice. Two players may share the name"
            )
        if event.kind in ("bought", "rebought"):
            entrant.rebuys, entrant.out_at = entrant.rebuys + 1, None
        elif event.kind == "added":
            entrant.addons += 1
        elif event.kind == "out":
            # Only the same second makes a tie.
            moment = (event.day, event.time[0]) if event.time["seconds"] else event.row.number
            entrant.out_at = moments.setdefault(moment, len(moments))
            entrant.exits.append(_collectors(event, entrants))
    return entrants


def _collectors(event: _Event, entrants: dict[str, Entrant]) -> list[Entrant]:
    """Commas part them, but a name such as "Finch, Ada" has its own."""
    pieces, found = event.parts["by"].split(", ") if event.parts["by"] else [], []
    while pieces:
        lengths = [n for n in (3, 2, 1) if ", ".join(pieces[:n]) in entrants]
        if not lengths:
            raise _incomplete(event, f"{quoted(pieces[0])} never bought in")
        found.append(entrants[", ".join(pieces[: lengths[0]])])
        del pieces[: lengths[0]]
    return found


def _pay(ranked: dict[Entrant, _Event]) -> Iterator[Problem]:
    sums = {each: _MONEY.fullmatch(event.parts["won"]) for each, event in ranked.items()}
    decimal_mark = decimal_mark_of(found["figures"] for found in sums.values() if found)
    for entrant, found in sums.items():
        won: Decimal | None = read_amount(found["figures"], decimal_mark) if found else None
        entrant.winnings, event = won, ranked[entrant]
        if won is None and event.parts["won"]:
            detail = f"{quoted(event.parts['won'])} is not a sum of money, and was left out."
            yield Problem("prize_left_out", f"{event.row.where}: {detail}")


def _unread_addons(rows: Sequence[Row], tournament: SavedTournament) -> Iterator[Problem]:
    read = sum(each.addons for each in tournament.entrants)
    for row in rows:
        if (found := _ADDONS.fullmatch(row.text)) and int(found[1]) != read:
            detail = f"this gives {counted(int(found[1]), 'add-on')}, but the events show {read}."
            yield Problem("addons_differ", f"{row.where}: {detail} The save has them all.")


def _incomplete(event: _Event, detail: str) -> Refused:
    cure = "Send The Tournament Director's whole Action Summary, or its save."
    return Refused(Problem("broken_summary", f"{event.row.where}: {detail}. {cure}"))
