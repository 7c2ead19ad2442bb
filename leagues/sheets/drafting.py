"""One sheet as a draft, by whichever shape fits it best."""

from dataclasses import replace

from leagues.sheets import refusals
from leagues.sheets.by_hand import as_set, excerpt
from leagues.sheets.draft import Draft
from leagues.sheets.knockouts import add_collectors, lift_collectors
from leagues.sheets.labels import Label, label_in_name, stem
from leagues.sheets.posts import unfold
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.questions import Unclear
from leagues.sheets.shapes import (
    exported,
    games_across,
    grid,
    log,
    log_lines,
    numbered,
    ordered,
    places_across,
    players_across,
    stack_list,
    stack_table,
    table,
)
from leagues.sheets.shapes.exported import is_export
from leagues.sheets.shapes.fit import Fit, Reading, Shape
from leagues.sheets.sheet import Sheet
from leagues.sheets.years import years_in
from scoring.scheme import Feature

# Of two that fit equally well, the earlier reads the sheet.
_SHAPES: tuple[Shape, ...] = (
    exported.fit,
    numbered.fit_exact,
    grid.fit,
    places_across.fit,
    games_across.fit,
    log.fit,
    players_across.fit,
    table.fit_headed,
    log_lines.fit,
    table.fit_unheaded,
    numbered.fit,
    ordered.fit,
)
_SHAPES_OF_NIGHTS: tuple[Shape, ...] = (
    exported.fit,
    grid.fit_labelled,
    stack_table.fit,
    players_across.fit,
    table.fit_points,
    stack_list.fit,
)


def draft_sheet(sheet: Sheet, options: ReadOptions) -> Draft:
    """Raises `Refused` if nothing on it can be read, and `Unclear` if it needs an answer."""
    if not sheet.lines:
        raise refusals.empty()
    try:
        draft = _read(*as_set(sheet, options))
    except Unclear as unclear:
        unclear.question = replace(unclear.question, excerpts=(excerpt(sheet, options),))
        raise
    names = [sheet.name, stem(sheet.file)]
    _date_by_name(draft, label_in_name(names[0]) | label_in_name(names[1]))
    draft.years = years_in([*draft.titles, *sheet.titles, *names])
    return draft


def _read(sheet: Sheet, options: ReadOptions) -> Draft:
    best, collectors = _best(sheet, options)
    is_text = best.fit not in (Fit.BY_HEADINGS, Fit.BY_BOTH) and not is_export(sheet)
    if is_text and Feature.NIGHTS not in options.features:
        unfolded = unfold(sheet, frozenset(options.known_names))
        if unfolded is not sheet:
            sheet = unfolded
            best, collectors = _best(sheet, options)
    draft = best.read()
    add_collectors(draft, collectors)
    draft.shape = best.shape + f", holding {draft.holding}" * bool(draft.holding)
    draft.shape += ", with the columns as you set them" * sheet.by_hand
    if sheet.stamped and draft.entries:
        detail = "a post that gives no date was dated by when it was sent. Check the dates."
        draft.warn(draft.entries[0].where, "dated_by_post", detail)
    return draft


def _best(sheet: Sheet, options: ReadOptions) -> tuple[Reading, dict[str, str]]:
    """The reading that fits best, and the collectors that were lifted out before it looked."""
    collectors: dict[str, str] = {}
    by_night = Feature.NIGHTS in options.features
    if Feature.KNOCKOUTS in options.features and not (by_night or is_export(sheet)):
        sheet, collectors = lift_collectors(sheet, frozenset(options.known_names))
    readings = (shape(sheet, options) for shape in (_SHAPES_OF_NIGHTS if by_night else _SHAPES))
    return max(filter(None, readings), key=lambda reading: reading.fit), collectors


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
