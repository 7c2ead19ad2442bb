"""Nothing but names, one to a line, whose order is the result."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import groupby, pairwise

from leagues.sheets.chat import all_scored, plain_line, plain_name, split_score
from leagues.sheets.draft import Draft, Entry
from leagues.sheets.headers import NAMING, PLACING, role_of
from leagues.sheets.meanings import Cells
from leagues.sheets.places import Place, is_ranking
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.refusals import STANDINGS, OtherShape, no_result
from leagues.sheets.shapes.fit import Fit, Reading
from leagues.sheets.shapes.numbered import drop_points
from leagues.sheets.shapes.scores import falls, settle_points
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import announces_standings, could_be_name, has_letters, quoted

# Fewer names than this fall into alphabetical order too often for it to mean anything.
_ROSTER_LENGTH = 8


def fit(sheet: Sheet, options: ReadOptions) -> Reading:
    order = "first out first" if options.first_out_first else "winner first"
    return Reading(Fit.LAST_RESORT, f"a list of names, {order}", partial(_read, sheet, options))


def _read(sheet: Sheet, options: ReadOptions) -> Draft:
    known = frozenset(options.known_names)
    draft = Draft()
    named: list[Row] = []
    texts = [plain_line(line.text) for line in sheet.lines]
    # Where most names have a number after them, "Jan 25" is a player and not a date.
    numbered = 2 * sum(1 for text in texts[:100] if split_score(text)) > len(texts[:100])
    for line, text in zip(sheet.lines, texts, strict=True):
        name = text if text in known else plain_name(text, exact=False)
        score = split_score(name)
        bare = score.name if score else name
        certain = text in known or (numbered and score and bare.isalpha() and could_be_name(bare))
        if not certain and announces_standings(text):
            raise OtherShape(STANDINGS)
        if not certain and (role_of(text) in NAMING | PLACING or draft.read_heading(text)):
            continue
        if certain or could_be_name(bare):
            draft.add(line.where, name, None)
            named.append(line)
        elif has_letters(text):
            draft.skip(line, "If it is a player, number the places.")
    if len(named) <= len(draft.warnings) // 2:
        raise no_result()
    _read_numbers(draft, known, options.cells)
    if not draft.has_results:
        _warn_of_doubts(draft, named)
    return drop_points(draft, known)


def _read_numbers(draft: Draft, known: Collection[str], cells: Cells | None) -> None:
    """A number after every name is either the place or the points."""
    scores = all_scored(draft.entries)
    if not scores or any(entry.name in known for entry in draft.entries):
        return
    amounts = [score.amount for score in scores]
    places = [int(amount) for amount in amounts]
    games = [list(game) for _, game in groupby(zip(draft.entries, places, strict=True), _game)]
    ranked = all(min(p for _, p in g) == 1 and is_ranking([p for _, p in g]) for g in games)
    if places == amounts and ranked and cells is not Cells.POINTS:
        if places == sorted(places, reverse=True) and not cells:
            detail = "the numbers were read as places. If they are points, say so."
            draft.warn(draft.entries[0].where, "maybe_points", detail, "cells")
        draft.entries = [
            replace(entry, name=score.name, place=Place(place))
            for entry, score, place in zip(draft.entries, scores, places, strict=True)
        ]
        return
    pairs = list(zip(draft.entries, scores, strict=True))
    points = {entry.where: Decimal(f"{score.amount:.12g}") for entry, score in pairs}
    if cells is Cells.POINTS or len(games) > 1 or not falls(draft, points):
        draft.entries = [replace(entry, name=score.name) for entry, score in pairs]
        settle_points(draft, points, cells, a_game=False)


def _game(pair: tuple[Entry, int]) -> object:
    return pair[0].game_key


def _warn_of_doubts(draft: Draft, named: Sequence[Row]) -> None:
    names = [entry.name.casefold() for entry in draft.entries]
    if len(names) >= _ROSTER_LENGTH and names == sorted(names):
        detail = "the names are in alphabetical order. Check that this is the finishing order."
        draft.warn(named[0].where, "maybe_roster", detail)
    gaps = [below.number - above.number > 1 for above, below in pairwise(named)]
    if len(gaps) > 1 and not all(gaps):
        for line, apart in ((named[0], gaps[0]), (named[-1], gaps[-1])):
            if apart:
                detail = f"{quoted(line.text)} was read as a player. Remove it if it is not one."
                draft.warn(line.where, "maybe_title", detail)
