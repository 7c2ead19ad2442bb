"""A scorecard as tables for people. A column with nothing in it is left out."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from pubpoker.scorecard.card import Game, NightResult, Scorecard, Total
from pubpoker.shared.phrases import day, money, points
from scoring.scheme import Feature

_WORDS = frozenset({"Player", "Out to", "Best hand", "Note"})
"""These columns go to the left, and figures to the right."""


def tables(card: Scorecard, features: Collection[Feature]) -> Iterator[str]:
    nights = {night.played_on: night for night in card.nights}
    for count, game in enumerate(card.games, 1):
        yield _game(game, _title(game, count, by_night=Feature.NIGHTS in features))
        ends_night = count == len(card.games) or card.games[count].played_on != game.played_on
        if ends_night and game.played_on in nights:
            yield _night(nights[game.played_on])
    if len(card.nights or card.games) > 1 and card.standings:
        rows = [_total(each) | {"Played": str(each.played)} for each in card.standings]
        yield _table("Standings", rows)


def _title(game: Game, count: int, *, by_night: bool) -> str:
    if game.played_on is None:
        return f"Game {game.number if by_night else count}"
    return day(game.played_on) + f", game {game.number}" * (by_night or game.number != 1)


def _game(game: Game, title: str) -> str:
    rows = [
        {
            "Place": str(each.place or "out"),
            "Player": each.name or "?",
            "Points": points(each.points),
            "Chips": _chips(each.chips),
            "Out to": each.knocked_out_by or "",
            "Best hand": each.hands[0] if each.hands else "",
            "Note": "dropped" if each.dropped else "",
        }
        for each in game.placings
    ]
    lines = [_table(title, rows)]
    if game.dead_chips:
        lines.append(f"Dead chips: {game.dead_chips:,}")
    if game.unranked_because:
        lines.append(f"Unranked. {game.unranked_because}")
    return "\n".join(lines)


def _night(night: NightResult) -> str:
    title = f"The night of {day(night.played_on)}" if night.played_on else "The night"
    rows = [_total(row) | {"Wins": money(row.pence) if row.pence else ""} for row in night.players]
    return _table(f"{title}, for a pot of {money(night.pot_pence)}", rows)


def _total(total: Total) -> dict[str, str]:
    return {
        "Rank": str(total.rank),
        "Player": total.name,
        "Points": points(total.points),
        "Chips": _chips(total.chips),
    }


def _chips(chips: int | None) -> str:
    return f"{chips:,}" if chips else ""


def _table(title: str, rows: Sequence[Mapping[str, str]]) -> str:
    columns = []
    for heading in rows[0]:
        cells = [row[heading] for row in rows]
        if any(cells):
            width = max(map(len, [heading, *cells]))
            align = str.ljust if heading in _WORDS else str.rjust
            columns.append([align(cell, width) for cell in (heading, *cells)])
    return "\n".join([title, *("  ".join(line).rstrip() for line in zip(*columns, strict=True))])
