"""Numbers and dates as players say them."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Literal

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_currency, get_currency_precision, get_currency_symbol

_BRITISH = Locale.parse("en_GB")
_ENGLISH = Locale.parse("en")  # British English has a four-letter "Sept", and "US$".
_SUFFIXES = {"one": "st", "two": "nd", "few": "rd", "other": "th"}


@lru_cache
def ordinal(number: int) -> str:
    return f"{number}{_SUFFIXES[_BRITISH.ordinal_form(number)]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
    return format_list(words, style, _BRITISH)


@lru_cache(maxsize=1024)
def day(when: date, *, year: bool = True) -> str:
    return format_date(when, "EEE d MMM y" if year else "EEE d MMM", _ENGLISH)


def months(first: date, last: date) -> str:
    """“Nov 2026 to Jan 2027”, or “Aug to Nov 2026” within one year."""
    start = format_date(first, "MMM" if first.year == last.year else "MMM y", _ENGLISH)
    return f"{start} to {format_date(last, 'MMM y', _ENGLISH)}"


def points(value: Decimal | int) -> str:
    """Rounded to two places, with none shown for a whole number."""
    rounded = Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded:z,}".rstrip("0").rstrip(".")


def in_units(pence: int, currency: str) -> Decimal:
    """Pounds for pence, dollars for cents, and yen for yen."""
    return Decimal(pence).scaleb(-get_currency_precision(currency))


def currency_sign(currency: str) -> str:
    return get_currency_symbol(currency, _ENGLISH)


def money(pence: int, currency: str = "GBP") -> str:
    """Whole pounds show no pence."""
    written = format_currency(in_units(pence, currency), currency, locale=_ENGLISH)
    return written.removesuffix("." + "0" * get_currency_precision(currency))


def currency_style(currency: str) -> tuple[str, int]:
    """Its symbol and its number of decimal places, for a script that must write as `money` does."""
    return get_currency_symbol(currency, _ENGLISH), get_currency_precision(currency)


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


def initials(name: str) -> str:
    """Of the first and last words, without any note in brackets: "TB" for "Tom B (senior)"."""
    words = (name.partition(" (")[0]).split()
    letters = [letter for word in words if (letter := next(filter(str.isalpha, word), ""))]
    return "".join(letters[:1] + letters[1:][-1:]).upper()
