"""Five-card poker hands: reading them as people write them, and ranking them."""

import re
from collections import Counter

from pubpoker.shared.phrases import counted

RANKS = "23456789TJQKA"
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
KINDS = (
    "high card",
    "one pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)

_SUIT_LETTERS = str.maketrans("♠♤♥♡♦♢♣♧", "sshhddcc", "\ufe0f")
_CARD = re.compile(r"(10|[2-9tjqka])([shdc])")
_BY_SHAPE = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}
_ACE_LOW_STRAIGHT = [12, 3, 2, 1, 0]

Strength = tuple[int, ...]
"""Larger is better. Suits play no part in it, except in making a flush."""


class BadHand(ValueError):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


def read_hand(text: str) -> list[str]:
    """The five cards of "A♠ 10h, kd…", as "As", "Th", "Kd", with those that matter most first."""
    plain = " ".join(text.lower().translate(_SUIT_LETTERS).split())
    if _CARD.sub("", plain).strip(" ,-"):
        raise BadHand("unknown_card", "is not a list of cards. Write them like As Kh 10d 9c 2s")
    cards = [rank.replace("10", "t").upper() + suit for rank, suit in _CARD.findall(plain)]
    if len(cards) != 5:
        raise BadHand("hand_not_five", f"has {counted(len(cards), 'card')}, and a hand has five")
    card, times = Counter(cards).most_common(1)[0]
    if times > 1:
        raise BadHand("card_twice", f"has {card} twice, and a pack has one of each card")
    copies = Counter(card[0] for card in cards)
    cards.sort(key=lambda card: (copies[card[0]], RANKS.index(card[0]), card), reverse=True)
    ace_is_low = [RANKS.index(card[0]) for card in cards] == _ACE_LOW_STRAIGHT
    return [*cards[1:], cards[0]] if ace_is_low else cards


def strength(hand: str) -> Strength:
    cards = read_hand(hand)
    ranks = [RANKS.index(card[0]) for card in cards]
    if ranks[-1] == 12 and ranks[:4] == _ACE_LOW_STRAIGHT[1:]:
        ranks[-1] = -1
    if kind := _BY_SHAPE.get(tuple(Counter(ranks).values())):
        return (kind, *ranks)
    straight, flush = ranks[0] - ranks[-1] == 4, len({card[1] for card in cards}) == 1
    return (8 if straight and flush else 5 if flush else 4 if straight else 0, *ranks)


def kind_of(hand: str) -> str:
    kind, top, *_ = strength(hand)
    return "royal flush" if (kind, top) == (8, 12) else KINDS[kind]
