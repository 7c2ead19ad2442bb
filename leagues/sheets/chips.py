"""The ways in which people write a stack of chips: 12000, 12,000, 12 000, 4.5k, "out"."""

import re
from decimal import Decimal

# Chips come whole, so a mark with just three figures after it can only group the thousands.
_GROUPED = r"[1-9]\d{0,2}(?:[,.'’ ]\d{3}){1,3}"
_PLAIN = r"\d{1,10}(?:\.\d{1,15}|,\d{1,2})?"
_UNIT = r"(?: ?chips?)?"
AMOUNT = rf"(?:{_GROUPED}(?:[.,]00?)?|{_PLAIN}(?: ?k)?){_UNIT}"
OUT = (
    r"(?:knocked |went )?out(?: first| early| (?:to|by)(?: [^\W\d][\w.'’-]*+){1,4})?"
    r"|bust(?:ed|o)?|eliminated|ko(?:['’]?d)?|nil|none|[-–—]"
)

_STACK = re.compile(
    rf"(?P<sign>[-+]?)(?:(?P<grouped>{_GROUPED})(?:[.,]00?)?"
    rf"|(?P<plain>{_PLAIN}(?:e\+?0?\d)?)(?P<thousands> ?k)?){_UNIT}",
    re.IGNORECASE,
)
_OUT = re.compile(rf"(?:{OUT}|x)?", re.IGNORECASE)
_DEAD = re.compile(r"\(?(?:total )?dead(?:[ -]?(?:chips?|money|stacks?))?\)?:?", re.IGNORECASE)


def parse_chips(text: str) -> int | None:
    """Someone who went out has 0. None for anything but a whole number of chips."""
    if _OUT.fullmatch(text):
        return 0
    if not (found := _STACK.fullmatch(text)):
        return None
    figures = re.sub(r"\D", "", found["grouped"] or "") or found["plain"].replace(",", ".")
    amount = Decimal(found["sign"] + figures) * (1000 if found["thousands"] else 1)
    return int(amount) if amount == int(amount) else None


def means_dead_chips(label: str) -> bool:
    return bool(_DEAD.fullmatch(label))
