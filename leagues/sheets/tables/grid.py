"""Games side by side that share one column of players, and hold their places or points."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from leagues.sheets import refusals
from leagues.sheets.amounts import decimal_mark_of, has_unit, is_absence, is_amount, read_amount
from leagues.sheets.draft import Draft
from leagues.sheets.extras import read_extras
from leagues.sheets.headers import best_in, role_of
from leagues.sheets.labels import Label, game_label
from leagues.sheets.layout import bad_layout
from leagues.sheets.meanings import Cells, Meaning
from leagues.sheets.places import is_finishing_order, marked_place
from leagues.sheets.proposal import Total
from leagues.sheets.questions import places_or_points
from leagues.sheets.scores import place_by_points
from leagues.sheets.sheet import Row
from leagues.sheets.tables.side_by_side import GameSequence, fill_field
from leagues.sheets.tables.table import Columns, Table
from leagues.sheets.words import (
    could_be_name,
    has_letters,
    is_chatter,
    is_total,
    is_unnamed,
    mentions_total,
    quoted,
)

RESULTS = (Meaning.PLACE, Meaning.RESULT, Meaning.SCORE, Meaning.POINTS, Meaning.CHIPS)
_WANTED = {Cells.PLACES: ("a place", "bad_place"), Cells.POINTS: ("a number", "bad_points")}
_MOST_HOUSE_POINTS = 100
_SAYS_PLACES = re.compile(r"\b(?:places|placings|positions?|finish(?:es)?)\b", re.IGNORECASE)
_MOST_TIED = 4


@dataclass(frozen=True)
class _Game:
    columns: Columns
    result: int
    players: Sequence[tuple[str, Row]]
    label: Label | None
    """What its players' own rows say, where each night has rows of its own."""

    @property
    def marks(self) -> list[str]:
        return [row.cell(self.result) for _, row in self.players]


def is_mark(cell: str) -> bool:
    """True of a place or a number of points."""
    return is_amount(cell) or bool(marked_place(cell))


def are_marks(cells: Sequence[str]) -> bool:
    """True even if some are not, since those are reported one by one."""
    filled = [cell for cell in cells if not is_absence(cell)]
    return 2 * sum(map(is_mark, filled)) >= len(filled)


def is_player(name: str) -> bool:
    """False of the totals and notes that share a grid's row or column of names."""
    is_heading = role_of(name) and name.casefold() != "nick"
    is_label = is_heading or is_total(name) or mentions_total(name) or is_chatter(name)
    return is_unnamed(name) or (has_letters(name) and not is_label)


def read_grid(table: Table, draft: Draft) -> None:
    sequence, games = GameSequence(table, draft), _games(table, draft)
    players = {row.where: (name, row) for game in games for name, row in game.players}.values()
    total_column, bests = table.fields.find(Meaning.TOTAL), list(map(best_in, table.header.cells))
    sums = {total_column: None} | {column: best for column, best in enumerate(bests) if best}
    totals = [(name, row, best, row.cell(c)) for name, row in players for c, best in sums.items()]
    marks = [mark for game in games for mark in game.marks]
    points = [g.columns.cell(row, Meaning.POINTS) for g in games for _, row in g.players]
    decimal_mark = decimal_mark_of([*marks, *points, *(text for *_, text in totals)])
    for name, row, best, text in totals:
        if (total := read_amount(text, decimal_mark)) is not None and not is_unnamed(name):
            draft.totals.append(Total(name, total, row.where, best=best))
    ranks = any(Meaning.SCORE in game.columns for game in games)
    cells = Cells.POINTS if ranks else draft.options.cells
    cells = cells or _judge(table, draft, games, decimal_mark)
    draft.holding = "scores" if ranks else cells
    draft.names.update(name for name, _ in players if not is_unnamed(name))
    # Where absence is shown in another way, a nought is someone who played and scored nothing.
    # So it always is where games end on chips: most score nothing, and each pays a buy-in.
    noughts = draft.by_night or any(map(is_absence, marks))
    for game in games:
        sequence.begin(game.columns, game.label)
        first = len(draft.entries)
        for name, row in game.players:
            mark, beside = row.cell(game.result), game.columns.cell(row, Meaning.POINTS)
            if not (mark or beside):
                continue
            where, place = table.sheet.where(row, game.result), marked_place(mark)
            paired = bool(beside) and game.columns.find(Meaning.POINTS) != game.result
            text = beside if paired and cells is Cells.POINTS else mark
            amount = read_amount(text, decimal_mark)
            played = amount or (amount == 0 and (place if paired else noughts))
            if cells is Cells.PLACES and place:
                details = read_extras(row, game.columns, draft)
                details["collector"] = game.columns.cell(row, Meaning.KNOCKED_OUT_BY)
                details["written_points"] = read_amount(beside, decimal_mark) if paired else None
                draft.add(where, name, place, **details)
            elif cells is Cells.POINTS and played:
                details = read_extras(row, game.columns, draft)
                details["written_points" if ranks else "points"] = amount
                draft.add(where, name, place if paired else None, **details)
            elif amount != 0 and not is_absence(text):
                kind, code = _WANTED[cells]
                cure = f"Give {quoted(name)} one, or leave it empty."
                draft.error(where, code, f"{quoted(text)} is not {kind}. {cure}")
        if cells is Cells.PLACES:
            fill_field(draft, draft.entries[first:], sequence.field_size(game.columns))
    if ranks:
        place_by_points(draft, in_order=False)


