"""Drafts become proposals: dates are decided, and entries are gathered into games."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from leagues.sheets.dates import WrittenDate, shows_month_first
from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.knockouts import with_collectors
from leagues.sheets.limits import MAX_ROWS
from leagues.sheets.nights import game_number, numbered_by_night, stacked_game
from leagues.sheets.order import finishing_order, order_of_points
from leagues.sheets.proposal import Proposal, ProposedGame, ReadOptions
from leagues.sheets.questions import is_this_right
from leagues.sheets.refusals import no_result, too_many_rows
from leagues.sheets.words import quoted
from leagues.sheets.years import with_years
from pubpoker.shared.phrases import day
from scoring.results import GameExtras, game_extras_of
from scoring.scheme import Feature

_WEEK = re.compile(r"(?:w(?:ee)?k?\W{0,2})+(\d{1,3})\b")
_MOST_WEEKS = 520


def propose(
    draft: Draft, options: ReadOptions, *, today: date, month_first: bool | None = None
) -> Proposal:
    """`month_first` is what the dates in all the files show, if this is one of several."""
    if options.month_first:
        month_first = True
    elif month_first is None:
        month_first = date_order([draft])
    if month_first is None:
        month_first = draft.month_first
    notes = Draft([], list(draft.errors), list(draft.warnings), draft.exact)
    notes.names = set() if draft.exact else {entry.name for entry in draft.entries}
    days = _days(draft, notes, month_first=month_first, today=today)
    if month_first is None and not options.as_guessed:
        _doubt_date_order(days, options.time_zone, today)

    known = frozenset(options.known_names) | draft.names
    games = []
    placings = 0
    for played_on, entries in _in_games(draft.entries, days):
        if game := _game(played_on, entries, options, known, notes):
            games.append(game)
            if (placings := placings + len(game.lines)) > MAX_ROWS:
                raise too_many_rows()
            if days and not played_on:
                detail = "this game has no date, although others have. Give it one."
                notes.error(entries[0].where, "no_date", detail)
    if not games and not notes.errors:
        raise no_result()
    if not draft.exact:
        games = numbered_by_night(games, notes)
    return Proposal(tuple(games), tuple(notes.errors), tuple(notes.warnings))


def date_order(drafts: Sequence[Draft]) -> bool | None:
    """Whether these files put the month first. None if no date in them settles it."""
    written = {entry.played_on for draft in drafts for entry in draft.entries}
    return shows_month_first(filter(None, written))


def _in_games(
    entries: Sequence[WrittenPlacing], days: Mapping[WrittenDate, date]
) -> Iterator[tuple[date | None, list[WrittenPlacing]]]:
    """In date order. One date's games go by their numbers, or as written if any has none."""
    by_day: defaultdict[date | None, dict[tuple[str, int | str], list[WrittenPlacing]]] = (
        defaultdict(dict)
    )
    numbers = {label: game_number(label) for label in {entry.game for entry in entries}}
    for entry in entries:
        if entry.played_on is None or entry.played_on in days:
            games = by_day[days[entry.played_on] if entry.played_on else None]
            games.setdefault((entry.season, numbers[entry.game] or entry.game), []).append(entry)
    for played_on in sorted(by_day, key=lambda each: each or date.max):
        games = by_day[played_on]
        numbered = len({season for season, _ in games}) == 1 and all(
            isinstance(label, int) for _, label in games
        )
        yield from ((played_on, games[label]) for label in (sorted(games) if numbered else games))


def _game(
    played_on: date | None,
    entries: Sequence[WrittenPlacing],
    options: ReadOptions,
    known: Collection[str],
    notes: Draft,
) -> ProposedGame | None:
    by_night = Feature.NIGHTS in options.features
    details = [entry.details for entry in entries]
    has_points = any(each.points is not None for each in details)
    if by_night and (not has_points or any(each.chips for each in details)):
        game = stacked_game(played_on, entries, known, notes)
    else:
        lines = (order_of_points if has_points else finishing_order)(entries, options, known, notes)
        if Feature.KNOCKOUTS in options.features:
            may_share = Feature.KNOCKOUT_COUNTS in options.features
            lines = with_collectors(lines, entries, known, notes, may_share=may_share)
        number = game_number(entries[0].game) if by_night or notes.exact else None
        game = (
            ProposedGame(played_on, lines, number, re_entries=options.re_entries) if lines else None
        )
    return game and replace(
        game,
        week=None if played_on else _week(entries[0].game, by_night=by_night),
        season=entries[0].season,
        has_rebuys=Feature.REBUYS in options.features,
        moved=next((each.moved for each in details if each.moved), None),
        away=next((each.away for each in details if each.away), None),
        **game_extras_of(next((each.game for each in details if each.game), GameExtras())),
    )


def _week(label: str, *, by_night: bool) -> int | None:
    """With one game to a night, its third game or round is its third week."""
    found = _WEEK.match(label)
    week = int(found[1]) if found else None if by_night else game_number(label)
    return week if week and week <= _MOST_WEEKS else None


def _days(
    draft: Draft, notes: Draft, *, month_first: bool | None, today: date
) -> dict[WrittenDate, date]:
    """The day that each written date means. Any that mean none are reported, once each."""
    first_seen: dict[WrittenDate, str] = {}
    for entry in draft.entries:
        if entry.played_on:
            first_seen.setdefault(entry.played_on, entry.where)
    days = {}
    full = with_years(list(first_seen), draft.years, month_first=bool(month_first), today=today)
    for (written, where), with_year in zip(first_seen.items(), full, strict=True):
        if meant := with_year.resolve(month_first=bool(month_first), today=today):
            days[written] = meant
            if written.weekday not in (None, meant.weekday()):
                detail = f"{quoted(written.text)} was read as {day(meant)}. Check the day."
                notes.warn(where, "wrong_weekday", detail)
        else:
            how = f" with the {'month' if month_first else 'day'} first" * written.either_way
            detail = f"{quoted(written.text)} is not a date{how}. Write it as 5 Jan 2027, say."
            notes.error(where, "bad_date", detail)
    if month := next((each for each in full if each.month_only), None):
        detail = f"{quoted(month.text)} was read as a month, and its game is dated the 1st."
        notes.warn(first_seen[list(first_seen)[full.index(month)]], "month_only", detail)
    doubtful = next((written for written in days if written.ambiguous), None)
    if doubtful and month_first is None:
        detail = (
            f"{quoted(doubtful.text)} was read as {day(days[doubtful])}. If the month comes first, "
            "say so."
        )
        notes.warn(first_seen[doubtful], "day_first", detail, "month_first")
    return days


def _doubt_date_order(days: Mapping[WrittenDate, date], time_zone: str, today: date) -> None:
    """Ask, if the league's country or the run of its dates speaks for the month coming first."""
    if not (doubtful := next((written for written in days if written.ambiguous), None)):
        return
    swapped = [each.resolve(month_first=True, today=today) or meant for each, meant in days.items()]
    if time_zone.startswith("America/") or _is_regular(swapped) > _is_regular(list(days.values())):
        read_as = f"{quoted(doubtful.text)} was read as {day(days[doubtful])}"
        raise is_this_right([f"{read_as}. If the month comes first, say so."])


def _is_regular(days: Sequence[date]) -> bool:
    """Games fall on one day of the week, though two in different months often do so by chance."""
    is_telling = len(days) > 2 or (max(days) - min(days)).days == 7
    return is_telling and len({each.weekday() for each in days}) == 1
