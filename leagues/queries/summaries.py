"""A result or a table in a few words, for a group chat or a link's preview."""

from collections.abc import Iterable
from decimal import Decimal

from leagues.models import Game, Placing, Season
from leagues.queries.names import page_labels
from leagues.sheets.names import name_key
from pubpoker.links import absolute
from pubpoker.phrases import counted, day, ordinal, points

PODIUM = 3
TABLE_IN_A_MESSAGE = 5


def podium(rows: Iterable[tuple[int | None, str, Decimal | None]]) -> str:
    """From (place, name, points), best first. Everyone who shares third place is named."""
    return ", ".join(_line(*row) for row in rows if row[0] and row[0] <= PODIUM)


def finishers(
    game: Game, placings: Iterable[Placing]
) -> list[tuple[int | None, str, Decimal | None]]:
    labels = page_labels(game.league)
    return [
        (each.place, labels[each.entry.player_id], each.points if game.ranked else None)
        if each.entry
        else (each.place, "Unnamed player", None)
        for each in placings
    ]


def game_as_text(game: Game, *later: Game) -> str:
    """`later` are other games of its night."""
    table = [_line(*row) for row in leaders(game.season, TABLE_IN_A_MESSAGE)]
    parts = [
        *map(_result, (game, *later)),
        ["The table", *table] if table else [],
        [absolute(game.get_absolute_url())],
    ]
    return "\n\n".join("\n".join(part) for part in parts if part)


def leaders(season: Season, down_to: int | None = None) -> list[tuple[int, str, Decimal]]:
    """(rank, name, points) for the table, or for its first ranks."""
    labels = page_labels(season.league)
    rows = season.standings.filter(rank__lte=down_to) if down_to else season.standings.all()
    named = [
        (rank, labels[player], total)
        for rank, player, total in rows.values_list("rank", "player", "points")
    ]
    return sorted(named, key=lambda row: (row[0], name_key(row[1])))


def _result(game: Game) -> list[str]:
    placings = finishers(game, game.placings.select_related("entry"))
    when = f"{day(game.played_on)}{f', game {game.number}' if game.numbered else ''}"
    heading = f"{game.league.name}, {when}: {counted(len(placings), 'player')}"
    return [heading, *(_line(*row) for row in placings)]


def _line(place: int | None, name: str, score: Decimal | None) -> str:
    return " ".join(
        filter(None, (ordinal(place) if place else "", name, f"({points(score)})" if score else ""))
    )
