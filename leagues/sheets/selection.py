"""Which of a file's sheets hold its games: one, all that do not overlap, or a question."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from leagues.sheets import refusals
from leagues.sheets.detectors.non_results import scheduled_dates
from leagues.sheets.director.tournament import TournamentSheet
from leagues.sheets.draft import Draft
from leagues.sheets.exported import is_export
from leagues.sheets.labels import Label, game_number, label_in_name, names_a_season, read_label
from leagues.sheets.layout import Layout
from leagues.sheets.names import name_key
from leagues.sheets.overrides import excerpt
from leagues.sheets.parsing import parse
from leagues.sheets.proposal import EVERY, ReadOptions
from leagues.sheets.questions import Unclear, is_this_right
from leagues.sheets.sheet import Sheet
from leagues.sheets.splitting import split
from leagues.sheets.tables.table import Table
from leagues.sheets.words import names_other_figures
from pubpoker.shared.phrases import listed
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature

_EXCERPTS = 6


@dataclass
class Selection:
    """Of all the files so far."""

    results: list[Draft] = field(default_factory=list)
    standings: list[Draft] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def select(sheets: Sequence[Sheet], options: ReadOptions, selection: Selection) -> None:
    """Add one file's sheets to `selection`, or raise and add none."""
    if not sheets:
        raise refusals.empty()
    exports = [sheet for sheet in sheets if is_export(sheet) and not options.sheet]
    if exports or isinstance(sheets[0], TournamentSheet):
        selection.results += [settled(parse(sheet, options)) for sheet in exports[:1] or sheets]
        return
    parts = [part for sheet in sheets for part in tables_of(sheet, options)]
    wanted = _labels_wanted([sheet for sheet, _ in parts], options.sheet)
    tried = [parse(sheet, options, layout) for sheet, layout in parts if sheet.label in wanted]
    standings = [each for each in tried if each.refusal and each.refusal.codes == ["standings"]]
    tried = [each for each in tried if each not in standings]
    likely = list(map(settled, _likely(tried, options, has_standings=bool(standings))))
    selection.results += likely
    selection.standings += standings
    read = {each.sheet.label for each in likely}
    unread = [each.sheet for each in tried if each.sheet.label not in read]
    for sheet in unread:
        _date_by_schedule(likely, sheet)
    if unread:
        detail = f"No games were taken from {listed([each.label for each in unread[:20]], 'or')}."
        selection.warnings.append(Problem("sheets_left_out", detail, "sheet"))
    if others := [sheet.label for sheet, _ in parts if sheet.label not in wanted]:
        selection.left_out.append(f"Left out, as another was chosen: {listed(others[:20])}.")


def tables_of(sheet: Sheet, options: ReadOptions) -> list[tuple[Sheet, Layout | None]]:
    """The sheet with each layout that was stated for it, or else its parts, to be detected."""
    names = ("", sheet.name.casefold(), sheet.source.casefold())
    stated = [each for each in options.layouts if not each.match and each.sheet.casefold() in names]
    if layouts := stated or [each for each in options.layouts if fits(sheet, each)][-1:]:
        return [(sheet, layout) for layout in layouts]
    parts = [sheet] if Feature.NIGHTS in options.features else split(sheet)
    return [(part, None) for part in parts]


def fits(sheet: Sheet, layout: Layout) -> bool:
    """True of a remembered layout, if this sheet has the shape that it was made for."""
    if not layout.transposed:
        depth = max(map(int, [layout.first, *layout.headings])) + 1
        sheet = replace(sheet, rows=sheet.rows[:depth])
    with suppress(Refused):  # A sheet that is too large to transpose is not the one meant.
        return bool(layout.match) and Table(sheet, layout).signature == layout.match
    return False


def settled(draft: Draft) -> Draft:
    """Raises its refusal, or its doubts. A question gains the rows and the layout to show."""
    refusal = draft.refusal or (is_this_right(draft.doubts) if draft.doubts else None)
    if isinstance(refusal, Unclear):
        shown = excerpt(draft.original, draft.options)
        layout = draft.table.layout if draft.table else None
        refusal.question = replace(refusal.question, excerpts=(shown,), layout=layout)
    if refusal:
        raise refusal
    return draft


