"""Games that end on chips: their survivors, their dead chips and their numbers on a night."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.meanings import Meaning
from leagues.sheets.order import player_name
from leagues.sheets.places import parse_place
from leagues.sheets.proposal import ProposedGame
from leagues.sheets.sheet import Row

_NUMBERED = re.compile(r"(?:(?:game|g(?![a-z])|round|match|event|no)\W{0,2})?(.+?)(?: game)?")
_SPELT_OUT = {word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}


def game_number(label: str) -> int | None:
    """The 2 in "2", "game 2", "g2" or "second game". A week's number is not a game's."""
    found = _NUMBERED.fullmatch(label)
    if not found:
        return None
    place = parse_place(found[1])
    return place.number if place else _SPELT_OUT.get(found[1])


def starts_game(draft: Draft, row: Row, text: str) -> bool:
    """Follow a heading such as "Game two" or "Second game". False if the text is not one."""
    label = text.lower().rstrip(":")
    if found := bool((label.startswith("g") or label.endswith("game")) and game_number(label)):
        draft.start_game(None, label)
        draft.used[row.where] = Meaning.GAME
    return found


def stacked_game(
    played_on: date | None, entries: Sequence[WrittenPlacing], known: Collection[str], draft: Draft
) -> ProposedGame | None:
    """The players stay in the order written, since the rule book ranks them."""
    players = [entry for entry in entries if entry.name]
    if not players:
        detail = "these dead chips belong to no game. Put them below their game's players."
        draft.error(entries[0].where, "stray_dead_chips", detail)
        return None
    lines = []
    for place, entry in enumerate(players, 1):
        line = entry.as_line(place)
        lines.append(replace(line, name=player_name(entry.name, line, known, draft)))
    number = game_number(entries[0].game)
    return ProposedGame(played_on, tuple(lines), number, _dead_chips(entries, draft))


def numbered_by_night(games: Sequence[ProposedGame], draft: Draft) -> list[ProposedGame]:
    """`games` are in played order. Numbers that run on from night to night start again at 1."""
    nights: defaultdict[date | None, list[int]] = defaultdict(list)
    for game in games:
        if game.number:
            nights[game.played_on].append(game.number)
    for game in games:
        if game.played_on in nights and not game.number:
            detail = "this has no game number, though others that night do. Give it one, such as 1."
            draft.error(game.lines[0].where, "no_game_number", detail)
    if len(nights) < 2 or any(a[-1] >= b[0] for a, b in pairwise(nights.values())):
        return list(games)
    detail = "the games count through the season, so each night's were numbered from 1."
    draft.warn(games[0].lines[0].where, "games_renumbered", detail)
    seen: Counter[date | None] = Counter()
    renumbered = []
    for game in games:
        seen[game.played_on] += 1
        renumbered.append(replace(game, number=seen[game.played_on]))
    return renumbered


def _dead_chips(entries: Sequence[WrittenPlacing], draft: Draft) -> int:
    players = [entry.details for entry in entries if entry.name]
    given = [each for each in players if each.dead_chips]
    amounts = [each.dead_chips for each in given]
    # A survivor leaves no chips dead, so a figure repeated beside one is the whole game's.
    repeated = len(set(amounts)) == 1 and any(each.chips for each in given)
    in_column = amounts[0] if repeated else sum(amounts)
    rows = [entry for entry in entries if not entry.name]
    in_rows = sum(row.details.dead_chips for row in rows)
    if in_rows and in_column and in_rows != in_column:
        detail = f"this gives {in_rows:,} dead chips, but the column gives {in_column:,}. Keep one."
        draft.error(rows[0].where, "dead_chips_differ", detail)
    return in_rows or in_column
