"""Where one written hand ends and the next begins. The rule book judges the hands themselves."""

import re

_CARD = re.compile(r"(?:10|[2-9tjqka])[shdc♠♤♥♡♦♢♣♧]\ufe0f?", re.IGNORECASE)
CARDS = re.compile(rf"(?<!\w){_CARD.pattern}(?:[ ,;/-]{{0,3}}{_CARD.pattern})+(?!\w)", re.I)
"""A run of two or more."""

_BETWEEN_HANDS = (re.compile(r"[;|/&+()\[\]]| and | then ", re.IGNORECASE), re.compile(","))
_NO_HAND = re.compile(r"[-–—0x]?|none|no|n/?a", re.IGNORECASE)
_HAND_SIZE = 5


def split_hands(text: str) -> list[str]:
    return [] if _NO_HAND.fullmatch(text) else _split(text)


def _split(text: str) -> list[str]:
    cards = list(_CARD.finditer(text))
    if len(cards) <= _HAND_SIZE:
        return [text]
    for mark in _BETWEEN_HANDS:
        parts = [part for each in mark.split(text) if (part := each.strip(" ,"))]
        # A mark between every two cards says nothing of where a hand ends.
        if 1 < len(parts) < len(cards) - 1:
            return [hand for part in parts for hand in _split(part)]
    if len(cards) % _HAND_SIZE:
        return [text]
    # Hands on separate lines of one cell arrive with only a space between them.
    starts = [0, *(card.start() for card in cards[_HAND_SIZE::_HAND_SIZE])]
    ends = [*starts[1:], None]
    return [text[start:end].strip(" ,;") for start, end in zip(starts, ends, strict=True)]
