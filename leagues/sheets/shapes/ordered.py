"""Nothing but names, one to a line, whose order is the result."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from leagues.sheets.chat import all_scored, plain_line, plain_name, split_score
from leagues.sheets.draft import Draft
from leagues.sheets.headers import NAMING, PLACING, role_of
from leagues.sheets.places import Place, is_ranking
from leagues.sheets.refusals import OtherShape
from leagues.sheets.shapes.numbered import drop_points
from leagues.sheets.shapes.others import POINTS_ONLY, STANDINGS
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.words import announces_standings, could_be_name, has_letters, quoted

# Fewer names than this fall into alphabetical order too often for it to mean anything.
_ROSTER_LENGTH = 8


def read_ordered(sheet: Sheet, known: Collection[str]) -> Draft | None:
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
            draft.add(line, name, None)
            named.append(line)
        elif has_letters(text):
            draft.skip(line, "If it is a player, number the places.")
    if len(named) <= len(draft.warnings) // 2:
        return None
    _read_numbers(draft, known)
    if not draft.has_places:
        _warn_of_doubts(draft, named)
    return drop_points(draft, known)


def _read_numbers(draft: Draft, known: Collection[str]) -> None:
    """A number after every name is either the place, or points that must agree with the order."""
    scores = all_scored(draft.entries)
    if not scores or any(entry.name in known for entry in draft.entries):
        return
    amounts = [score.amount for score in scores]
    places = [int(amount) for amount in amounts]
    if places == amounts and min(places) == 1 and is_ranking(places):
        if places == sorted(places, reverse=True):
            detail = "the numbers were read as places. If they are points, remove them."
            draft.warn(draft.entries[0].where, "maybe_points", detail)
        draft.entries = [
            replace(entry, name=score.name, place=Place(place))
            for entry, score, place in zip(draft.entries, scores, places, strict=True)
        ]
        return
    for (above, high), (below, low) in pairwise(zip(draft.entries, amounts, strict=True)):
        if low > high and (above.played_on, above.game) == (below.played_on, below.game):
            raise OtherShape(POINTS_ONLY)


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
