"""Which of a file's games a season already has. An import only ever adds the others."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from leagues.models import Game, GameVersion
from leagues.rules.games import MAX_GAMES_A_DAY, OCCUPYING, Entry, GameStatus, same_result
from leagues.rules.overrides import HISTORY
from leagues.services.games import Plan, deadline_passed, plan_games
from leagues.services.ledger import Ledger
from pubpoker.problems import Override
from scoring.results import Result


@dataclass(frozen=True)
class Clash:
    """The file has one thing and the site another, which stays."""

    stored: Game
    in_file: Result


@dataclass(frozen=True)
class Pairing:
    plans: dict[int, Plan]
    """By the entry's index. None for a repeat within the file, or for a game taken out here."""
    clashes: list[Clash]
    repeats: int


def pair_games(ledger: Ledger, entries: Sequence[Entry], override: Override) -> Pairing:
    results = [
        replace(ledger.arranged(e, (), history=HISTORY in override).result, number=e.result.number)
        for e in entries
    ]
    stored, repeats = _twins(ledger, results)
    unclaimed = {game for game in ledger.games if game.status in OCCUPYING} - {*stored.values()}
    by_week = {game.week_id: game for game in unclaimed if game.week_id}
    for index, result in enumerate(results):
        if index not in stored and index not in repeats:
            week = ledger.week_of(result.played_on)
            rivals = [by_week.get(week.pk)] if week else _of_its_number(ledger, result)
            if rival := next((each for each in rivals if each in unclaimed), None):
                unclaimed.remove(rival)
                stored[index] = rival

    new = [index for index in range(len(entries)) if index not in stored and index not in repeats]
    planned = plan_new_games(ledger, [entries[index] for index in new], override)
    plans, clashes = dict(zip(new, planned, strict=True)), []
    for index, game in sorted(stored.items()):
        if game.status == GameStatus.PUBLISHED:
            entry = replace(entries[index], result=game.result)
            plans[index] = Plan(entry, (), week=ledger.week_of(game.played_on), stored=game)
        if game.status != GameStatus.PUBLISHED or not _alike(game.result, results[index]):
            clashes.append(Clash(game, replace(results[index], number=game.number)))
    return Pairing(dict(sorted(plans.items())), clashes, len(repeats))


def plan_new_games(ledger: Ledger, entries: Sequence[Entry], override: Override) -> list[Plan]:
    """As for any result, except that one which would be late is refused and not kept."""
    plans = []
    for plan in plan_games(ledger, entries, override):
        errors = plan.errors
        if plan.week and plan.status != GameStatus.PUBLISHED:
            late = deadline_passed(plan.week, "It can only be loaded as history.")
            errors += (plan.entry.date_problem(late.code, late.detail, conflict=True),)
        warnings = tuple(each for each in plan.warnings if each.code != "another_game")
        plans.append(replace(plan, errors=errors, warnings=warnings))
    return plans


def _twins(ledger: Ledger, results: Sequence[Result]) -> tuple[dict[int, Game], set[int]]:
    """The stored game that each result is, or was until it was corrected. Then the repeats."""
    known: defaultdict[date | None, list[tuple[Game, Result]]] = defaultdict(list)
    for game in sorted(ledger.games, key=lambda each: each.status != GameStatus.PUBLISHED):
        known[game.played_on].append((game, game.result))
    edited = {game.pk: game for game in ledger.games if game.version > 1}
    for version in GameVersion.objects.filter(game__in=edited):
        result = version.result
        known[result.played_on].append((edited[version.game_id], result))

    twins: dict[int, Game] = {}
    claimed: set[Game] = set()
    repeats: set[int] = set()
    seen: defaultdict[date | None, list[Result]] = defaultdict(list)
    for index, result in enumerate(results):
        earlier = seen[result.played_on]
        games = (
            g for g, was in known[result.played_on] if g not in claimed and _alike(was, result)
        )
        if twin := next(games, None):
            twins[index] = twin
            claimed.add(twin)
        elif any(result.number in (None, each.number) and _alike(each, result) for each in earlier):
            repeats.add(index)
            continue
        if len(earlier) <= MAX_GAMES_A_DAY:
            earlier.append(result)
    return twins, repeats


def _of_its_number(ledger: Ledger, result: Result) -> list[Game | None]:
    return [g for g in ledger.games_on(result.played_on) if result.number in (None, g.number)]


def _alike(one: Result, other: Result) -> bool:
    return same_result(one, replace(other, number=one.number))