def _labels_wanted(sheets: Sequence[Sheet], name: str | None) -> set[str]:
    labels = [sheet.label for sheet in sheets]
    if not name or name == EVERY or not any(labels):
        return set(labels)
    wanted = name.strip().casefold()
    found = {label for label in labels if label.strip().casefold() == wanted}
    if found := found or {each.label for each in sheets if each.name.strip().casefold() == wanted}:
        return found
    detail = f"No sheet called {name} has anything on it, so say which to read"
    raise Refused(Problem("no_such_sheet", f"{detail}: {', '.join(labels)}.", "sheet"))


def _likely(tried: Sequence[Draft], options: ReadOptions, *, has_standings: bool) -> list[Draft]:
    results = list(filter(_has_results, tried))
    # A sheet of bare names is more likely the roster, if any other sheet holds results.
    lists = [each for each in tried if not each.refusal or isinstance(each.refusal, Unclear)]
    likely = results or ([] if has_standings else lists or list(tried[:1]))
    if len(likely) < 2:
        return likely
    stated = [each for each in likely if each.table and each.table.layout in options.layouts]
    if len(stated) > 1:  # A sheet of winnings may have the same shape as that of the places.
        stated = [each for each in stated if each.table and not each.table.layout.match]
    players = {name_key(entry.name) for each in results for entry in each.entries} - {""}
    others = [each for each in likely if names_other_figures(each.sheet.label)]
    others += [each for each in likely if name_key(each.sheet.name) in players]
    likely = [each for each in likely if each in stated or each not in others] or likely
    if len(likely) < 2 or options.sheet == EVERY or _follow_on(likely):
        return likely
    if stated:
        return stated
    names = [each.sheet.label for each in likely]
    wording = f"More than one sheet or table could be the result, so say which: {', '.join(names)}."
    labels = {name: name for name in names} | {EVERY: "All of them"}
    unclear = Unclear("which_sheet", wording, "sheet", labels)
    shown = tuple(excerpt(each.sheet, options) for each in likely[:_EXCERPTS])
    unclear.question = replace(unclear.question, excerpts=shown)
    raise unclear


def _has_results(draft: Draft) -> bool:
    if draft.refusal:
        of_results = ("places_or_points", "which_division", "too_", "bad_layout")
        return any(code.startswith(of_results) for code in draft.refusal.codes)
    is_named = label_in_name(draft.sheet.name) != Label()
    is_a_game = any(is_named or entry.played_on for entry in draft.entries)
    return bool(draft.has_results or draft.errors or is_a_game)


def _date_by_schedule(drafts: Sequence[Draft], schedule: Sheet) -> None:
    """Only if it dates every game, since some with dates and some without would be an error."""
    dates = scheduled_dates(schedule)
    games = {entry.game for draft in drafts for entry in draft.entries if not entry.played_on}
    days = {g: dates.get(game_number(g) or (read_label(g) or Label()).week or 0) for g in games}
    if days and all(days.values()):
        for each in drafts:
            each.shape += f", dated by {schedule.label}"
            each.entries = [replace(e, played_on=e.played_on or days[e.game]) for e in each.entries]


def _follow_on(tried: Sequence[Draft]) -> bool:
    """True if each says which games it holds, and no two hold the same one."""
    seen: set[object] = set()
    for each in tried:
        season = each.sheet.label if names_a_season(each.sheet.season) else ""
        games: set[object] = {
            (on.day, on.month, on.year or each.years, game_number(entry.game) or 1)
            if (on := entry.played_on)
            else (season, entry.season, entry.game)
            for entry in each.entries
        }
        games = {(season, None, "")} if each.refusal else games
        if games & seen or games & {("", "", ""), ("", None, "")}:
            return False
        seen |= games
    return True
