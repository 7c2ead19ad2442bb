"""One game's entries as a finishing order: ties, pairs, blanks and re-entries."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from operator import attrgetter

from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from leagues.sheets.names import name_key, tidy_name, without_re_entry
from leagues.sheets.proposal import Line, ReadOptions
from leagues.sheets.refusals import too_many_players
from leagues.sheets.words import JOINED, LISTED, could_be_name, is_unnamed, quoted
from pubpoker.shared.phrases import listed, ordinal
from scoring.scheme import Feature


def finishing_order(
    entries: Sequence[WrittenPlacing], options: ReadOptions, known: Collection[str], draft: Draft
) -> tuple[Line, ...]:
    """The game's lines, winner first. Whatever needs saying about them is added to `draft`."""
    placed = _without_spare_places(_with_places(entries, options, draft), draft)
    lines = list(_lines(placed, {entry.where for entry in entries if _tied(entry)}, known, draft))
    if len(lines) > MAX_PLAYERS:
        raise too_many_players(entries[0].where)
    if again := _second_game(lines):
        detail = "the places start again here. Give each game its own date, or a number."
        draft.error(again.where, "places_restart", detail)
        return ()
    lines = _with_room_for_ties(sorted(lines, key=attrgetter("place")), draft)
    return tuple(_best_places(lines, options, draft) if options.re_entries else lines)


def order_of_points(
    entries: Sequence[WrittenPlacing], options: ReadOptions, known: Collection[str], draft: Draft
) -> tuple[Line, ...]:
    """As `finishing_order`, for history that kept its points and perhaps nothing else."""
    ranked = sorted(
        entries, key=lambda e: (e.place.number if e.place else math.inf, -(e.details.points or 0))
    )
    lines: list[Line] = []
    for turn, entry in enumerate(ranked, 1):
        points = entry.details.points
        above = lines[-1] if lines else Line(None, 0)
        place = above.place if above.unplaced and above.points == points else turn
        place = entry.place.number if entry.place else max(place, above.place)
        line = replace(entry.as_line(place), unplaced=not entry.place)
        lines.append(replace(line, name=player_name(entry.name, line, known, draft)))
    return tuple(_best_places(lines, options, draft) if options.re_entries else lines)


def _tied(entry: WrittenPlacing) -> bool:
    return bool(entry.place and entry.place.shared)


def _with_places(
    entries: Sequence[WrittenPlacing], options: ReadOptions, draft: Draft
) -> list[Line]:
    lines = [entry.as_line(entry.place.number) for entry in entries if entry.place]
    if not lines:
        ties: list[list[WrittenPlacing]] = []
        for entry in entries:
            ties.append([*ties.pop(), entry] if ties and entry.details.tied else [entry])
        for tie in reversed(ties) if options.first_out_first else ties:
            lines += [entry.as_line(len(lines) + 1) for entry in tie]
        return lines
    if options.first_out_first and lines[0].place < lines[-1].place:
        detail = "the numbers were read as places, 1 being the winner. If they count who went out "
        draft.warn(lines[0].where, "places_kept", f"{detail}first, remove them.")
    return lines


def _without_spare_places(lines: Sequence[Line], draft: Draft) -> list[Line]:
    """A printed score sheet has more places than players."""
    last = max((line.place for line in lines if line.name), default=0)
    spare = [line for line in lines if line.place > last]
    if last and len(spare) == 1:
        detail = f'{ordinal(spare[0].place)} has no name and was left out. Put "?" if it was taken.'
        draft.warn(spare[0].where, "spare_place", detail)
    return [line for line in lines if line.place <= last]


def _lines(
    written: Sequence[Line], tied: Collection[str], known: Collection[str], draft: Draft
) -> Iterator[Line]:
    counts = Counter(line.place for line in written)
    places = sorted(counts)
    room = {place: after - place for place, after in pairwise(places)}
    for line in written:
        text = line.name or ""
        names = [text]
        if text not in known and not is_unnamed(text) and counts[line.place] == 1:
            names = _sharers(line, room.get(line.place), tied=line.where in tied, draft=draft)
        for name in names:
            yield replace(line, name=player_name(name, line, known, draft))


