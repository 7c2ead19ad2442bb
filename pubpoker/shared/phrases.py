"""Numbers and dates as players say them."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th') }"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], joiner: str = "and") -> str:
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def day(when: date, *, year: bool = True) -> str:
    return f"{when:%a} {when.day} {when:%b}" + (f" {when.year}" if year else "")


def points(value: Decimal | int) -> str:
    """Rounded to two places, with none shown for a whole number."""
    rounded = Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded:z,}".rstrip("0").rstrip(".")


def money(pence: int) -> str:
    pounds, spare = divmod(pence, 100)
    return f"£{pounds:,}" + (f".{spare:02}" if spare else "")


def duration(span: timedelta) -> str:
    """Rounded down, so that nobody is promised time that they do not have."""
    minutes = max(span // timedelta(minutes=1), 0)
    if minutes >= 48 * 60:
        return counted(span.days, "day")
    if minutes >= 120:
        return counted(minutes // 60, "hour")
    return counted(minutes, "minute")


def zone_name(key: str) -> str:
    """“Los Angeles”, for America/Los_Angeles."""
    return key.rpartition("/")[2].replace("_", " ")
