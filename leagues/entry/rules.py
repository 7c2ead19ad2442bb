"""A draft's details: all that it says of a game besides who finished where."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from leagues.rules.games import keeping_extras
from leagues.sheets.proposal import ProposedGame
from pubpoker.shared.phrases import listed
from scoring.books import Book
from scoring.results import Extras, Finish, GameExtras, Result, extras_of, game_extras_of
from scoring.scheme import Feature

DETAILS = {
    "rebuys": Feature.REBUYS,
    "addons": Feature.ADDONS,
    "knockouts": Feature.KNOCKOUT_COUNTS,
    "chips": Feature.CHIP_COUNTS,
    "prize_pence": Feature.MONEY,
    "deal": Feature.MONEY,
    "bonus": Feature.BONUSES,
    "bonus_label": Feature.BONUSES,
    "weight": Feature.BONUSES,
    "title": Feature.BONUSES,
}
"""Each field of a placing or a game that can be filled in, and the feature that calls for it."""

_COUNTS = {
    Feature.REBUYS: "Rebuys",
    Feature.ADDONS: "Add-ons",
    Feature.KNOCKOUT_COUNTS: "Knockouts",
    Feature.CHIP_COUNTS: "Chips",
}
_EMPTY = extras_of(Extras()) | game_extras_of(GameExtras())


def details_for(result: Result, features: Collection[Feature]) -> list[str]:
    """Those that the league uses, and any that this game has regardless, so they can be cleared."""
    used = filled_in(result)
    return [name for name, feature in DETAILS.items() if feature in features or name in used]


def details_label(book: Book) -> str:
    """For the button that leads to them: what this league is likeliest to fill in."""
    counts = [label for feature, label in _COUNTS.items() if feature in book.features][:1]
    deal = ["a deal"] * (Feature.MONEY in book.features)
    if book.set_bonus and not (counts or deal):
        return f"Add points for {book.set_bonus[1]}"
    if book.allows_any_bonus:
        return listed([*(counts or ["Double points"]), *deal, "bonuses"], "or")
    last = "bonuses" if book.set_bonus else "a title"
    return f"Add {listed([*map(str.lower, counts), *deal, last], 'or')}"


def filled_in(result: Result) -> set[str]:
    values = [game_extras_of(result), *map(extras_of, result.finishes)]
    return {name for each in values for name, value in each.items() if value != _EMPTY[name]}


def placing_keys(finishes: Sequence[Finish]) -> list[str]:
    """They outlast a change of order: each is the player, or "?2" for the second unnamed."""
    seen: Counter[str] = Counter()
    keys = []
    for finish in finishes:
        key = finish.player or "?"
        seen[key] += 1
        keys.append(key if finish.player and seen[key] == 1 else f"{key}{seen[key]}")
    return keys


def with_details(
    result: Result, of_game: Mapping[str, Any], placings: Mapping[str, Mapping[str, Any]]
) -> Result:
    """`placings` are by their `placing_keys`. Whatever is not mentioned stays as it was."""
    pairs = zip(result.finishes, placing_keys(result.finishes), strict=True)
    finishes = tuple(replace(each, **placings.get(key, {})) for each, key in pairs)
    return replace(result, finishes=finishes, **of_game)


def written_into(game: ProposedGame, result: Result, stated: Collection[str]) -> ProposedGame:
    """`result` has one finish for each of the game's lines."""
    pairs = zip(game.lines, result.finishes, strict=True)
    lines = tuple(replace(line, **extras_of(finish)) for line, finish in pairs)
    return replace(game, lines=lines, stated=tuple(sorted(stated)), **game_extras_of(result))


def carried_over(
    game: ProposedGame, now: Result, before: Result, stated: Collection[str]
) -> ProposedGame:
    """A game whose order was entered again, with the details that it had before."""
    carried = {*stated, *(filled_in(before) - filled_in(now))} & DETAILS.keys()
    return written_into(game, keeping_extras(now, before), carried) if carried else game
