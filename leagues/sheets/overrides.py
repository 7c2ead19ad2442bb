"""What an organiser says that the columns mean, written over the sheet's own headings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

from leagues.sheets.amounts import is_amount
from leagues.sheets.dates import parse_date
from leagues.sheets.detectors.games_across import find_game_headings
from leagues.sheets.detectors.games_down import place_columns, player_columns, under_players
from leagues.sheets.draft import Draft
from leagues.sheets.headers import TOP, Hint, Role, find_header, role_of
from leagues.sheets.labels import read_label
from leagues.sheets.meanings import Cells, Meaning
from leagues.sheets.names import name_key
from leagues.sheets.places import place_heading
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.questions import Column, Excerpt
from leagues.sheets.sheet import Row, Sheet, as_lines, trimmed
from leagues.sheets.tables.side_by_side import are_finishers
from pubpoker.shared.phrases import ordinal

_ROWS_SHOWN = 8
_MOST_COLUMNS = 200
_HEADINGS = {meaning: meaning.label for meaning in Meaning if role_of(meaning.label) is meaning}
_HEADINGS |= {Meaning.KNOCKED_OUT: "Eliminated", Meaning.FIELD_SIZE: "Number of players"}
_MEANINGS: dict[Role | None, Meaning] = {
    **{meaning: meaning for meaning in Meaning},
    **dict.fromkeys((Hint.OTHER, Hint.SEASON_FIGURE, Hint.ID, Hint.MONEY), Meaning.IGNORE),
    Hint.EXIT: Meaning.KNOCKED_OUT,
}
SETTABLE = [m for m in Meaning if m in _HEADINGS or m is Meaning.IGNORE or m.startswith("one_")]
"""What a column can be set to mean in `ReadOptions.columns`."""


def excerpt(sheet: Sheet, options: ReadOptions) -> Excerpt:
    headings, start, _ = _top(sheet.rows)
    shown = sheet.rows[start : start + _ROWS_SHOWN]
    guessed = zip(_keys(headings), headings, _guesses(sheet, headings, start, options), strict=True)
    columns = (Column(key, text, options.columns.get(key, guess)) for key, text, guess in guessed)
    rows = tuple(tuple(map(row.cell, range(len(headings)))) for row in shown)
    return Excerpt(sheet.source, tuple(columns), rows)


def apply_overrides(draft: Draft) -> bool:
    """Head its sheet as if it said what the organiser did. False if they said nothing of it."""
    sheet, options = draft.sheet, draft.options
    if not options.columns:
        return False
    headings, start, is_headed = _top(sheet.rows)
    keys = enumerate(_keys(headings))
    chosen = {column: options.columns[key] for column, key in keys if key in options.columns}
    if not chosen or len(headings) < 2:
        return False
    reworded = _reworded(headings, chosen)
    gone = {c for c, heading in enumerate(headings) if heading and not reworded[c]}
    gone |= {column for column, meaning in chosen.items() if meaning is Meaning.IGNORE}
    first = start - is_headed
    beyond = sheet.rows[first].cells[len(headings) :] if is_headed else ()
    body = (
        replace(row, cells=tuple("" if c in gone else cell for c, cell in enumerate(row.cells)))
        for row in sheet.rows[start:]
    )
    header = replace(sheet.rows[first], cells=(*reworded, *beyond))
    if not is_headed:  # It needs a number of its own, so every row's moves down by one.
        header = replace(header, where=f"Above {header.where.lower()}")
        body = (replace(row, number=row.number + 1) for row in body)
    rows = trimmed([*sheet.rows[:first], header, *body])
    draft.sheet = replace(sheet, rows=rows, lines=as_lines(rows))
    draft.known |= {headings[c] for c, each in chosen.items() if each is Meaning.ONE_PLAYER} - {""}
    if Meaning.POINTS in chosen.values() and Meaning.PLACE not in map(role_of, reworded):
        draft.options = replace(options, cells=options.cells or Cells.POINTS)
    return True


def _top(rows: Sequence[Row]) -> tuple[list[str], int, bool]:
    """Each column's heading, the index of the first row below, and whether a row holds them."""
    games = find_game_headings(rows)
    index, is_headed = games.start if games else find_header(rows), True
    if index is None:
        width = max((len(row.filled) for row in rows[:TOP]), default=0)
        index = next((i for i, row in enumerate(rows) if 2 * len(row.filled) > width), 0)
        figures = rows and any(is_amount(cell) or parse_date(cell) for cell in rows[index].cells)
        over_names = any(are_finishers(row.cells[1:]) for row in rows[index + 1 : index + 2])
        is_headed = width > 1 and (not figures or bool(over_names and place_columns(rows[index])))
    start = index + is_headed
    width = max((len(row.cells) for row in rows[max(start - 1, 0) : start + TOP]), default=0)
    columns = range(min(width, _MOST_COLUMNS))
    return [rows[index].cell(column) if is_headed else "" for column in columns], start, is_headed


def _keys(headings: Sequence[str]) -> list[str]:
    """A heading may be a player's name, which must not be stored, so each key is a digest."""
    first = next(filter(None, headings), f"{len(headings)} columns")
    seen: Counter[str] = Counter()
    keys = []
    for heading in headings:
        seen[name := name_key(heading) if heading else f"blank beside {name_key(first)}"] += 1
        keys.append(sha256(f"{name} {seen[name]}".encode(errors="replace")).hexdigest()[:12])
    return keys


def _guesses(
    sheet: Sheet, headings: Sequence[str], start: int, options: ReadOptions
) -> list[Meaning | None]:
    header = Row("", 0, tuple(headings))
    guesses = [_MEANINGS.get(role_of(heading)) if heading else None for heading in headings]
    columns: Sequence[int]
    if games := find_game_headings(sheet.rows):
        guesses = [Meaning.IGNORE if each is Meaning.PLACE else each for each in guesses]
        columns, meaning = list(games.labels), Meaning.ONE_GAME
    elif places := place_columns(header):
        columns, meaning = list(places), Meaning.ONE_PLACE
    elif under_players(draft := Draft(sheet, options)):
        columns = player_columns(header, sheet.rows[start : start + TOP], draft.known)
        meaning = Meaning.ONE_PLAYER
    else:
        return guesses
    return [meaning if column in columns else each for column, each in enumerate(guesses)]


def _reworded(headings: Sequence[str], chosen: Mapping[int, Meaning]) -> list[str]:
    """A column that only looked like the one that has been chosen loses its heading."""
    taken = set(chosen.values()) & _HEADINGS.keys() - {Meaning.HAND}
    if taken & {Meaning.FIRST_NAME, Meaning.KNOCKED_OUT}:
        taken.add(Meaning.PLAYER)
    if Meaning.PLAYER in taken:
        taken.add(Meaning.NICKNAME)
    reworded, games, places = [], 0, 0
    for column, heading in enumerate(headings):
        meaning, label = chosen.get(column), read_label(heading)
        games = (label.week or games + 1) if label else games + (meaning is Meaning.ONE_GAME)
        places += meaning is Meaning.ONE_PLACE or (not meaning and bool(place_heading(heading)))
        if meaning is Meaning.ONE_GAME:
            reworded.append(heading if label or heading.isdigit() else f"Week {games}")
        elif meaning is Meaning.ONE_PLACE:
            reworded.append(ordinal(places))
        elif meaning:
            reworded.append("" if meaning is Meaning.IGNORE else _HEADINGS.get(meaning, heading))
        else:
            reworded.append("" if _MEANINGS.get(role_of(heading)) in taken else heading)
    return reworded
