"""The drafts of every sheet and file as one proposal, with an account of how each was read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from leagues.sheets import refusals
from leagues.sheets.coverage import left_out
from leagues.sheets.draft import Draft
from leagues.sheets.games import date_order, propose
from leagues.sheets.limits import MAX_ROWS
from leagues.sheets.meanings import Cells
from leagues.sheets.names import name_key
from leagues.sheets.proposal import Proposal, ProposedGame, ReadOptions, Total
from leagues.sheets.questions import Unclear
from leagues.sheets.selection import Selection, as_asked
from leagues.sheets.sheet import Sheet
from pubpoker.shared.phrases import counted, day
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature


def combine(
    files: Sequence[Selection], errors: Sequence[Problem], options: ReadOptions, *, today: date
) -> Proposal:
    """`errors` are those of the files that could not be read at all."""
    results = [parsed for file in files for parsed in file.results]
    tables = [pair for file in files for pair in file.standings]
    if tables and not results:
        if options.cells is not Cells.POINTS:
            raise as_asked(*tables[0], options)
        results, tables = [parsed for parsed, _ in tables], []
        for parsed in results:
            parsed.draft.shape = "a table of standings, kept as one game"
    drafts = [(parsed.sheet, parsed.draft) for parsed in results]
    drafts.sort(key=lambda pair: pair[1].setup.started if pair[1].setup else 0)
    if sum(len(draft.entries) for _, draft in drafts) > 2 * MAX_ROWS:
        raise refusals.too_many_rows()
    parts = list(_proposals(drafts, options, today, alone=len(drafts) + len(errors) == 1))
    games = [replace(game, sheet=n) for n, part in enumerate(parts) for game in part.games]
    if sum(len(game.lines) for game in games) > MAX_ROWS:
        raise refusals.too_many_rows()
    understood = [sentence for part in parts for sentence in part.understood]
    warnings = [warning for part in parts for warning in part.warnings]
    warnings += [warning for file in files for warning in file.warnings]
    totals: list[Total] = []
    if all(part.totals for part in parts):
        totals = [total for part in parts for total in part.totals]
    elif len(tables) == 1:
        totals = [replace(total, season="") for total in tables[0][1].totals]
    elif any(part.totals for part in parts):
        detail = "Only some of these sheets have totals, so none were compared with ours."
        warnings.append(Problem("totals_not_compared", detail))
    understood += [f"{_source(p.sheet)}a table of standings, with no games." for p, _ in tables]
    read = {where for _, draft in drafts for where in draft.used}
    unread = dict.fromkeys(each for parsed in results for each in left_out(parsed, options, read))
    seasons = {game.season for game in games}
    if len(seasons) < 2:
        games = [replace(game, season="") for game in games]
        totals = [replace(total, season="") for total in totals]
    setups = [draft.setup for _, draft in drafts if draft.setup]
    return Proposal(
        tuple(_in_played_order(games, by_night=Feature.NIGHTS in options.features)),
        (*errors, *(error for part in parts for error in part.errors)),
        tuple(warnings),
        tuple(understood),
        tuple(totals),
        (*unread, *(sentence for file in files for sentence in file.left_out)),
        seasons.pop() if len(seasons) == 1 else "",
        setup=setups[-1] if setups else None,
    )


def _proposals(
    drafts: Sequence[tuple[Sheet, Draft]], options: ReadOptions, today: date, *, alone: bool
) -> Iterator[Proposal]:
    month_first = date_order([draft for _, draft in drafts])
    for sheet, draft in drafts:
        try:
            part = propose(draft, options, today=today, month_first=month_first)
        except Refused as refusal:
            if alone or isinstance(refusal, Unclear):
                raise
            yield Proposal((), tuple(in_source(sheet.source, refusal)))
            continue
        season = (
            sheet.season if len({game.played_on or game.week for game in part.games}) > 1 else ""
        )
        yield replace(
            part,
            games=tuple(replace(game, season=game.season or season) for game in part.games),
            totals=tuple(replace(total, season=total.season or season) for total in draft.totals),
            understood=(f"{_source(sheet)}{draft.shape}: {_extent(part.games)}.",),
        )


def in_source(source: str, refusal: Refused) -> list[Problem]:
    return [replace(each, detail=f"{source}: {each.detail}") for each in refusal.problems]


def _source(sheet: Sheet) -> str:
    return f"{sheet.source} is " if sheet.source else "This is "


def _extent(games: Sequence[ProposedGame]) -> str:
    players = {name_key(line.name) for game in games for line in game.lines if line.name}
    days = sorted({game.played_on for game in games if game.played_on})
    when = "with no date" + "s" * (len(games) > 1)
    if days:
        when = f"from {day(days[0])} to {day(days[-1])}" if days[1:] else f"on {day(days[0])}"
    return f"{counted(len(games), 'game')} and {counted(len(players), 'player')}, {when}"


def _in_played_order(games: Sequence[ProposedGame], *, by_night: bool) -> list[ProposedGame]:
    """Undated games come last, each in the week that it names or else in the next one."""
    dated = sorted((g for g in games if g.played_on), key=lambda game: game.played_on or date.max)
    undated = [game for game in games if not game.played_on]
    if len(undated) < 2 or (by_night and not any(game.week for game in undated)):
        return dated + undated
    seasons: dict[str, list[ProposedGame]] = {}
    latest: Counter[str] = Counter()
    for game in undated:
        week = game.week or latest[game.season] + 1
        latest[game.season] = max(week, latest[game.season])
        seasons.setdefault(game.season, []).append(replace(game, week=week))
    for season in seasons.values():
        in_week = Counter(game.week for game in season)
        seen: Counter[int | None] = Counter()
        for game in sorted(season, key=lambda each: each.week or 0):
            seen[game.week] += 1
            dated.append(replace(game, number=seen[game.week]) if in_week[game.week] > 1 else game)
    return dated
