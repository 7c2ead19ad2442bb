"""The most that one game can gain a player on a rival, which the proofs of a seat rest on."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import zip_longest

from scoring.books import SCHEMES, Book
from scoring.scheme import Feature, Parameters

ZERO = Decimal(0)
MOST_FIELDS_TRIED = 120
"""A formula has to be worked out for every place in every smaller field."""


@dataclass(frozen=True)
class Extremes:
    """The proofs allow for the scheme's own bonus, and any bonus or weight seen so far."""

    bonus: Decimal = ZERO
    penalty: Decimal = ZERO
    weight: Decimal = Decimal(1)


def most_gained(book: Book, players: int, extremes: Extremes, rivals: int) -> list[Decimal]:
    """Best first: no k rivals gain more on someone than the first k of these, in up to `players`.

    Empty where a game's effect on the standings has no bound that can be worked out.
    """
    if not book.ranks_by_place_points:
        return []
    if Feature.BONUSES not in book.features:
        return book.points_by_place(players)
    if players > MOST_FIELDS_TRIED:
        return []
    best, worst = _bounds(book.scheme.key, book.parameters, players)
    if getattr(book.parameters, "ties", "split") == "full":
        best = (best[0],) * players
    lost = extremes.penalty - worst * extremes.weight
    gains = [score * extremes.weight + extremes.bonus + lost for score in best]
    return gains + [lost] * (rivals - players)


@lru_cache(maxsize=64)
def _bounds(
    rules: str, parameters: Parameters, players: int
) -> tuple[tuple[Decimal, ...], Decimal]:
    """The highest scores and the lowest, as a smaller field may earn more. Absence earns 0."""
    book = Book(SCHEMES[rules], parameters)
    fields = [sorted(book.points_by_place(size), reverse=True) for size in range(2, players + 1)]
    best = tuple(max(ZERO, *scores) for scores in zip_longest(*fields, fillvalue=ZERO))
    return best, min(ZERO, *(scores[-1] for scores in fields))
