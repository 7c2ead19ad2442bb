"""The check that follows every reading: names like names, games like games, no result unread."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import groupby, pairwise, takewhile
from math import factorial, prod

from leagues.sheets import refusals
from leagues.sheets.dates import parse_date
from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.headers import Hint, columns_of, role_of
from leagues.sheets.meanings import Meaning
from leagues.sheets.names import without_re_entry
from leagues.sheets.places import is_finishing_order, is_ranking, parse_place, places_in
from leagues.sheets.tables.grid import is_mark, is_player
from leagues.sheets.tables.table import Table
from leagues.sheets.words import (
    anywhere,
    has_letters,
    is_cell_error,
    is_total,
    is_unnamed,
    mentions_total,
    names_other_figures,
    quoted,
)

_NOT_A_NAME = re.compile(
    r"\S@\S+\.\w|[:{}<>|]|.=|[£$€]\d|(?:\b\d+\W+){2}\d|(?:\S+ ){7}| \d+[.)]? [A-Z]|^\d+[.)] "
)
_REMARK = re.compile(r"^[A-Z].*(?:\(| - | \+\d ?)[a-z]|, [a-z]+ [a-z]+$")
_CANCELLED = re.compile(r"cancell?ed|void(?:ed)?|abandoned|postponed|deleted", re.IGNORECASE)
_ROSTER_LENGTH = 8
_MAY_BE_NAMES = (None, Meaning.PLAYER, Meaning.NICKNAME, Hint.OTHER)
_names_another_list = anywhere(
    r"\b(?:seat(?:ing| draw)|table draw|who['’]?s (?:in|playing|coming)|sign[- ]?ups?|rsvps?"
    r"|waiting list|hand rank\w*|(?:weekly|past|previous) (?:winners|champions))\b"
)
_says_first_out = anywhere(
    r"\b(?:order of (?:elimination|exit|going out)|(?:elimination|knock ?out|bust|exit) order"
    r"|out in (?:this )?order|first out first|last to first|reverse order)"
)
_FIELD = re.compile(
    r"(?<![\w.])(\d{1,3}) (?:players|runners|entrants)\b|^(?:players|runners|entrants):? (\d+)$",
    re.IGNORECASE,
)


def check(draft: Draft) -> Iterator[str]:
    """Each reason to doubt the reading. Raises `Refused` if it has no names at all."""
    table = draft.table
    if not draft.exact:
        games = draft.by_game()
        yield from _names(draft.entries, draft.known)
        yield from _titles(draft)
        yield from _games(games)
        yield from _points(games)
        by_rows = table.games and not table.fields.meanings if table else not draft.has_results
        if by_rows and _are_alphabetical(games):
            yield f"{games[0][0].where}: these names in alphabetical order were read as a result."
        if table and all(min(taken[1], taken[2]) < 2 for taken in map(_times_taken, games)):
            yield from _summary_rows(games, draft.known)
    if table:
        yield from _unread_games(table, draft) if table.games else _unread_placings(table, draft)
        yield from _unread_players(table, draft.known)
        yield from _players_as_games(table, draft)
        yield from _divisions(table)
        yield from () if table.games else _cancelled(table, draft)
    for row in draft.rows:
        if draft.meaning_of(row) is Meaning.IGNORE and is_cell_error(error := row.filled[0]):
            yield f"{row.where}: {error} is a formula's error, and this was left out."


def _names(entries: Sequence[WrittenPlacing], known: Collection[str]) -> Iterator[str]:
    first_seen = {entry.name: entry.where for entry in reversed(entries) if entry.name}
    names = [name for name in reversed(first_seen) if not is_unnamed(name)]
    if names and not any(name in known or _has_words(name) for name in names):
        raise refusals.no_names()
    for name in names:
        is_label = is_total(name) or role_of(name) not in _MAY_BE_NAMES
        has_date = any(map(parse_date, name.split(",")))
        is_odd = not _has_words(name) or has_date or _NOT_A_NAME.search(name)
        if (is_label or is_odd or _REMARK.search(without_re_entry(name))) and name not in known:
            yield f"{first_seen[name]}: {quoted(name)} was read as a player."


def _has_words(name: str) -> bool:
    """Unlike "12" or "1st, 2nd"."""
    return has_letters(name) and not all(map(parse_place, re.findall(r"\w+", name)))


def _are_alphabetical(games: Sequence[Sequence[WrittenPlacing]]) -> bool:
    """And too many to be so by chance, as a small game often is."""
    names = [[entry.name.casefold() for entry in game] for game in games]
    orders = prod(factorial(min(len(each), _ROSTER_LENGTH)) for each in names[:_ROSTER_LENGTH])
    return orders >= factorial(_ROSTER_LENGTH) and all(each == sorted(each) for each in names)


def _times_taken(game: Sequence[WrittenPlacing]) -> Counter[int]:
    """Of each place that is not written as a tie."""
    return Counter(entry.place for entry in game if entry.place and not entry.shared)


def _games(games: Sequence[Sequence[WrittenPlacing]]) -> Iterator[str]:
    for game in games:
        places = _times_taken(game)
        # In a lone game, places that start again are an error, which says more.
        is_quiet = len(games) > 1 or len({(e.place, e.shared) for e in game[:2]}) == 1
        if places[1] > 1 and (places[1] == len(game) > 2 or (places[2] > 1 and is_quiet)):
            yield f"{game[0].where}: this was read as one game, though its top places repeat."
        scored = sorted((e.place, e.written_points) for e in game if e.place and e.written_points)
        rises = len(scored) > 2 and all(a[1] < b[1] for a, b in pairwise(scored))
        if rises and any(place != points for place, points in scored):
            yield f"{game[0].where}: 1 was read as the winner, though it has the fewest points."


def _points(games: Sequence[Sequence[WrittenPlacing]]) -> Iterator[str]:
    """Points that are to be kept may be money, or each player's running total."""
    points = [[e.points for e in game if e.points is not None] for game in games]
    if min(map(len, points), default=0) < 2:
        return
    if all(len(set(each)) == 1 for each in points) or all(min(each) < 0 for each in points):
        yield f"{games[0][0].where}: these numbers were read as points, but may be money."
    runs = defaultdict[str, list[Decimal]](list)
    for entry in (entry for game in games for entry in game):
        runs[entry.name].append(entry.points or Decimal(0))
    steps = [b - a for run in runs.values() for a, b in pairwise(run)]
    is_telling = len(games) > 2 and len(steps) > 5
    if is_telling and min(steps) >= 0 and 2 * sum(map(bool, steps)) > len(steps):
        yield f"{games[0][0].where}: these numbers were read as points, but may be running totals."


