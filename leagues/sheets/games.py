"""Drafts become proposals: dates are decided, and entries are gathered into games."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date

from leagues.sheets.dates import WrittenDate, shows_month_first
from leagues.sheets.draft import Draft, Entry
from leagues.sheets.knockouts import with_collectors
from leagues.sheets.limits import MAX_ROWS
from leagues.sheets.nights import game_number, numbered_by_night, stacked_game
from leagues.sheets.order import finishing_order
from leagues.sheets.proposal import Proposal, ProposedGame, ReadOptions
from leagues.sheets.refusals import no_result, too_many_rows
from leagues.sheets.words import quoted
from pubpoker.phrases import day
from scoring.scheme import Feature


def propose(
    draft: Draft, options: ReadOptions, *, today: date, month_first: bool | None = None
) -> Proposal:
    """`month_first` is what the dates in all the files show, if this is one of several."""
    if options.month_first:
        month_first = True
    elif month_first is None:
        month_first = date_order([draft])
    notes = Draft([], list(draft.errors), list(draft.warnings), draft.exact)
    days = _days(draft.entries, notes, month_first=month_first, today=today)

    known = frozenset(options.known_names)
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
    games = numbered_by_night(games, notes)
    return Proposal(tuple(games), tuple(notes.errors), tuple(notes.warnings))


def date_order(drafts: Sequence[Draft]) -> bool | None:
    """Whether these files put the month first. None if no date in them settles it."""
    written = {entry.played_on for draft in drafts for entry in draft.entries}
    return shows_month_first(filter(None, written))


def _in_games(
    entries: Sequence[Entry], days: Mapping[WrittenDate, date]
) -> Iterator[tuple[date | None, list[Entry]]]:
    """In date order. One date's games go by their numbers, or as written if any has none."""
    by_day: defaultdict[date | None, dict[int | str, list[Entry]]] = defaultdict(dict)
    numbers = {label: game_number(label) for label in {entry.game for entry in entries}}
    for entry in entries:
        if entry.played_on is None or entry.played_on in days:
            games = by_day[days[entry.played_on] if entry.played_on else None]
            games.setdefault(numbers[entry.game] or entry.game, []).append(entry)
    for played_on in sorted(by_day, key=lambda each: each or date.max):
        games = by_day[played_on]
        numbered = all(isinstance(label, int) for label in games)
        yield from ((played_on, games[label]) for label in (sorted(games) if numbered else games))


def _game(
    played_on: date | None,
    entries: Sequence[Entry],
    options: ReadOptions,
    known: Collection[str],
    notes: Draft,
) -> ProposedGame | None:
    if Feature.NIGHTS in options.features:
        return stacked_game(played_on, entries, known, notes)
    lines = finishing_order(entries, options, known, notes)
    if Feature.KNOCKOUTS in options.features:
        lines = with_collectors(lines, entries, known, notes)
    return ProposedGame(played_on, lines) if lines else None


def _days(
    entries: Sequence[Entry], notes: Draft, *, month_first: bool | None, today: date
) -> dict[WrittenDate, date]:
    """The day that each written date means. Any that mean none are reported, once each."""
    first_seen: dict[WrittenDate, str] = {}
    for entry in entries:
        if entry.played_on:
            first_seen.setdefault(entry.played_on, entry.where)
    days = {}
    for written, where in first_seen.items():
        if meant := written.resolve(month_first=bool(month_first), today=today):
            days[written] = meant
            if written.weekday not in (None, meant.weekday()):
                detail = f"{quoted(written.text)} was read as {day(meant)}. Check the day."
                notes.warn(where, "wrong_weekday", detail)
        else:
            how = f" with the {'month' if month_first else 'day'} first" * written.either_way
            detail = f"{quoted(written.text)} is not a date{how}. Write it as 5 Jan 2027, say."
            notes.error(where, "bad_date", detail)
    doubtful = next((written for written in days if written.ambiguous), None)
    if doubtful and month_first is None:
        detail = (
            f"{quoted(doubtful.text)} was read as {day(days[doubtful])}. If the month comes first, "
            "say so."
        )
        notes.warn(first_seen[doubtful], "day_first", detail, "month_first")
    return days
