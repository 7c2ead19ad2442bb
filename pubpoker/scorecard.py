"""Result files scored as one season, with no database: what `pubpoker score` works out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from leagues.rules.placings import Listed, check_placings
from leagues.sheets.draft import Draft
from leagues.sheets.games import date_order, propose
from leagues.sheets.names import name_key, similar_keys
from leagues.sheets.proposal import ProposedGame, ReadOptions
from leagues.sheets.reading import draft_file
from pubpoker.phrases import day
from pubpoker.problems import Problem, Refused
from scoring.books import Book
from scoring.results import Result

# Every name is compared with every other, which is too slow for a larger field than this.
MAX_NAMES_COMPARED = 3_000


@dataclass(frozen=True)
class Placing:
    name: str | None
    place: int | None
    points: Decimal


@dataclass(frozen=True)
class Game:
    played_on: date | None
    placings: list[Placing]


@dataclass(frozen=True)
class Total:
    rank: int
    name: str
    points: Decimal
    played: int


@dataclass(frozen=True)
class Scorecard:
    games: list[Game]
    standings: list[Total]


@dataclass
class Findings:
    """Every game in the files, in date order, and everything that needs saying about them."""

    games: list[ProposedGame] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def read_season(
    names: Sequence[str],
    load: Callable[[str], bytes],
    book: Book,
    options: ReadOptions,
    *,
    today: date,
) -> Findings:
    """Read and check every file. `load` gives a file's bytes, or raises `Refused`."""
    findings = Findings()
    drafts: list[tuple[str, Draft]] = []
    for name in names:
        try:
            drafts.append((name, draft_file(name, load(name), options)))
        except Refused as refusal:
            findings.errors += _in_file(name, refusal.problems)

    month_first = date_order([draft for _, draft in drafts])
    for name, draft in drafts:
        try:
            proposal = propose(draft, options, today=today, month_first=month_first)
        except Refused as refusal:
            findings.errors += _in_file(name, refusal.problems)
            continue
        faults = [fault for game in proposal.games for fault in _check(game, book)]
        findings.games += proposal.games
        findings.errors += _in_file(name, [*proposal.errors, *faults])
        findings.warnings += _in_file(name, proposal.warnings)

    findings.games.sort(key=lambda game: game.played_on or date.max)
    findings.warnings += [*_repeated_games(findings.games), *_similar_names(findings.games)]
    return findings


def score_season(games: Sequence[ProposedGame], book: Book) -> Scorecard:
    """Players who are level, in a game or in the table, come in name order."""
    spelling = _spellings(games)
    results = [_result(game) for game in games]
    season = book.score_season(results)
    scored = []
    for result, game in zip(results, season.games, strict=True):
        pairs = sorted(
            zip(result.finishes, game.scores, strict=True),
            key=lambda pair: (pair[0].place, pair[0].player is None, pair[0].player),
        )
        placings = [
            Placing(spelling.get(finish.player or ""), finish.place, score.points)
            for finish, score in pairs
        ]
        scored.append(Game(result.played_on, placings))
    standings = sorted(season.standings, key=lambda each: (each.rank, each.player))
    return Scorecard(
        scored, [Total(s.rank, spelling[s.player], s.points, s.played) for s in standings]
    )


def _in_file(name: str, problems: Sequence[Problem]) -> list[Problem]:
    source = "Standard input" if name == "-" else name
    return [replace(problem, detail=f"{source}: {problem.detail}") for problem in problems]


def _result(game: ProposedGame) -> Result:
    return game.as_result([line.name and name_key(line.name) for line in game.lines])


def _check(game: ProposedGame, book: Book) -> Iterator[Problem]:
    order = [
        Listed(finish, line.name or "An unnamed player", line.where)
        for finish, line in zip(_result(game).finishes, game.lines, strict=True)
    ]
    for problem in check_placings(_result(game), order, book).errors:
        if problem.code == "listed_twice":
            detail = f"{problem.detail} If they re-entered, say so."
            yield replace(problem, detail=detail, attr="re_entries")
        else:
            yield problem


def _spellings(games: Sequence[ProposedGame]) -> Mapping[str, str]:
    """Each player's name as it was first written."""
    spelling: dict[str, str] = {}
    for name in dict.fromkeys(line.name for game in games for line in game.lines):
        if name:
            spelling.setdefault(name_key(name), name)
    return spelling


def _repeated_games(games: Sequence[ProposedGame]) -> Iterator[Problem]:
    seen: set[Result] = set()
    for result in map(_result, games):
        if result in seen:
            which = f"The game of {day(result.played_on)}" if result.played_on else "A game"
            yield Problem("repeated_game", f"{which} is given twice, and was counted twice.")
        seen.add(result)


def _similar_names(games: Sequence[ProposedGame]) -> Iterator[Problem]:
    spelling = _spellings(games)
    if len(games) < 2:
        return
    if len(spelling) > MAX_NAMES_COMPARED:
        detail = f"With over {MAX_NAMES_COMPARED:,} players, similar names were not looked for."
        yield Problem("names_not_compared", detail)
        return
    played: defaultdict[str, set[int]] = defaultdict(set)
    for number, game in enumerate(games):
        for finish in _result(game).finishes:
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
