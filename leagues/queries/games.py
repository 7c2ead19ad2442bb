"""One game: who finished where, what has happened to it since, and a summary to share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

import msgspec
from django.db.models import QuerySet

from leagues.models import CorrectionRequest, Game, GameVersion, Placing, Player, Season, Standing
from leagues.queries.names import labels_in, labels_in_each, page_labels
from leagues.rules.changes import describe_changes
from leagues.rules.figures import POINTS, Figures, figures_of
from leagues.rules.games import PUBLIC_WORDS
from leagues.sheets.names import name_key
from pubpoker.shared.links import absolute
from pubpoker.shared.phrases import counted, day, ordinal, points
from scoring.casa import BOUNTY
from scoring.results import EXTRAS, Finish, Result

_FINISH_COLUMNS = {
    "player": "entry__player",
    "knocked_out_by": "knocked_out_by__player",
    **{name: name for name in ("place", "given_points", *EXTRAS)},
}

PODIUM = 3
TABLE_IN_A_MESSAGE = 5

Row = tuple[int | None, str, str]
"""(place, name, what they scored)"""


@dataclass(frozen=True)
class HistoryEntry:
    version: GameVersion
    changes: list[str]

    @property
    def rules_set_aside(self) -> list[str]:
        return [PUBLIC_WORDS[code] for code in self.version.overridden]


@dataclass(frozen=True)
class SheetRow:
    placing: Placing
    collector: str
    """The name of whoever knocked them out."""
    bounties: list[tuple[str, Decimal]]
    """Whose they collected, and what each was worth."""


def score_sheet(game: Game) -> list[SheetRow]:
    placings = list(game.placings.select_related("entry__player"))
    entries = [placing.entry for placing in placings if placing.entry]
    by_player = labels_in(game.league)
    by_entry = {entry.pk: by_player[entry.player_id] for entry in entries}

    def row(placing: Placing) -> SheetRow:
        own = {placing.entry.player_id: "their own"} if placing.entry else {}
        taken = [part for part in placing.parts if part.label == BOUNTY]
        names = [
            own.get(p.player or "") or by_player.get(p.player or "", "someone unnamed")
            for p in taken
        ]
        collector = by_entry.get(placing.knocked_out_by_id or 0, "")
        return SheetRow(
            placing, collector, list(zip(names, (p.points for p in taken), strict=True))
        )

    return [row(placing) for placing in placings]


def history(game: Game, *, with_money: bool = False) -> list[HistoryEntry]:
    """Every version, oldest first, with how it differs from the one before."""
    versions = list(game.versions.select_related("actor"))
    results = [version.result for version in versions]
    names = _names(results) | labels_in(game.league)
    currency = game.season.book.currency if with_money else ""
    return [
        HistoryEntry(version, describe_changes(before, after, names, currency))
        for version, before, after in zip(versions, [results[0], *results], results, strict=False)
    ]


def requested_changes(
    requests: Iterable[CorrectionRequest],
) -> list[tuple[CorrectionRequest, list[str]]]:
    """What each request would have done to its game as that stood when it was made."""
    requests = list(requests)
    versions = GameVersion.objects.filter(game__in=[request.game_id for request in requests])
    by_game = defaultdict(list)
    for version in versions.order_by("number"):
        by_game[version.game_id].append(version)
    stood = {request: _as_at(by_game[request.game_id], request.asked_at) for request in requests}
    names = _names([*stood.values(), *filter(None, (request.result for request in requests))])
    labels = labels_in_each(request.league.pk for request in requests)
    return [
        (request, describe_changes(stood[request], wanted, names | labels[request.league.pk]))
        if (wanted := request.result)
        else (request, ["Withdraw the game"])
        for request in requests
    ]


def _as_at(versions: Sequence[GameVersion], when: datetime) -> Result:
    return next((each for each in reversed(versions) if each.at <= when), versions[0]).result


def _names(results: Iterable[Result]) -> dict[str, str]:
    ids = {finish.player for result in results for finish in result.finishes}
    # A newcomer who was corrected out of their only game is no longer a player.
    removed = dict.fromkeys(filter(None, ids), "A name entered by mistake")
    return removed | dict(Player.objects.filter(pk__in=ids).values_list("pk", "name"))


@dataclass(frozen=True)
class Leader:
    rank: int
    name: str
    standing: Standing
    shares_rank: bool
    tie_break: str
    """Why they stand here, where the numbers alone would not say."""


def podium(rows: Iterable[Row]) -> str:
    """From rows that are best first. Everyone who shares third place is named."""
    return ", ".join(_lines([row for row in rows if row[0] and row[0] <= PODIUM]))


def finishers(game: Game, placings: Iterable[Placing]) -> list[Row]:
    labels = page_labels(game.league)
    return [
        (each.place, labels[each.entry.player_id], _scored(each.points if game.ranked else None))
        if each.entry
        else (each.place, "Unnamed player", "")
        for each in placings
    ]


def table_row(figures: Figures, name: str, standing: Standing) -> Row:
    is_plain = figures.deciding is POINTS
    return standing.rank, name, _scored(standing.points) if is_plain else figures.phrase(standing)


def game_as_text(game: Game, *later: Game, with_money: bool = False) -> str:
    """`later` are other games of its night."""
    top = leaders(game.season, TABLE_IN_A_MESSAGE)
    figures = figures_of(game.season.book, with_money=with_money)
    lines = _lines([table_row(figures, each.name, each.standing) for each in top])
    table = [f"{line} {each.tie_break}".strip() for line, each in zip(lines, top, strict=True)]
    parts = [
        *map(_result, (game, *later)),
        ["Standings", *table, *filter(None, [figures.note])] if table else [],
        [absolute(game.get_absolute_url())],
    ]
    return "\n\n".join("\n".join(part) for part in parts if part)


def leaders(season: Season, down_to: int | None = None) -> list[Leader]:
    """The table, or its first ranks."""
    labels = page_labels(season.league)
    rows = list(season.standings.all())
    is_own = season.book.has_own_ranking
    on_rank, on_points = Counter(row.rank for row in rows), Counter(row.points for row in rows)
    shown = (
        Leader(
            row.rank,
            labels[row.player_id],
            row,
            shares_rank=on_rank[row.rank] > 1,
            tie_break=row.tie_note if is_own or on_points[row.points] > on_rank[row.rank] else "",
        )
        for row in rows
        if down_to is None or row.rank <= down_to
    )
    return sorted(shown, key=lambda each: (each.rank, name_key(each.name)))


def _result(game: Game) -> list[str]:
    placings = finishers(game, game.placings.select_related("entry"))
    when = f"{day(game.played_on)}{f', game {game.number}' if game.numbered else ''}"
    heading = f"{game.league.name}, {when}: {counted(len(placings), 'player')}"
    weight = f"Points × {points(game.weight)}" if game.weight != 1 else ""
    return [heading, *filter(None, [game.title, weight]), *_lines(placings)]


def _scored(value: Decimal | None) -> str:
    return points(value) if value else ""


def _lines(rows: Sequence[Row]) -> list[str]:
    holders = Counter(place for place, _, _ in rows)

    def line(place: int | None, name: str, score: str) -> str:
        words = [name, f"({score})"] if score else [name]
        if place:
            words.insert(0, f"={ordinal(place)}" if holders[place] > 1 else ordinal(place))
        return " ".join(words)

    return [line(*row) for row in rows]


def read_games(games: QuerySet[Game]) -> list[Game]:
    """The games with their results, and no object for each placing: there may be 50,000."""
    found = list(games)
    finishes: defaultdict[str, list[Finish]] = defaultdict(list)
    placings = Placing.objects.filter(game__in=[game.pk for game in found])
    for game_id, *values in placings.values_list("game", *_FINISH_COLUMNS.values()).iterator():
        row = dict(zip(_FINISH_COLUMNS, values, strict=True))
        finishes[game_id].append(msgspec.convert(row, Finish))
    for game in found:
        game.finishes = tuple(finishes[game.pk])
    return found