def _games(table: Table, draft: Draft) -> list[_Game]:
    results = [column for game in table.games if (column := game.find(*RESULTS)) is not None]
    if len(results) < len(table.games):
        raise bad_layout("each game needs a column of places or points")
    label = None
    nights: dict[Label | None, list[tuple[str, Row]]] = {}
    for row in table.body:
        name = table.fields.name(row)
        if name in draft.known or _is_player_row(table, draft, row, [row.cell(c) for c in results]):
            draft.used[row.where] = Meaning.PLAYER
            label = game_label(row.cell(table.fields.find(Meaning.DATE, Meaning.WEEK))) or label
            nights.setdefault(label, []).append((name, row))
    games = [
        _Game(columns, result, players, label)
        for label, players in nights.items()
        for columns, result in zip(table.games, results, strict=True)
    ]
    if games := [game for game in games if any(map(_is_played, game.marks))]:
        return games
    raise refusals.no_result()


def _is_player_row(table: Table, draft: Draft, row: Row, cells: Sequence[str]) -> bool:
    name, has_marks = table.fields.name(row), any(map(is_mark, cells))
    if row.cells == table.header.cells:
        draft.used[row.where] = Meaning.HEADING
    if row.where in draft.used or not any(cells):
        return False
    if is_player(name) and (has_marks or all(is_absence(c) or c.startswith("#") for c in cells)):
        return True
    if is_total(name or row.filled[0]):
        draft.used[row.where] = Meaning.TOTAL
    elif has_marks and all(is_mark(cell) or is_absence(cell) for cell in row.filled):
        draft.skip(row, "If these are a player's results, give their name.")
    elif has_marks and could_be_name(name) and not role_of(name):  # Sarah Field may be a player.
        if draft.stated:
            return True
        draft.doubt(row.where, f"{quoted(name)} was left out, as a total and not a player.")
    return False


def _judge(table: Table, draft: Draft, games: Sequence[_Game], decimal_mark: str) -> Cells:
    """Whether its numbers are places or points."""

    def value(text: str) -> Decimal | None:
        place = marked_place(text)
        return read_amount(text, decimal_mark) or (Decimal(place.number) if place else None)

    values = [[(n, v) for n, row in g.players if (v := value(row.cell(g.result)))] for g in games]
    if draft.by_night:  # Its games have no finishing order.
        if any(amount > _MOST_HOUSE_POINTS for game in values for _, amount in game):
            raise refusals.unsupported("a grid of chips, which does not say who started each game")
        return Cells.POINTS
    meanings = {game.columns.meanings[game.result] for game in games}
    texts = {mark for game in games for mark in game.marks if _is_played(mark)}
    if Meaning.PLACE in meanings:
        return Cells.PLACES
    if meanings & {Meaning.POINTS, Meaning.CHIPS} or 2 * sum(map(has_unit, texts)) > len(texts):
        return Cells.POINTS
    if 2 * sum(map(is_amount, texts)) < len(texts):  # Most are written like "3rd".
        return Cells.PLACES
    return _by_value(values, draft.totals, " ".join(row.text for row in table.titles))


def _is_played(text: str) -> bool:
    """True of any number but nought, and of a formula's error, which must not pass unseen."""
    if (amount := read_amount(text)) is not None:
        return amount != 0
    return is_mark(text) or (text.startswith("#") and not is_absence(text))


def _by_value(
    games: Sequence[Sequence[tuple[str, Decimal]]], totals: Sequence[Total], title: str
) -> Cells:
    """Each game is its players and their numbers, without noughts. Asks unless it is plain."""
    sums: defaultdict[str, Decimal] = defaultdict(Decimal)
    for name, value in (pair for game in games for pair in game):
        sums[name] += value
    numbers = [sorted(value for _, value in game) for game in games]
    values = {value for game in numbers for value in game}
    excess = [each.points - sums[each.name] for each in totals if each.points and not each.best]
    adds_up = 2 * excess.count(Decimal(0)) > len(excess)
    if 2 * sum(map(is_finishing_order, numbers)) >= len(games):
        are_higher = 2 * sum(each > 0 for each in excess) > len(excess)
        is_said = _SAYS_PLACES.search(title) and not adds_up
        if are_higher or is_said or (not excess and _unlike_points(numbers)):
            return Cells.PLACES
    else:
        # Small whole numbers may still be places, in a grid that lists only some of the field.
        most = 2 * len(sums) + 20
        scorers = {name for game in games for name, v in game if v % 1 or not 0 < v <= most}
        no_places = len(scorers) > 1 or 3 * len(scorers) >= len(sums)  # One may be a footer.
        no_winners = 1 not in values and len(games) > 2
        if no_places or no_winners or adds_up:
            return Cells.POINTS
    raise places_or_points()


def _unlike_points(games: Sequence[Sequence[Decimal]]) -> bool:
    """Points of 1, 2, 3 have the same top figure every week, and leave no gap after a tie."""
    varies = len({game[-1] for game in games}) > 1 or len(games) == 1
    skips = any(b > a + 1 for game in games if is_finishing_order(game) for a, b in pairwise(game))
    return (varies or skips) and all(max(Counter(game).values()) <= _MOST_TIED for game in games)
