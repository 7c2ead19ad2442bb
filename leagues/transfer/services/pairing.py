"""Which of a file's games a season already has. An import only ever adds the others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from leagues.models import Game, GameVersion
from leagues.rules.games import (
    HISTORY,
    MAX_GAMES_A_DAY,
    OCCUPYING,
    Entry,
    GameStatus,
    same_but_for_number,
    same_result,
)
from leagues.services.games import Plan, deadline_passed, plan_games
from leagues.services.season_writer import SeasonWriter
from pubpoker.shared.problems import Override
from scoring.results import Result


@dataclass(frozen=True)
class Clash:
    """The file has one thing and the site another, which stays."""

    stored: Game
    in_file: Result


@dataclass(frozen=True)
class Pairing:
    plans: dict[int, Plan]
    """By the entry's index. None for a repeat among the files, or for a game taken out here."""
    clashes: list[Clash]
    repeats: int


def pair_games(
    writer: SeasonWriter, entries: Sequence[Entry], sheets: Sequence[int], override: Override
) -> Pairing:
    """`sheets` says which sheet or file each entry came from."""
    results = [
        replace(writer.arranged(e, (), history=HISTORY in override).result, number=e.result.number)
        for e in entries
    ]
    repeats = _repeats(writer, results, sheets)
    stored = _stored_matches(
        writer, {i: each for i, each in enumerate(results) if i not in repeats}
    )
    unclaimed = {game for game in writer.games if game.status in OCCUPYING} - {*stored.values()}
    for index, result in enumerate(results):
        if index not in stored and index not in repeats:
            rivals = _rivals(writer, result)
            if rival := next((each for each in rivals if each in unclaimed), None):
                unclaimed.remove(rival)
                stored[index] = rival

    new = [index for index in range(len(entries)) if index not in stored and index not in repeats]
    planned = plan_new_games(writer, [entries[index] for index in new], override)
    plans, clashes = dict(zip(new, planned, strict=True)), []
    for index, game in sorted(stored.items()):
        if game.status == GameStatus.PUBLISHED:
            entry = replace(entries[index], result=game.result)
            plans[index] = Plan(entry, (), week=writer.week_of(game), stored=game)
        if game.status != GameStatus.PUBLISHED or not same_but_for_number(
            game.result, results[index]
        ):
            clashes.append(Clash(game, replace(results[index], number=game.number)))
    return Pairing(dict(sorted(plans.items())), clashes, len(repeats))


def plan_new_games(
    writer: SeasonWriter, entries: Sequence[Entry], override: Override
) -> list[Plan]:
    """As for any result, except that one which would be late is refused and not kept."""
    plans = []
    for plan in plan_games(writer, entries, override, all_new=True):
        errors = plan.errors
        if plan.week and plan.status != GameStatus.PUBLISHED:
            late = deadline_passed(plan.week, "It can only be loaded as history.")
            errors += (plan.entry.date_problem(late.code, late.detail, conflict=True),)
        warnings = tuple(each for each in plan.warnings if each.code != "another_game")
        plans.append(replace(plan, errors=errors, warnings=warnings))
    return plans


def _repeats(writer: SeasonWriter, results: Sequence[Result], sheets: Sequence[int]) -> set[int]:
    """The indexes of the games that an earlier sheet or file has too.

    Two games of one sheet are two games, unless they are in a week that can hold only one.
    """
    repeats = set()
    seen: defaultdict[date | None, list[tuple[Result, set[int]]]] = defaultdict(list)
    for index, (result, sheet) in enumerate(zip(results, sheets, strict=True)):
        earlier, only_one = seen[result.played_on], len(writer.weeks_on(result.played_on)) == 1
        for first, its_sheets in earlier:
            numbers = {first.number, result.number} - {None}
            may_repeat = len(numbers) < 2 and (only_one or sheet not in its_sheets)
            if may_repeat and same_but_for_number(first, result):
                its_sheets.add(sheet)
                repeats.add(index)
                break
        if index not in repeats and len(earlier) <= MAX_GAMES_A_DAY:
            earlier.append((result, {sheet}))
    return repeats


def _stored_matches(writer: SeasonWriter, results: Mapping[int, Result]) -> dict[int, Game]:
    """The stored game that each result is, or was until it was corrected."""
    known: defaultdict[date | None, list[tuple[Game, Result]]] = defaultdict(list)
    for game in sorted(writer.games, key=lambda each: each.status != GameStatus.PUBLISHED):
        known[game.played_on].append((game, game.result))
    edited = {game.pk: game for game in writer.games if game.version > 1}
    for version in GameVersion.objects.filter(game__in=edited):
        result = version.result
        known[result.played_on].append((edited[version.game_id], result))
    numbered = {(result.played_on, result.number) for result in results.values()}

    def renumbered(was: Result, result: Result) -> bool:
        # Game 3 can be what is stored as game 1 only if the file has another game 1.
        may_be = not result.number or (was.played_on, was.number) in numbered
        return may_be and same_but_for_number(was, result)

    twins: dict[int, Game] = {}
    claimed: set[Game] = set()
    for fits in (same_result, renumbered):
        for index, result in results.items():
            games = (
                g for g, was in known[result.played_on] if g not in claimed and fits(was, result)
            )
            if index not in twins and (twin := next(games, None)):
                twins[index] = twin
                claimed.add(twin)
    return twins


def _rivals(writer: SeasonWriter, result: Result) -> list[Game]:
    """Of its date and number or, in a week that has no room for it, any other game there."""
    twins = [g for g in writer.games_on(result.played_on) if result.number in (None, g.number)]
    weeks = [writer.games_in(week) for week in writer.weeks_on(result.played_on)]
    is_full = all(any(game.status in OCCUPYING for game in games) for games in weeks)
    return [*twins, *(game for games in weeks for game in games if is_full)]
