"""The entry points: files or pasted text become a proposal, or a question, or are refused."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from leagues.sheets import refusals
from leagues.sheets.dates import shows_month_first
from leagues.sheets.draft import Draft
from leagues.sheets.explaining import left_out
from leagues.sheets.formats import is_plain_text, sheets_in_file
from leagues.sheets.games import games_of, in_played_order
from leagues.sheets.limits import MAX_BYTES, MAX_ROWS
from leagues.sheets.meanings import Cells
from leagues.sheets.names import name_key
from leagues.sheets.overrides import excerpt
from leagues.sheets.proposal import EVERY, Proposal, ProposedGame, ReadOptions, Total
from leagues.sheets.questions import Excerpt, Unclear
from leagues.sheets.selection import Selection, select, settled
from leagues.sheets.sheet import Sheet
from leagues.sheets.splitting import split
from pubpoker.shared.phrases import counted, day
from pubpoker.shared.problems import Problem, Refused


def read_files(
    files: Sequence[tuple[str, bytes]], options: ReadOptions, *, today: date
) -> Proposal:
    """Files, by name and content, as one history in played order.

    Raises `Unclear` with a question, or `Refused` if nothing can be read. Faults in single rows,
    or in only some of the files, are in the proposal.
    """
    if len(files) > 1 and sum(_rows_of_text(data) - 1 for _, data in files) > MAX_ROWS:
        raise refusals.too_many_rows()
    chosen, rows = Selection(), 0
    errors: list[Problem] = []
    unfinished: list[Problem] = []
    left_out: list[str] = []
    for name, data in files:
        try:
            sheets = open_sheets(name, data, among_others=len(files) > 1)
            if (rows := rows + sum(len(sheet.rows) - 1 for sheet in sheets)) > 2 * MAX_ROWS:
                break
            left_out += [sheet.source for sheet in sheets if sheet.source in options.without]
            if (kept := [s for s in sheets if s.source not in options.without]) or not sheets:
                select(kept, options, chosen)
        except Refused as refusal:
            if isinstance(refusal, Unclear) or len(files) == 1:
                raise
            # A folder of saves often holds an autosave, or next week's game.
            problems = unfinished if "unfinished" in refusal.codes else errors
            problems += in_source(name, refusal)
    if rows > 2 * MAX_ROWS:  # As for one workbook, some of whose sheets may be left out.
        raise refusals.too_many_rows()
    if not (chosen.results or chosen.standings):
        raise Refused(*errors, *unfinished) if errors or unfinished else refusals.empty()
    chosen.warnings += [replace(p, detail=f"Left out {p.detail}") for p in unfinished]
    chosen.left_out += [f"Left out, as you asked: {source}." for source in left_out]
    return _combine(chosen, errors, options, today)


def _rows_of_text(data: bytes) -> int:
    """Counted from the bytes, so that too many are refused before any is read."""
    if not is_plain_text(data):
        return 0
    return sum(bool(line.strip(b" ,;\t|\0")) for line in data.splitlines())


def excerpts(files: Sequence[tuple[str, bytes]], options: ReadOptions) -> list[Excerpt]:
    """The top of each differently headed table, for setting by hand what its columns mean."""
    found: dict[tuple[str, ...], Excerpt] = {}
    wanted = (options.sheet or EVERY).casefold()
    for name, data in files:
        with suppress(Refused):
            for part in (part for sheet in open_sheets(name, data) for part in split(sheet)):
                names = (EVERY, part.name.casefold(), part.label.casefold())
                if part.rows and (wanted in names or not part.label):
                    shown = excerpt(part, options)
                    found.setdefault(tuple(column.key for column in shown.columns), shown)
    return list(found.values())


def open_sheets(name: str, data: bytes, *, among_others: bool = False) -> list[Sheet]:
    """A file's sheets. `among_others` puts the file's name into the name of each row."""
    if len(data) > MAX_BYTES:
        raise refusals.too_large()
    sheets = sheets_in_file(name, data, within=name * among_others)
    return [replace(sheet, file=name) for sheet in sheets]


def in_source(source: str, refusal: Refused) -> list[Problem]:
    return [replace(each, detail=f"{source}: {each.detail}") for each in refusal.problems]


def _combine(
    chosen: Selection, errors: Sequence[Problem], options: ReadOptions, today: date
) -> Proposal:
    """`errors` are those of the files that could not be read at all."""
    drafts, tables = chosen.results, chosen.standings
    if not drafts:
        drafts, tables = tables, []
        for draft in drafts:
            draft.shape, draft.totals = "a table of standings, kept as one game", []
            if options.cells is not Cells.POINTS:
                settled(draft)
    read = {where for draft in drafts for where in draft.used}
    unread = dict.fromkeys(each for draft in drafts for each in left_out(draft, read))
    drafts.sort(key=lambda draft: draft.setup.started if draft.setup else 0)
    if sum(len(draft.entries) for draft in drafts) > 2 * MAX_ROWS:
        raise refusals.too_many_rows()
    games, understood = _games(drafts, today, alone=len(drafts) + len(errors) == 1)
    for table in tables:
        understood.append(f"{table.sheet.source or 'This'} is a table of standings, with no games.")
    warnings = [warning for draft in drafts for warning in draft.warnings] + chosen.warnings
    totals: list[Total] = []
    if all(draft.totals for draft in drafts):
        totals = [total for draft in drafts for total in draft.totals]
    elif len(tables) == 1:
        totals = tables[0].totals
    elif any(draft.totals for draft in drafts):
        detail = "Only some of these sheets have totals, so none were compared with ours."
        warnings.append(Problem("totals_not_compared", detail))
    seasons = {game.season for game in games}
    if len(seasons) < 2:
        games = [replace(game, season="") for game in games]
        totals = [replace(total, season="") for total in totals]
    return Proposal(
        tuple(in_played_order(games, by_night=drafts[0].by_night)),
        (*errors, *(error for draft in drafts for error in draft.errors)),
        tuple(warnings),
        tuple(understood),
        tuple(totals),
        (*unread, *chosen.left_out),
        seasons.pop() if len(seasons) == 1 else "",
        setup=next((draft.setup for draft in reversed(drafts) if draft.setup), None),
    )


def _games(
    drafts: Sequence[Draft], today: date, *, alone: bool
) -> tuple[list[ProposedGame], list[str]]:
    """Every draft's games, and a sentence on how each draft was read."""
    games: list[ProposedGame] = []
    understood = []
    written = {entry.played_on for draft in drafts for entry in draft.entries}
    month_first = shows_month_first(filter(None, written))
    for number, draft in enumerate(drafts):
        try:
            own = games_of(draft, today, month_first=month_first)
        except Refused as refusal:
            if alone or isinstance(refusal, Unclear):
                raise
            draft.errors = in_source(draft.sheet.source, refusal)
            draft.warnings, draft.totals = [], []
            continue
        season = draft.sheet.season if len({g.played_on or g.week for g in own}) > 1 else ""
        games += [replace(game, season=game.season or season, sheet=number) for game in own]
        draft.totals = [replace(total, season=season) for total in draft.totals]
        understood.append(_understood(draft, own))
    if sum(len(game.lines) for game in games) > MAX_ROWS:
        raise refusals.too_many_rows()
    return games, understood


def _understood(draft: Draft, games: Sequence[ProposedGame]) -> str:
    players = {name_key(line.name) for game in games for line in game.lines if line.name}
    days = sorted({game.played_on for game in games if game.played_on})
    when = "with no date" + "s" * (len(games) > 1)
    if days:
        when = f"from {day(days[0])} to {day(days[-1])}" if days[1:] else f"on {day(days[0])}"
    extent = f"{counted(len(games), 'game')} and {counted(len(players), 'player')}, {when}"
    return f"{draft.sheet.source or 'This'} is {draft.shape}: {extent}."
