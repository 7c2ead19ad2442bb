"""Text without the differences that people do not type: case, accents, punctuation and "&".

`static/js/fold.js` does the same for lists that are narrowed in the browser.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache

MAX_WORDS = 10

_DROPPED = r"\u0027\u0060\u00b4\u02bc\u2018\u2019\u0300-\u036f"
"""Apostrophes and accents, which do not end a word."""
_PUNCTUATION = r"\u0021-\u0025\u0028-\u002f\u003a-\u0040\u005b-\u005f\u007b-\u007e\u2010-\u2027"
_LETTERS = {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i"}
"""Unicode does not split these into a letter and an accent."""
_LIGATURES = {"&": "and", "æ": "ae", "œ": "oe", "þ": "th", "ß": "ss"}
_PLAIN = str.maketrans(_LETTERS | _LIGATURES)
_LAST_ACCENTED = 0x1FFF


def fold(text: str) -> str:
    """Lower-case words with single spaces between them."""
    bare = re.sub(f"[{_DROPPED}]", "", unicodedata.normalize("NFD", text))
    plain = unicodedata.normalize("NFC", bare).casefold().replace("&", " & ").translate(_PLAIN)
    return " ".join(re.sub(f"[{_PUNCTUATION}]", " ", plain).split())


def words_of(search: str) -> list[str]:
    return (fold(search).split() or search.split())[:MAX_WORDS]


@lru_cache(maxsize=64)
def word_patterns(search: str) -> tuple[str, ...]:
    """For each word, a regular expression that finds it in text that has not been folded.

    Python and PostgreSQL read these alike, so no table needs a folded copy of its names.
    """
    return tuple(map(_pattern, words_of(search)))


def matches(search: str, *texts: str) -> bool:
    """Whether each word of the search is in one of the texts."""
    text = " ".join(texts)
    return all(re.search(pattern, text) for pattern in word_patterns(search))


def _pattern(word: str) -> str:
    if not fold(word):
        return re.escape(word)
    return _in_a_row([*map(_any_spelling, re.findall("|".join([*_LIGATURES.values(), "."]), word))])


def _any_spelling(letters: str) -> str:
    one_character = f"[{_spellings().get(letters) or re.escape(letters)}]"
    if len(letters) == 1:
        return one_character
    return f"(?:{one_character}|{_in_a_row([*map(_any_spelling, letters)])})"


def _in_a_row(patterns: list[str]) -> str:
    return f"[{_DROPPED}{_PUNCTUATION}]*".join(patterns)


@cache
def _spellings() -> dict[str, str]:
    """What a character folds to → every character that does."""
    found: defaultdict[str, str] = defaultdict(str)
    for character in map(chr, range(_LAST_ACCENTED + 1)):
        found[fold(character)] += re.escape(character)
    return dict(found)
