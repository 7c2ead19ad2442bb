"""Which of a file's sheets hold its games: one, all that do not overlap, or a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from leagues.sheets import refusals
from leagues.sheets.by_hand import excerpt
from leagues.sheets.draft import Draft
from leagues.sheets.drafting import draft_sheet
from leagues.sheets.labels import Label, label_in_name, names_a_season
from leagues.sheets.nights import game_number
from leagues.sheets.parts import split
from leagues.sheets.proposal import EVERY_SHEET, ReadOptions
from leagues.sheets.questions import Unclear, which_sheet
from leagues.sheets.shapes.exported import is_export
from leagues.sheets.shapes.scores import Standings
from leagues.sheets.sheet import Sheet
from pubpoker.shared.phrases import listed
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature

_NOT_RESULTS = re.compile(
    r"\b(?:subs|payments?|paid|money|kitty|prizes?|payouts?|winnings|attendance|register|roster"
    r"|contacts?|kos|knockouts|bounties|blinds|rules|scoring|template|notes|stats|settings)\b",
    re.IGNORECASE,
)
_EXCERPTS = 6


@dataclass
class Chosen:
    drafts: list[tuple[Sheet, Draft]] = field(default_factory=list)
    standings: list[tuple[Sheet, Standings]] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


@dataclass(frozen=True)
class _Tried:
    sheet: Sheet
    outcome: Draft | Refused

    @property
    def has_results(self) -> bool:
        if isinstance(self.outcome, Draft):
            is_a_game = label_in_name(self.sheet.name) != Label() and self.outcome.entries
            return bool(self.outcome.has_results or self.outcome.errors or is_a_game)
        if isinstance(self.outcome, Unclear):
            return self.outcome.question.code == "places_or_points"
        return any(code.startswith("too_") for code in self.outcome.codes)


def choose(sheets: Sequence[Sheet], options: ReadOptions) -> Chosen:
    if not sheets:
        raise refusals.empty()
    if exports := [sheet for sheet in sheets if is_export(sheet) and not options.sheet]:
        return Chosen([(exports[0], draft_sheet(exports[0], options))])
    by_night = Feature.NIGHTS in options.features
    parts = [part for sheet in sheets for part in ([sheet] if by_night else split(sheet))]
    if options.sheet and options.sheet != EVERY_SHEET and (len(parts) > 1 or parts[0].name):
        parts = _named(parts, options.sheet)
    tried = [_try(part, options) for part in parts]
    chosen = Chosen()
    chosen.standings = [(t.sheet, t.outcome) for t in tried if isinstance(t.outcome, Standings)]
    tried = [each for each in tried if not isinstance(each.outcome, Standings)]
    results = [each for each in tried if each.has_results]
    # A sheet of bare names is more likely the roster, if any other sheet holds results.
    lists = [each for each in tried if isinstance(each.outcome, Draft | Unclear)]
    likely = results or ([] if chosen.standings else lists or tried[:1])
    likely = [each for each in likely if not _NOT_RESULTS.search(each.sheet.label)] or likely
    if len(likely) > 1 and options.sheet != EVERY_SHEET and not _follow_on(likely):
        rivals = [each.sheet for each in likely]
        shown = [excerpt(sheet, options) for sheet in rivals[:_EXCERPTS]]
        raise which_sheet([sheet.label for sheet in rivals], shown)
    for each in likely:
        if isinstance(each.outcome, Refused):
            raise each.outcome
        chosen.drafts.append((each.sheet, each.outcome))
    read = {each.sheet.label for each in likely}
    if unread := [each.sheet.label for each in tried if each.sheet.label not in read]:
        detail = f"No games were taken from {listed(unread[:20], 'or')}."
        chosen.warnings.append(Problem("sheets_left_out", detail, "sheet"))
    return chosen


def _try(sheet: Sheet, options: ReadOptions) -> _Tried:
    try:
        return _Tried(sheet, draft_sheet(sheet, options))
    except Refused as refusal:
        return _Tried(sheet, refusal)


def _follow_on(tried: Sequence[_Tried]) -> bool:
    """True if each says which games it holds, and no two hold the same one."""
    seen: set[object] = set()
    for each in tried:
        season = each.sheet.label if names_a_season(each.sheet.season) else ""
        if isinstance(each.outcome, Refused):
            games: set[object] = {(season, None, "")}
        else:
            years = each.outcome.years
            games = {
                (
                    e.played_on.day,
                    e.played_on.month,
                    e.played_on.year or years,
                    game_number(e.game) or 1,
                )
                if e.played_on
                else (season, e.season, e.game)
                for e in each.outcome.entries
            }
        if games & seen or games & {("", "", ""), ("", None, "")}:
            return False
        seen |= games
    return True


def _named(parts: Sequence[Sheet], name: str) -> list[Sheet]:
    wanted = name.strip().casefold()
    found = [each for each in parts if each.label.strip().casefold() == wanted]
    if found := found or [each for each in parts if each.name.strip().casefold() == wanted]:
        return found
    names = ", ".join(each.label for each in parts)
    detail = f"No sheet called {name} has anything on it, so say which to read: {names}."
    raise Refused(Problem("no_such_sheet", detail, "sheet"))
