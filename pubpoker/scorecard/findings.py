"""Every game in some files, read and checked as history."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from leagues.rules.games import MAX_GAMES_A_DAY, with_number
from leagues.rules.placings import Listed, check_placings
from leagues.sheets.names import name_key
from leagues.sheets.proposal import Proposal, ProposedGame, ReadOptions
from leagues.sheets.questions import Unclear
from leagues.sheets.reading import in_source, read_files
from leagues.sheets.similarity import similar_keys
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Problem, Refused
from scoring.books import Book
from scoring.results import Result
from scoring.scheme import Feature

# Every name is compared with every other, which is too slow for a larger field than this.
MAX_NAMES_COMPARED = 3_000

NOTHING = Proposal(())


@dataclass
class SeasonFindings:
    """Every game in the files, in played order, and everything that needs saying about them."""

    results: list[Result] = field(default_factory=list)
    spelling: dict[str, str] = field(default_factory=dict)
    """Each player's name as it was first written, by their key in the results."""
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    understood: Sequence[str] = ()
    left_out: Sequence[str] = ()
    proposal: Proposal = NOTHING
    """Its games are in the order of `results`."""


def read_season(
    names: Sequence[str],
    load: Callable[[str], bytes],
    book: Book,
    options: ReadOptions,
    *,
    today: date,
) -> SeasonFindings:
    """Read and check every file. `load` gives a file's bytes, or raises `Refused`."""
    findings = SeasonFindings()
    files = []
    for name in names:
        try:
            files.append(("standard input" if name == "-" else name, load(name)))
        except Refused as refusal:
            findings.errors += in_source(name, refusal)
    try:
        proposal = read_files(files, options, today=today) if files else NOTHING
    except Unclear as unclear:
        findings.errors += _asked(unclear)
        return findings
    except Refused as refusal:
        findings.errors += in_source(files[0][0], refusal) if len(files) == 1 else refusal.problems
        return findings
    findings.errors += proposal.errors
    findings.warnings += proposal.warnings
    games = tuple(sorted(proposal.games, key=_played_order))
    findings.understood, findings.proposal = proposal.understood, replace(proposal, games=games)
    findings.left_out = proposal.left_out

    weeks: defaultdict[object, list[tuple[Result, int]]] = defaultdict(list)
    for game in games:
        _take_game(findings, game, book, weeks[game.played_on, game.week, game.season])
    findings.warnings += [*_repeated_games(findings.results), *_similar_names(findings)]
    return findings


def _asked(unclear: Unclear) -> list[Problem]:
    shown = unclear.question.excerpts
    return in_source(shown[0].source, unclear) if len(shown) == 1 else list(unclear.problems)


def _played_order(game: ProposedGame) -> tuple[date, float]:
    return (game.played_on or date.max, math.inf if game.week else game.number or math.inf)


def _take_game(
    findings: SeasonFindings, game: ProposedGame, book: Book, night: list[tuple[Result, int]]
) -> None:
    """Arrange, number and check a game as the site would, beside its date's and their sheets."""
    keys = [line.name and name_key(line.name) for line in game.lines]
    for key, line in zip(keys, game.lines, strict=True):
        if key and line.name:
            findings.spelling.setdefault(key, line.name)
    by_night = Feature.NIGHTS in book.features
    earlier = night[-MAX_GAMES_A_DAY:] if game.played_on or by_night else []
    same_day = [each for each, _ in earlier]
    result = book.arrange(replace(game.as_result(keys), history=True))
    result = with_number(result, same_day, [each for each, sheet in earlier if sheet != game.sheet])
    order = [
        Listed(finish, line.name or "An unnamed player", line.where)
        for finish, line in zip(result.finishes, game.lines, strict=True)
    ]
    verdict = check_placings(result, order, book, same_day)
    errors = [each if by_night else _with_re_entries(each) for each in verdict.errors]
    if by_night and any(each.number == result.number for each in same_day):
        detail = f"game {result.number} of this night is given twice. Check its date and number."
        errors.append(order[0].problem("game_taken", detail))
    night.append((result, game.sheet))
    findings.results.append(result)
    findings.errors += errors
    findings.warnings += verdict.warnings


def _with_re_entries(problem: Problem) -> Problem:
    if problem.code != "listed_twice":
        return problem
    detail = f"{problem.detail} If they re-entered, say so."
    return replace(problem, detail=detail, attr="re_entries")


def _repeated_games(results: Sequence[Result]) -> Iterator[Problem]:
    seen: set[Result] = set()
    for result in results:
        if result in seen:
            which = f"The game of {day(result.played_on)}" if result.played_on else "A game"
            yield Problem("repeated_game", f"{which} is given twice, and was counted twice.")
        seen.add(result)


def _similar_names(findings: SeasonFindings) -> Iterator[Problem]:
    spelling = findings.spelling
    if len(findings.results) < 2:
        return
    if len(spelling) > MAX_NAMES_COMPARED:
        detail = f"With over {MAX_NAMES_COMPARED:,} players, similar names were not looked for."
        yield Problem("names_not_compared", detail)
        return
    played: defaultdict[str, set[int]] = defaultdict(set)
    for number, result in enumerate(findings.results):
        for finish in result.finishes:
            played[finish.player or ""].add(number)
    keys = list(spelling)
    for index, key in enumerate(keys):
        for other in similar_keys(key, keys[:index]):
            if played[key].isdisjoint(played[other]):
                yield Problem(
                    "similar_names",
                    f"{spelling[other]} and {spelling[key]} never share a game, and were scored "
                    "as two people. If they are one, spell the name one way.",
                )
