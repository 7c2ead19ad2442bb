"""What the points beside a list of names mean: history to keep, an order, or a season's table."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import replace

from leagues.sheets.amounts import decimal_mark_of, is_absence, read_amount
from leagues.sheets.draft import Draft
from leagues.sheets.meanings import Cells
from leagues.sheets.questions import Unclear
from leagues.sheets.words import quoted

_OF_A_GAME = re.compile(r"\b(?:results?|tonight|last night)\b", re.IGNORECASE)


def note_points(draft: Draft, cells: Mapping[str, str], *, strict: bool = False) -> bool:
    """Give each entry the points in its cell, by its `where`. False if none has any."""
    decimal_mark = decimal_mark_of(cells.get(entry.where, "") for entry in draft.entries)
    for index, entry in enumerate(draft.entries):
        points = read_amount(cell := cells.get(entry.where, ""), decimal_mark)
        if points is None and strict and not is_absence(cell):
            detail = f"{quoted(cell)} is not a number. Write it as 120."
            draft.error(entry.where, "bad_points", detail)
        elif points is not entry.written_points:
            draft.entries[index] = replace(entry, written_points=points)
    return any(entry.written_points is not None for entry in draft.entries)


def keep_points(draft: Draft) -> None:
    draft.holding = Cells.POINTS
    scored = (entry for entry in draft.entries if entry.written_points is not None)
    draft.entries = [replace(e, points=e.written_points, written_points=None) for e in scored]


def place_by_points(draft: Draft, *, in_order: bool = True) -> None:
    """Those who are level share a place, unless the rows are `in_order` and the points agree."""
    games, draft.entries = draft.by_game(), []
    for entries in games:
        negated = [-(entry.written_points or 0) for entry in entries]
        ranked = sorted(negated)
        for row, (entry, each) in enumerate(zip(entries, negated, strict=True), 1):
            above, level = bisect_left(ranked, each), bisect_right(ranked, each)
            place = row if in_order and negated == ranked else above + 1
            shared = level - above > 1 and negated != ranked
            draft.entries.append(replace(entry, place=place, shared=shared, written_points=None))


def settle_points(draft: Draft, cells: Cells | None, *, a_game: bool) -> None:
    """`a_game` is true if something besides the rows shows that they are not a season's table."""
    has_places = any(entry.place for entry in draft.entries)
    a_game = a_game or any(entry.played_on or entry.game for entry in draft.entries)
    if cells is None and not (a_game or any(map(_OF_A_GAME.search, draft.titles))):
        wording = "Are these the places in one game, or standings whose points should be kept?"
        game, table = "One game: work out its points", "Standings: keep these points, as one game"
        raise Unclear("game_or_standings", wording, "cells", {"places": game, "points": table})
    if cells is Cells.POINTS or (cells is None and not has_places):
        keep_points(draft)
    elif not has_places:
        place_by_points(draft)
