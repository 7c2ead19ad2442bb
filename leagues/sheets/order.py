"""One game's entries as a finishing order: ties, pairs, blanks and re-entries."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from operator import attrgetter
from typing import TypeVar

from leagues.sheets import refusals
from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.knockouts import with_collectors
from leagues.sheets.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from leagues.sheets.names import name_key, tidy_name, without_re_entry
from leagues.sheets.proposal import Line
from leagues.sheets.words import JOINED, LISTED, could_be_name, is_unnamed, quoted
from pubpoker.shared.phrases import listed, ordinal
from scoring.scheme import Feature

AnyLine = TypeVar("AnyLine", bound=Line)


def in_order(entries: Sequence[WrittenPlacing], draft: Draft) -> list[WrittenPlacing]:
    """Winner first. Whatever needs saying about them is added to `draft`."""
    features, has_points = draft.options.features, any(e.points is not None for e in entries)
    lines = (_by_points if has_points else _by_places)(entries, draft)
    if draft.options.re_entries:
        players = [name_key(line.name) for line in lines]
        lines, dropped = best_places(lines, players, as_rebuys=Feature.REBUYS in features)
        for line in dropped:
            draft.warn(line.where, "re_entry", re_entered(line.name))
    return with_collectors(lines, draft) if Feature.KNOCKOUTS in features else lines


def _by_places(entries: Sequence[WrittenPlacing], draft: Draft) -> list[WrittenPlacing]:
    placed = _without_spare_places(_with_places(entries, draft), draft)
    counts = Counter(line.place for line in placed)
    room = {place: after - place for place, after in pairwise(sorted(counts))}
    lines = []
    for line in placed:
        is_one = line.name in draft.known or is_unnamed(line.name) or counts[line.place] > 1
        names = [line.name] if is_one else _sharers(line, room.get(line.place), draft)
        lines += [_named(line, name, line.place, draft) for name in names]
    if len(lines) > MAX_PLAYERS:
        raise refusals.too_many_players(entries[0].where)
    places, firsts = [line.place for line in lines], [line for line in lines if line.place == 1]
    # Sorted, 1, 2, 3, 1, 2 would pass for a game full of ties.
    if len(firsts) > 1 and places.count(2) > 1 and sorted(places) not in (places, places[::-1]):
        detail = "the places start again here. Give each game its own date, or a number."
        draft.error(firsts[1].where, "places_restart", detail)
        return []
    return _with_room_for_ties(sorted(lines, key=attrgetter("place")), draft)


def _by_points(entries: Sequence[WrittenPlacing], draft: Draft) -> list[WrittenPlacing]:
    """For history that kept its points and perhaps nothing else."""
    lines: list[WrittenPlacing] = []
    ranked = sorted(entries, key=lambda entry: (entry.place or math.inf, -(entry.points or 0)))
    for turn, entry in enumerate(ranked, 1):
        above = lines[-1] if lines else Line(None, 0)
        place = above.place if above.unplaced and above.points == entry.points else turn
        line = replace(entry, unplaced=not entry.place)
        lines.append(_named(line, entry.name, entry.place or max(place, above.place), draft))
    return lines


def as_written(entries: Sequence[WrittenPlacing], draft: Draft) -> list[WrittenPlacing]:
    """For a game that ends on chips, whose players the rule book ranks."""
    if not (players := [entry for entry in entries if entry.name]):
        detail = "these dead chips belong to no game. Put them below their game's players."
        draft.error(entries[0].where, "stray_dead_chips", detail)
    return [_named(entry, entry.name, place, draft) for place, entry in enumerate(players, 1)]


def _with_places(entries: Sequence[WrittenPlacing], draft: Draft) -> list[WrittenPlacing]:
    first_out_first = draft.options.first_out_first
    if not (lines := [entry for entry in entries if entry.place]):
        ties: list[list[WrittenPlacing]] = []
        for entry in entries:
            ties.append([*ties.pop(), entry] if ties and entry.shared else [entry])
        for tie in reversed(ties) if first_out_first else ties:
            lines += [replace(entry, place=len(lines) + 1, shared=False) for entry in tie]
    elif first_out_first and lines[0].place < lines[-1].place:
        detail = "the numbers were read as places, 1 being the winner. If they count who went out "
        draft.warn(lines[0].where, "places_kept", f"{detail}first, remove them.")
    return lines


def _without_spare_places(lines: Sequence[WrittenPlacing], draft: Draft) -> list[WrittenPlacing]:
    """A printed score sheet has more places than players."""
    last = max((line.place for line in lines if line.name), default=0)
    spare = [line for line in lines if line.place > last]
    if last and len(spare) == 1:
        detail = f'{ordinal(spare[0].place)} has no name and was left out. Put "?" if it was taken.'
        draft.warn(spare[0].where, "spare_place", detail)
    return [line for line in lines if line.place <= last]


def _sharers(line: WrittenPlacing, room: int | None, draft: Draft) -> list[str]:
    """The names in one place. A comma joins two players only if something bears that out."""
    text = line.name
    names = [name for name in LISTED.split(text) if name]
    if len(names) < 2 or not all(map(could_be_name, names)):
        return [text]
    is_joined = JOINED.search(text)
    plays_alone = any(name in draft.names for name in names)
    if line.shared or plays_alone or room == len(names) or (is_joined and not draft.exact):
        detail = f"{listed(list(map(quoted, names)))} were read as sharing {ordinal(line.place)}."
        draft.warn(line.where, "shared_place", detail)
        return names
    if is_joined or room is None:  # Nothing follows the last place to show how many shared it.
        detail = f"{quoted(text)} was read as one player. If it is more, give each their own line."
        draft.warn(line.where, "maybe_shared", detail)
    return [text]


def _named(line: WrittenPlacing, written: str, place: int, draft: Draft) -> WrittenPlacing:
    """In that place, with the name as it is stored, which is empty for an unnamed player."""
    if not (name := tidy_name(written)):
        detail = f"{ordinal(place)} has no name, so it counts as an unnamed player."
        draft.warn(line.where, "no_name", detail)
    elif len(name) > MAX_NAME_LENGTH:
        detail = f"{quoted(name)} is over the limit of {MAX_NAME_LENGTH} characters. Shorten it."
        draft.error(line.where, "name_too_long", detail)
    name = name if name in draft.known else without_re_entry(name)
    name = "" if is_unnamed(name) and name not in draft.known else name
    is_same = (name, place) == (line.name, line.place)
    return line if is_same else replace(line, name=name, place=place)


def _with_room_for_ties(lines: list[WrittenPlacing], draft: Draft) -> list[WrittenPlacing]:
    """Turn 1, 1, 2 into 1, 1, 3. Places with a gap are left as they are, to be reported."""
    places = [line.place for line in lines]
    spaced = {place: bisect_left(places, place) + 1 for place in places}
    moved = next((line for line in lines if spaced[line.place] != line.place), None)
    if not moved or len(spaced) != places[-1]:
        return lines
    old, new = ordinal(moved.place), ordinal(spaced[moved.place])
    detail = f"{old} follows a shared place, so it counts as {new}, and so on down."
    draft.warn(moved.where, "ties_renumbered", detail)
    return [replace(line, place=spaced[line.place]) for line in lines]


def best_places(
    lines: Sequence[AnyLine], players: Sequence[str | None], *, as_rebuys: bool
) -> tuple[list[AnyLine], list[AnyLine]]:
    """Each player's first line, with the places closed up, and the lines that were dropped.

    `players` says who is on each line. None is someone unnamed.
    """
    keys = [player or position for position, player in enumerate(players)]
    entries: dict[str | int, list[AnyLine]] = {}
    dropped = []
    for key, line in zip(keys, lines, strict=True):
        dropped += [line] if key in entries else []
        entries.setdefault(key, []).append(line)
    kept, index_of = [], {key: index for index, key in enumerate(entries)}
    for own in entries.values():
        best = _with_every_entry(own) if as_rebuys and len(own) > 1 else own[0]
        place = best.place - bisect_left(dropped, best.place, key=attrgetter("place"))
        by = None if best.knocked_out_by is None else index_of[keys[best.knocked_out_by]]
        kept.append(replace(best, place=place, knocked_out_by=by))
    return kept, dropped


def _with_every_entry(entries: Sequence[AnyLine]) -> AnyLine:
    """Each entry after the first is a rebuy, whether or not its line says so."""
    counts = [each.knockouts for each in entries if each.knockouts is not None]
    return replace(
        entries[0],
        rebuys=max(sum(each.rebuys for each in entries), len(entries) - 1),
        addons=sum(each.addons for each in entries),
        knockouts=sum(counts, Decimal(0)) if counts else None,
    )


def re_entered(name: str | None) -> str:
    return f"{name} re-entered, and keeps only their best place."
