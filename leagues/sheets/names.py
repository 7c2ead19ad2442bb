"""When two spellings are one name, and when they only might be."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

_IGNORED = re.compile(r"[.,'’‘`\u0300-\u036f]")


def tidy_name(name: str) -> str:
    """The name as it is stored: composed, single-spaced, and free of control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    # Joiners stay, since Persian, the Indic scripts and emoji need them.
    kept = (c for c in spaced if c in "\u200c\u200d" or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join("".join(kept).split())


def name_key(name: str) -> str:
    """Equal for spellings that differ only in case, accents, spacing or punctuation."""
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", tidy_name(name)).casefold())
    return " ".join(plain.replace("-", " ").split()) or name


def similar_keys(key: str, known: Iterable[str]) -> list[str]:
    """Those of the `known` name keys that `key` may be a slip or a short form of, closest first."""
    others = [each for each in known if each != key]
    slips = process.extract(
        key, others, scorer=OSA.distance, score_cutoff=1 if len(key) < 9 else 2, limit=None
    )
    words = key.split()
    # Both checks below need a first word in common, and that is far quicker to rule out.
    related = (each for each in others if words[0] in each)
    forms = [each for each in related if _same_person_shortened(words, each.split())]
    return list(dict.fromkeys([*(each for each, _, _ in slips), *forms]))


def _same_person_shortened(one: list[str], other: list[str]) -> bool:
    """True of "dave", "dave s" and "smith dave" against "dave smith"."""
    if sorted(one) == sorted(other):
        return True
    surnames = zip(one[1:], other[1:], strict=False)
    return one[0] == other[0] and all(a.startswith(b) or b.startswith(a) for a, b in surnames)
