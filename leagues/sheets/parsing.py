"""One sheet as a draft: by a stated layout, or by the first detector or list parser that fits."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from leagues.sheets import refusals
from leagues.sheets.check import check
from leagues.sheets.dating import years_in
from leagues.sheets.detectors.games_across import games_across, names_under_games, unlabelled_games
from leagues.sheets.detectors.games_down import dated_rows, under_places, under_players
from leagues.sheets.detectors.non_results import refuse_non_results, refuse_unfilled
from leagues.sheets.detectors.records import headed_table, unheaded_table
from leagues.sheets.director.drafting import read_tournament
from leagues.sheets.director.tournament import TournamentSheet
from leagues.sheets.draft import Draft
from leagues.sheets.exported import is_export, read_export
from leagues.sheets.labels import Label, joined, label_in_name
from leagues.sheets.layout import Layout, bad_layout
from leagues.sheets.lists.placings import is_exact, read_exact, read_names, read_numbered
from leagues.sheets.lists.posts import unfold
from leagues.sheets.lists.stacks import read_stack_lines
from leagues.sheets.logs import events_in_table, read_events, read_log_lines
from leagues.sheets.meanings import Meaning
from leagues.sheets.overrides import apply_overrides
from leagues.sheets.proposal import EVERY, ReadOptions
from leagues.sheets.questions import Unclear
from leagues.sheets.sheet import Sheet
from leagues.sheets.tables.grid import read_grid
from leagues.sheets.tables.records import read_placings, read_stacks
from leagues.sheets.tables.side_by_side import read_finishers
from leagues.sheets.tables.table import Table
from leagues.sheets.words import quoted
from pubpoker.shared.problems import Problem, Refused

Shape = Callable[[Draft], Layout | bool | None]
"""A detector proposes a layout, and a list parser fills in the draft. The first to fit is taken."""

_HEADED = (
    games_across,
    under_places,
    names_under_games,
    under_players,
    unlabelled_games,
    headed_table,
    refuse_unfilled,
)
_UNHEADED = (read_exact, dated_rows, unheaded_table, read_numbered, read_names)
_OF_NIGHTS = (games_across, under_players, headed_table, refuse_unfilled, read_stack_lines)
_MOST_DOUBTS = 5


def parse(sheet: Sheet, options: ReadOptions, layout: Layout | None = None) -> Draft:
    """Raises nothing: after a refusal, the draft still says how its rows were taken."""
    draft = Draft(sheet, options)
    try:
        if not sheet.lines:
            raise refusals.empty()
        if isinstance(sheet, TournamentSheet):
            read_tournament(sheet, draft)
        else:
            _read(draft, layout)
    except Refused as refusal:
        draft.refusal = refusal
    del draft.doubts[_MOST_DOUBTS:]
    if options.as_guessed or (layout and not layout.match):
        draft.warnings += [Problem("confirmed", doubt) for doubt in draft.doubts]
        draft.doubts.clear()
    return draft


def _read(draft: Draft, layout: Layout | None) -> None:
    draft.stated = bool(layout) or apply_overrides(draft)
    if isinstance(found := layout or _detect(draft), Layout):
        draft.table = Table(draft.sheet, found)
        draft.table = _one_division(draft.table, draft)
        _read_table(draft.table, draft)
    sheet = draft.sheet
    if draft.holding:
        draft.shape += f", holding {draft.holding}"
    if layout and layout.match:
        draft.shape += ", by the layout remembered from a sheet like it"
    elif draft.stated:
        draft.shape += ", with the columns as you set them"
    _date_by_name(draft, joined(map(label_in_name, sheet.names)))
    draft.years = draft.years or years_in([*draft.titles, *sheet.titles, *sheet.names])
    if draft.stated:
        draft.doubts.clear()
    if not draft.errors:
        draft.doubts += check(draft)


def _detect(draft: Draft) -> Layout | bool | None:
    if is_export(draft.sheet):
        return read_export(draft)
    if not draft.stated:
        refuse_non_results(draft.sheet)
    if draft.by_night:
        return _first(_OF_NIGHTS, draft)
    if not is_exact(draft.sheet) and (found := _first(_HEADED, draft) or read_log_lines(draft)):
        return found
    draft.sheet = unfold(draft.sheet, draft.known)
    return _first(_UNHEADED, draft)


def _first(shapes: Sequence[Shape], draft: Draft) -> Layout | bool | None:
    return next(filter(None, (shape(draft) for shape in shapes)), None)


def _one_division(table: Table, draft: Draft) -> Table:
    column, chosen = table.fields.find(Meaning.DIVISION), draft.options.division
    if column is None or table.layout.keep or chosen == EVERY:
        return table
    if chosen:
        keep = {table.sheet.position(column): chosen}
        return Table(draft.sheet, replace(table.layout, keep=keep))
    rows = (row for row in table.body if table.fields.name(row) and row.cells != table.header.cells)
    spellings = {cell.casefold(): cell for row in rows if (cell := row.cell(column))}
    if len(names := list(spellings.values())[:20]) < 2:
        return table
    heading = table.header.cell(column)
    which = f"The column headed {quoted(heading)}" if heading else "A column"
    wording = f"{which} parts the players into divisions, so say which: {', '.join(names)}."
    labels = {name: name for name in names} | {EVERY: "All of them, as one"}
    raise Unclear("which_division", wording, "division", labels)


def _read_table(table: Table, draft: Draft) -> None:
    """The columns' meanings decide how each record is taken, whoever made the layout."""
    fields, games, sheet = table.fields, table.games, table.sheet
    if not (fields.has_names or (games and all(game.has_names for game in games))):
        raise bad_layout("no column is the player")
    sheet.check_size(len(table.body) + len(table.headings), len(games))
    draft.errors += sheet.faults
    draft.years = years_in([*(row.text for row in table.titles), *sheet.titles, *sheet.names])
    draft.used |= {row.where: meaning for row, meaning in table.headings}
    for row in table.titles:
        if len(games) < 2:
            draft.read_heading(row)
        if len(row.filled) == 1:
            draft.used.setdefault(row.where, Meaning.HEADING)

    each_game, other = ("row", "column") if table.layout.transposed else ("column", "row")
    if games and fields.has_names:
        draft.shape = f"a grid with a {other} for each player and a {each_game} for each game"
        read_grid(table, draft)
    elif games:
        draft.shape = f"a {each_game} for each game, with its players in order"
        read_finishers(table, draft)
    elif draft.by_night and Meaning.CHIPS in fields:
        draft.shape = f"a {other} for each player, with their chips"
        read_stacks(table, draft)
    elif fields.find(Meaning.KNOCKED_OUT, Meaning.EVENT, Meaning.EXIT_ORDER) is not None:
        read_events(draft, events_in_table(table, draft))
    else:
        draft.shape = f"a table with a {other} for each placing"
        read_placings(table, draft)


def _date_by_name(draft: Draft, label: Label) -> None:
    """A name can date one night's games, but not a run of weeks."""
    games = {entry.game for entry in draft.entries}
    if any(entry.played_on for entry in draft.entries):
        return
    one_night = len(games) < 2 or (len(games) < 6 and not any("week" in game for game in games))
    if label.played_on and one_night:
        draft.entries = [replace(entry, played_on=label.played_on) for entry in draft.entries]
        draft.shape += ", dated by its name"
    elif label.week and games == {""}:
        draft.entries = [replace(entry, game=f"week {label.week}") for entry in draft.entries]
