"""A draft's entries gathered into games, each with its date or week, and its number that night."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby, pairwise
from operator import attrgetter

from leagues.sheets import refusals
from leagues.sheets.dates import WrittenDate
from leagues.sheets.dating import days_meant
from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.labels import game_number
from leagues.sheets.limits import MAX_ROWS
from leagues.sheets.order import as_written, in_order
from leagues.sheets.proposal import ProposedGame
from scoring.scheme import Feature

_WEEK = re.compile(r"(?:w(?:ee)?k?\W{0,2})+(\d{1,3})\b")
_MOST_WEEKS = 520


def games_of(draft: Draft, today: date, *, month_first: bool | None) -> list[ProposedGame]:
    """`month_first` is what the dates in all the files show. Problems are added to the draft."""
    if month_first is None:
        month_first = draft.month_first
    days = days_meant(draft, today, month_first=draft.options.month_first or month_first)
    draft.known |= draft.names
    # From here on, a name that has a place to itself anywhere is taken to be one player's.
    draft.names = set() if draft.exact else {entry.name for entry in draft.entries}
    games, placings = [], 0
    for played_on, entries in _in_games(draft.entries, days):
        if game := _game(played_on, entries, draft):
            games.append(game)
            if (placings := placings + len(game.lines)) > MAX_ROWS:
                raise refusals.too_many_rows()
            if days and not played_on:
                detail = "this game has no date, although others have. Give it one."
                draft.error(entries[0].where, "no_date", detail)
    if not games and not draft.errors:
        raise refusals.no_result()
    return games if draft.exact else _numbered_by_night(games, draft)


def in_played_order(games: Sequence[ProposedGame], *, by_night: bool) -> list[ProposedGame]:
    """Undated games come last, each in the week that it names or else in the next one."""
    dated = sorted((g for g in games if g.played_on), key=lambda game: game.played_on or date.max)
    undated = [game for game in games if not game.played_on]
    if len(undated) < 2 or (by_night and not any(game.week for game in undated)):
        return dated + undated
    seasons: dict[str, dict[int, list[ProposedGame]]] = {}
    latest: Counter[str] = Counter()
    for game in undated:
        week = game.week or latest[game.season] + 1
        latest[game.season] = max(week, latest[game.season])
        seasons.setdefault(game.season, {}).setdefault(week, []).append(replace(game, week=week))
    weeks = (season[week] for season in seasons.values() for week in sorted(season))
    return dated + [game for own in weeks for game in (_numbered(own) if own[1:] else own)]


def _numbered(games: Iterable[ProposedGame]) -> list[ProposedGame]:
    return [replace(game, number=number) for number, game in enumerate(games, 1)]


def _in_games(
    entries: Sequence[WrittenPlacing], days: Mapping[WrittenDate, date]
) -> Iterator[tuple[date | None, list[WrittenPlacing]]]:
    """In date order. One date's games go by their numbers, or as written if any has none."""
    by_day: dict[date | None, dict[tuple[str, int | str], list[WrittenPlacing]]] = {}
    numbers = {label: game_number(label) for label in {entry.game for entry in entries}}
    for entry in entries:
        if entry.played_on is None or entry.played_on in days:
            games = by_day.setdefault(days[entry.played_on] if entry.played_on else None, {})
            games.setdefault((entry.season, numbers[entry.game] or entry.game), []).append(entry)
    for played_on in sorted(by_day, key=lambda each: each or date.max):
        games = by_day[played_on]
        one_season = len({season for season, _ in games}) == 1
        numbered = one_season and all(isinstance(label, int) for _, label in games)
        yield from ((played_on, games[label]) for label in (sorted(games) if numbered else games))


def _game(on: date | None, entries: Sequence[WrittenPlacing], draft: Draft) -> ProposedGame | None:
    label, features = entries[0].game, draft.options.features
    has_points = any(entry.points is not None for entry in entries)
    is_stacked = draft.by_night and (not has_points or any(entry.chips for entry in entries))
    if not (lines := (as_written if is_stacked else in_order)(entries, draft)):
        return None
    return ProposedGame(
        on,
        tuple(line.as_line() for line in lines),
        number=game_number(label) if draft.by_night or draft.exact else None,
        dead_chips=_dead_chips(entries, draft) if is_stacked else 0,
        week=None if on else _week(label, by_night=draft.by_night),
        season=entries[0].season,
        re_entries=draft.options.re_entries and not is_stacked,
        has_rebuys=Feature.REBUYS in features,
        **{name: value for entry in reversed(entries) for name, value in entry.of_game.items()},
    )


def _week(label: str, *, by_night: bool) -> int | None:
    """With one game to a night, its third game or round is its third week."""
    found = _WEEK.match(label)
    week = int(found[1]) if found else None if by_night else game_number(label)
    return week if week and week <= _MOST_WEEKS else None


def _numbered_by_night(games: list[ProposedGame], draft: Draft) -> list[ProposedGame]:
    """`games` are in played order. Numbers that run on from night to night start again at 1."""
    nights: defaultdict[date | None, list[int]] = defaultdict(list)
    for game in games:
        if game.number:
            nights[game.played_on].append(game.number)
    for game in games:
        if game.played_on in nights and not game.number:
            detail = "this has no game number, though others that night do. Give it one, such as 1."
            draft.error(game.lines[0].where, "no_game_number", detail)
    if len(nights) < 2 or any(a[-1] >= b[0] for a, b in pairwise(nights.values())):
        return games
    detail = "the games count through the season, so each night's were numbered from 1."
    draft.warn(games[0].lines[0].where, "games_renumbered", detail)
    return [game for _, own in groupby(games, attrgetter("played_on")) for game in _numbered(own)]


def _dead_chips(entries: Sequence[WrittenPlacing], draft: Draft) -> int:
    given = [entry for entry in entries if entry.name and entry.dead_chips]
    amounts = [each.dead_chips for each in given]
    # A survivor leaves no chips dead, so a figure repeated beside one is the whole game's.
    repeated = len(set(amounts)) == 1 and any(each.chips for each in given)
    in_column = amounts[0] if repeated else sum(amounts)
    rows = [entry for entry in entries if not entry.name]
    in_rows = sum(row.dead_chips for row in rows)
    if in_rows and in_column and in_rows != in_column:
        detail = f"this gives {in_rows:,} dead chips, but the column gives {in_column:,}. Keep one."
        draft.error(rows[0].where, "dead_chips_differ", detail)
    return in_rows or in_column
