"""Playing cards, drawn in HTML. Their styles are in `css/nights/nights.css`."""

from dataclasses import dataclass
from typing import Any

from django import template

from scoring.hands import RANKS, SUITS, BadHand, kind_of, read_hand

register = template.Library()

RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}


@dataclass(frozen=True)
class Card:
    code: str
    """Such as "Th"."""

    @property
    def rank(self) -> str:
        return self.code[0].replace("T", "10")

    @property
    def suit(self) -> str:
        return SUIT_NAMES[self.code[1]]

    @property
    def pip(self) -> str:
        return SUITS[self.code[1]] + "\N{VARIATION SELECTOR-15}"  # As text, and not an emoji.

    @property
    def name(self) -> str:
        return f"{RANK_NAMES.get(self.code[0], self.rank)} of {self.suit}"


@register.inclusion_tag("nights/hand.html")
def hand(text: str) -> dict[str, Any]:
    """Five cards and what they make. A draft's hand may be neither, and is shown as written."""
    try:
        return {"cards": [Card(code) for code in read_hand(text)], "kind": kind_of(text)}
    except BadHand:
        return {"written": text}


@register.simple_tag
def pack() -> dict[str, list[Card]]:
    """All 52, by suit, aces first."""
    return {SUIT_NAMES[suit]: [Card(rank + suit) for rank in reversed(RANKS)] for suit in SUITS}