def _sharers(line: Line, room: int | None, *, tied: bool, draft: Draft) -> list[str]:
    """The names in one place. A comma joins two players only if something bears that out."""
    text = line.name or ""
    names = [name for name in LISTED.split(text) if name]
    if len(names) < 2 or not all(map(could_be_name, names)):
        return [text]
    joined = JOINED.search(text)
    plays_alone = any(name in draft.names for name in names)
    if tied or plays_alone or room == len(names) or (joined and not draft.exact):
        detail = f"{listed(list(map(quoted, names)))} were read as sharing {ordinal(line.place)}."
        draft.warn(line.where, "shared_place", detail)
        return names
    if joined or room is None:  # Nothing follows the last place to show how many shared it.
        detail = f"{quoted(text)} was read as one player. If it is more, give each their own line."
        draft.warn(line.where, "maybe_shared", detail)
    return [text]


def player_name(written: str, line: Line, known: Collection[str], draft: Draft) -> str | None:
    if not (name := tidy_name(written)):
        detail = f"{ordinal(line.place)} has no name, so it counts as an unnamed player."
        draft.warn(line.where, "no_name", detail)
        return None
    if len(name) > MAX_NAME_LENGTH:
        detail = f"{quoted(name)} is over the limit of {MAX_NAME_LENGTH} characters. Shorten it."
        draft.error(line.where, "name_too_long", detail)
    if name in known:
        return name
    name = without_re_entry(name)
    return None if is_unnamed(name) and name not in known else name


def _second_game(lines: Sequence[Line]) -> Line | None:
    """Where 1, 2, 3, 1, 2 starts again. Sorted, it would pass for a game full of ties."""
    places = [line.place for line in lines]
    in_order = sorted(places) in (places, places[::-1])
    if in_order or places.count(1) < 2 or places.count(2) < 2:
        return None
    return [line for line in lines if line.place == 1][1]


def _with_room_for_ties(lines: list[Line], draft: Draft) -> list[Line]:
    """Turn 1, 1, 2 into 1, 1, 3. Places with a gap are left as they are, to be reported."""
    places = [line.place for line in lines]
    if not places or len(set(places)) != places[-1]:
        return lines
    spaced = [replace(line, place=bisect_left(places, line.place) + 1) for line in lines]
    if moved := [(old, new) for old, new in zip(lines, spaced, strict=True) if old != new]:
        old, new = moved[0]
        detail = f"{ordinal(old.place)} follows a shared place, so it counts as "
        draft.warn(old.where, "ties_renumbered", f"{detail}{ordinal(new.place)}, and so on down.")
    return spaced


def _best_places(lines: Sequence[Line], options: ReadOptions, draft: Draft) -> list[Line]:
    players = [line.name and name_key(line.name) for line in lines]
    kept, dropped = best_places(lines, players, as_rebuys=Feature.REBUYS in options.features)
    for line in dropped:
        draft.warn(line.where, "re_entry", re_entered(line.name))
    return kept


def best_places(
    lines: Sequence[Line], players: Sequence[str | None], *, as_rebuys: bool
) -> tuple[list[Line], list[Line]]:
    """Each player's first line, with the places closed up, and the lines that were dropped.

    `players` says who is on each line. None is someone unnamed.
    """
    kept: list[Line] = []
    dropped: list[Line] = []
    index_of: dict[str | int, int] = {}
    new_indexes = []
    for position, (line, player) in enumerate(zip(lines, players, strict=True)):
        new_indexes.append(index_of.setdefault(player or position, len(kept)))
        if new_indexes[-1] < len(kept):
            dropped.append(line)
        else:
            above = bisect_left(dropped, line.place, key=attrgetter("place"))
            kept.append(replace(line, place=line.place - above))
    entries: defaultdict[int, list[Line]] = defaultdict(list)
    for index, line in zip(new_indexes, lines, strict=True):
        entries[index].append(line)
    for index, own in entries.items():
        if as_rebuys and len(own) > 1:
            kept[index] = _with_every_entry(kept[index], own)
    return [
        line
        if line.knocked_out_by is None
        else replace(line, knocked_out_by=new_indexes[line.knocked_out_by])
        for line in kept
    ], dropped


def _with_every_entry(best: Line, entries: Sequence[Line]) -> Line:
    """Each entry after the first is a rebuy, whether or not its line says so."""
    counts = [each.knockouts for each in entries if each.knockouts is not None]
    return replace(
        best,
        rebuys=max(sum(each.rebuys for each in entries), len(entries) - 1),
        addons=sum(each.addons for each in entries),
        knockouts=sum(counts, Decimal(0)) if counts else None,
    )


def re_entered(name: str | None) -> str:
    return f"{name} re-entered, and keeps only their best place."
