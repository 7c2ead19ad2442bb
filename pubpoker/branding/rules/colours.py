"""Reading a colour."""

import re

DEFAULT_COLOUR = "#12432f"
"""Card-table green, whose shades are in `base.css`."""


def tidy_colour(typed: str) -> str | None:
    """As `#rrggbb`, from three or six hexadecimal digits. `None` if it is not a colour."""
    digits = typed.strip().lower().removeprefix("#")
    if not re.fullmatch(r"[0-9a-f]{3}|[0-9a-f]{6}", digits):
        return None
    return "#" + (digits if len(digits) == 6 else "".join(each * 2 for each in digits))
