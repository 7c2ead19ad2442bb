"""A result or a table in a few words, for a group chat or a link's preview."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from leagues.models import Game, Placing, Season
from leagues.queries.names import page_labels
from leagues.sheets.names import name_key
from pubpoker.shared.links import absolute
from pubpoker.shared.phrases import counted, day, ordinal, points

PODIUM = 3
TABLE_IN_A_MESSAGE = 5

Row = tuple[int | None, str, Decimal | None]
"""(place, name, points)"""


@dataclass(frozen=True)
class Leader:
    rank: int
    name: str
    points: Decimal
    shares_rank: bool
    tie_break: str
    """Empty unless one separates them from someone on the same points."""


def podium(rows: Iterable[Row]) -> str:
    """From rows that are best first. Everyone who shares third place is named."""
    return ", ".join(_lines([row for row in rows if row[0] and row[0] <= PODIUM]))


def finishers(game: Game, placings: Iterable[Placing]) -> list[Row]:
    labels = page_labels(game.league)
    return [
        (each.place, labels[each.entry.player_id], each.points if game.ranked else None)
        if each.entry
        else (each.place, "Unnamed player", None)
        for each in placings
    ]


def game_as_text(game: Game, *later: Game) -> str:
    """`later` are other games of its night."""
    top = leaders(game.season, TABLE_IN_A_MESSAGE)
    lines = _lines([(each.rank, each.name, each.points) for each in top])
    table = [f"{line} {each.tie_break}".strip() for line, each in zip(lines, top, strict=True)]
    parts = [
        *map(_result, (game, *later)),
        ["The table", *table] if table else [],
        [absolute(game.get_absolute_url())],
    ]
    return "\n\n".join("\n".join(part) for part in parts if part)


def leaders(season: Season, down_to: int | None = None) -> list[Leader]:
    """The table, or its first ranks."""
    labels = page_labels(season.league)
    rows = season.standings.values_list("rank", "player", "points", "tie_note", named=True)
    on_rank, on_points = Counter(row.rank for row in rows), Counter(row.points for row in rows)
    shown = (
        Leader(
            row.rank,
            labels[row.player],
            row.points,
            shares_rank=on_rank[row.rank] > 1,
            tie_break=row.tie_note if on_points[row.points] > on_rank[row.rank] else "",
        )
        for row in rows
        if down_to is None or row.rank <= down_to
    )
    return sorted(shown, key=lambda each: (each.rank, name_key(each.name)))


def _result(game: Game) -> list[str]:
    placings = finishers(game, game.placings.select_related("entry"))
    when = f"{day(game.played_on)}{f', game {game.number}' if game.numbered else ''}"
    heading = f"{game.league.name}, {when}: {counted(len(placings), 'player')}"
    return [heading, *_lines(placings)]


def _lines(rows: Sequence[Row]) -> list[str]:
    holders = Counter(place for place, _, _ in rows)

    def line(place: int | None, name: str, score: Decimal | None) -> str:
        words = [name, f"({points(score)})"] if score else [name]
        if place:
            words.insert(0, f"={ordinal(place)}" if holders[place] > 1 else ordinal(place))
        return " ".join(words)

    return [line(*row) for row in rows]