def _summary_rows(
    games: Sequence[Sequence[WrittenPlacing]], known: Collection[str]
) -> Iterator[str]:
    """Whatever it is called, a row that always counts or adds up the others is no player."""
    played = Counter(entry.name for game in games for entry in game)
    suspects = defaultdict(list)
    for game in games:
        if entry := _summary_of_points(game) or _extra_place(game, alone=len(games) == 1):
            suspects[entry.name].append(entry)
    lasts = {(game[-1].name, game[-1].points) for game in games}
    if len(games) > 1 and len(lasts) == 1 and games[0][-1].points:
        suspects[games[0][-1].name] = [game[-1] for game in games]
    for name, entries in suspects.items():
        if len(entries) == played[name] and name not in known and not is_unnamed(name):
            yield f"{entries[0].where}: {quoted(name)} was read as a player, but may be a total."


def _summary_of_points(game: Sequence[WrittenPlacing]) -> WrittenPlacing | None:
    *others, last = (entry.points or 0 for entry in game)
    scored = list(filter(None, others))
    is_summary = len(scored) > 2 and last in (sum(scored), len(scored), len(others))
    return game[-1] if is_summary else None


def _extra_place(game: Sequence[WrittenPlacing], *, alone: bool) -> WrittenPlacing | None:
    """The first to repeat a place, if those above it are complete and so leave it no room."""
    seen: set[int] = set()
    for index, entry in enumerate(game):
        if not entry.place or entry.shared:
            return None
        if entry.place in seen:
            ties_for_last = entry.place == index == game[index - 1].place
            is_a_tie = alone and ties_for_last and not entry.set_apart
            return entry if max(seen) == index > 2 and not is_a_tie else None
        seen.add(entry.place)
    return None


def _players_as_games(table: Table, draft: Draft) -> Iterator[str]:
    """Games may be named for their hosts, but then the rows name players on the roster too."""
    headings = [table.header.cell(column) for game in table.games for column in game.meanings]
    players = [heading for heading in headings if heading in draft.known]
    if players and draft.known.isdisjoint(entry.name for entry in draft.entries):
        yield f"{table.header.where}: {quoted(players[0])} is a player, but was read as a game."


def _divisions(table: Table) -> Iterator[str]:
    alone = (row for row in table.sheet.rows if len(row.filled) == 1)
    titles = [row for row in alone if role_of(row.text) is Meaning.DIVISION]
    if len({row.text for row in titles}) > 1 and titles[-1] in table.body:
        yield f"{titles[-1].where}: {quoted(titles[-1].text)} was read with the one above."


