"""What the points beside a list of names mean: history to keep, an order, or a season's table."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.meanings import Cells
from leagues.sheets.places import Place
from leagues.sheets.proposal import Total
from leagues.sheets.questions import Unclear, game_or_standings, keep_standings

Scores = Mapping[str, Decimal]
"""By `Entry.where`."""

_OF_A_GAME = re.compile(r"\b(?:results?|tonight|last night)\b", re.IGNORECASE)


class Standings(Unclear):
    """A season's table: totals to compare with other sheets' games, or all the history there is."""

    def __init__(self, draft: Draft, scores: Scores, best: int | None) -> None:
        super().__init__(keep_standings())
        self.totals = [
            Total(entry.name, scores[entry.where], entry.where, best=best)
            for entry in draft.entries
            if entry.where in scores and entry.name.strip("?")
        ]
        draft.entries = [replace(entry, place=None) for entry in keep_points(draft, scores).entries]


def keep_points(draft: Draft, scores: Scores) -> Draft:
    draft.holding = str(Cells.POINTS)
    draft.entries = [
        replace(entry, details=replace(entry.details, points=scores[entry.where]))
        for entry in draft.entries
        if entry.where in scores
    ]
    return draft


def by_game(entries: Sequence[WrittenPlacing]) -> list[list[WrittenPlacing]]:
    games: defaultdict[object, list[WrittenPlacing]] = defaultdict(list)
    for entry in entries:
        games[entry.game_key].append(entry)
    return list(games.values())


def place_by_score(draft: Draft, scores: Scores, *, in_order: bool = True) -> Draft:
    """Those who are level share a place, unless the rows are `in_order` and the scores agree."""
    games, draft.entries = by_game(draft.entries), []
    for entries in games:
        negated = [-scores.get(entry.where, Decimal(0)) for entry in entries]
        ranked = sorted(negated)
        for row, (entry, each) in enumerate(zip(entries, negated, strict=True), 1):
            place = row if in_order and negated == ranked else bisect_left(ranked, each) + 1
            shared = bisect_right(ranked, each) - bisect_left(ranked, each) > 1
            draft.entries.append(replace(entry, place=Place(place, shared and negated != ranked)))
    return draft


def settle_points(draft: Draft, scores: Scores, cells: Cells | None, *, a_game: bool) -> Draft:
    """`a_game` is true if something besides the rows shows that they are not a season's table."""
    a_game = a_game or any(entry.played_on or entry.game for entry in draft.entries)
    if cells is None and not (a_game or any(map(_OF_A_GAME.search, draft.titles))):
        raise game_or_standings()
    if cells is Cells.POINTS or (cells is None and not draft.has_places):
        return keep_points(draft, scores)
    if draft.has_places:
        note_points(draft, scores)
    return draft if draft.has_places else place_by_score(draft, scores)


def note_points(draft: Draft, scores: Scores) -> None:
    for index, entry in enumerate(draft.entries):
        if entry.where in scores:
            details = replace(entry.details, written_points=scores[entry.where])
            draft.entries[index] = replace(entry, details=details)


def falls(draft: Draft, scores: Scores) -> bool:
    """True if the scores agree that each game's rows are winner first."""
    scored = (entry for entry in draft.entries if entry.where in scores)
    return all(
        scores[a.where] >= scores[b.where] or a.game_key != b.game_key for a, b in pairwise(scored)
    )
