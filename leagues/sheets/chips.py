"""How chips and hands are written: 12,000, 4.5k, "out", As Ks Qs Js 10s."""

import re

from leagues.sheets.amounts import is_amount, read_amount
from leagues.sheets.words import whole

# Chips come whole, so a mark with just three figures after it can only group the thousands.
_GROUPED = r"[1-9]\d{0,2}(?:[,.'’ ]\d{3}){1,3}"
_PLAIN = r"\d{1,10}(?:\.\d{1,15}|,\d{1,2})?"
_UNIT = r"(?: ?chips?)?"
AMOUNT = rf"(?:{_GROUPED}(?:[.,]00?)?|{_PLAIN}(?: ?k)?){_UNIT}"
OUT = (
    r"(?:knocked |went )?out(?: first| early| (?:to|by)(?: [^\W\d][\w.'’-]*+){1,4})?"
    r"|bust(?:ed|o)?|eliminated|ko(?:['’]?d)?|nil|none|[-–—]"
)

_OUT = re.compile(rf"(?:{OUT}|x)?", re.IGNORECASE)
means_dead_chips = whole(r"\(?(?:total )?dead(?:[ -]?(?:chips?|money|stacks?))?\)?:?")
_CARD = re.compile(r"(?:10|[2-9tjqka])[shdc♠♤♥♡♦♢♣♧]\ufe0f?", re.IGNORECASE)
CARDS = re.compile(rf"(?<!\w){_CARD.pattern}(?:[ ,;/-]{{0,3}}{_CARD.pattern})+(?!\w)", re.I)
"""A run of two or more."""

_BETWEEN_HANDS = (re.compile(r"[;|/&+()\[\]]| and | then ", re.IGNORECASE), re.compile(","))
_NO_HAND = re.compile(r"[-–—0x]?|none|no|n/?a", re.IGNORECASE)
_HAND_SIZE = 5


def parse_chips(text: str) -> int | None:
    """Someone who went out has 0. None for anything but a whole number of chips."""
    if _OUT.fullmatch(text):
        return 0
    amount = read_amount(text, decimal_mark="") if is_amount(text) else None
    return int(amount) if amount is not None and amount == int(amount) else None


def split_hands(text: str) -> list[str]:
    """Where one hand ends and the next begins. The rule book judges the hands themselves."""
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