def _cancelled(table: Table, draft: Draft) -> Iterator[str]:
    for row in table.body:
        notes = (cell for column, cell in enumerate(row.cells) if column not in table.meanings)
        note = next(filter(_CANCELLED.fullmatch, notes), None)
        if note and draft.meaning_of(row) is Meaning.PLAYER:
            yield f"{row.where}: this was read as a result, though it is marked {quoted(note)}."


def _unread_games(table: Table, draft: Draft) -> Iterator[str]:
    """A column of numbers among the games, or one that is a finishing order, may be a game."""
    rows = [row for row in table.body if draft.meaning_of(row) is Meaning.PLAYER]
    columns = [column for game in table.games for column in game.meanings]
    headings = set(map(table.header.cell, columns))
    unread, names = defaultdict(list), {entry.name for entry in draft.entries}
    is_result = is_mark if table.fields.has_names else names.__contains__
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell and column not in table.meanings and is_result(cell):
                unread[column].append(cell)
    for column, cells in unread.items():
        heading = table.header.cell(column)
        places = places_in(cells)
        ranks = is_finishing_order(sorted(places)) and is_ranking(places)
        is_among = min(columns) < column <= max(columns) + 1 and len(cells) > 1
        is_known = role_of(heading) or is_total(heading) or mentions_total(heading)
        is_like = is_among or is_cell_error(heading) or (ranks and places != sorted(places))
        if is_like and not table.is_unread(column) and (heading in headings or not is_known):
            which = quoted(heading) if heading else "this has no heading, and"
            yield f"{table.sheet.where(rows[0], column)}: {which} was left out, but may be a game."


def _unread_placings(table: Table, draft: Draft) -> Iterator[str]:
    """Another column of places or players, or other rows with a first and a second place."""
    header, fields = table.header, table.fields
    for meaning in (Meaning.PLACE, Meaning.PLAYER):
        read = fields.find(meaning)
        for column in columns_of(meaning, header):
            is_rival = meaning is Meaning.PLACE or header.cell(column) == header.cell(read)
            differs = any(row.cell(column) not in ("", row.cell(read)) for row in table.body)
            if is_rival and differs and read is not None and column not in table.meanings:
                where = table.sheet.where(header, column)
                yield f"{where}: a second column headed {quoted(header.cell(column))} was left out."
    firsts, seconds = [], []
    for row in table.sheet.rows:
        if draft.meaning_of(row) is Meaning.IGNORE and not table.layout.keep:
            places = places_in(row.filled[:2])
            if any(map(is_player, row.filled[:3])) and Meaning.EVENT not in table.fields:
                firsts += [row.where] if 1 in places else []
                seconds += [row.where] if 2 in places else []
    if firsts and seconds:
        yield f"{firsts[0]}: this was left out, but may be the winner of another game."


def _unread_players(table: Table, known: Collection[str]) -> Iterator[str]:
    """A remembered layout may end above this week's new players, or omit one who now counts."""
    for row in table.omitted:
        if (name := table.fields.name(row)) in known or not table.games:
            yield f"{row.where}: {quoted(name or row.text)} was left out, as it was last time."
    last = table.body[-1].number if table.body and table.layout.match and table.layout.last else 0
    for row in table.sheet.rows:
        name = table.fields.name(row)
        if row.number > last > 0 and is_player(name) and any(map(is_mark, row.cells)):
            yield f"{row.where}: {quoted(name)} was left out, but may be a player."


def _titles(draft: Draft) -> Iterator[str]:
    """What stands above the players may say that they are not a result, or not all of it."""
    sheet, table, options = draft.sheet, draft.table, draft.options
    above = takewhile(lambda row: draft.meaning_of(row) is not Meaning.PLAYER, sheet.lines)
    titles = [(row.where, row.text) for row in (table.titles if table else above)]
    count = len(draft.entries) if len({e.game_key for e in draft.entries}) == 1 else 0
    for where, title in titles:
        is_reversed = _says_first_out(title) and not options.first_out_first
        if draft.entries and is_reversed and draft.entries[0].place < 2:
            yield f"{where}: under {quoted(title)}, the first player was read as the winner."
        elif _names_another_list(title) and not table:
            yield f"{where}: the names under {quoted(title)} were read as a result."
        elif (field := _FIELD.search(title)) and 0 < count < int(field[1] or field[2]):
            yield f"{where}: this says {quoted(field[0])}, but the game was read as one of {count}."
    if table and table.games and table.fields.has_names and not draft.stated:
        for title in filter(names_other_figures, [sheet.name, sheet.rows[0].text]):
            yield f"The numbers under {quoted(title)} were read as {draft.holding}."
        days = [day for day, _ in groupby(entry.played_on for entry in draft.entries) if day]
        if len(set(days)) < len(days):
            yield f"{table.header.where}: the same dates come again, and were read as more games."
