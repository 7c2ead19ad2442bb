"""When two spellings are one name."""

import re
import unicodedata

_IGNORED = re.compile(r"[.,'’‘`\u0300-\u036f]")
_AGAIN = (
    r"(?:(?:x ?)?\d ?x? ?)?"
    r"(?:re[- ]?(?:buys?|bought|entry|entries|entered)|(?:2nd|second|3rd|third) (?:entry|life))"
    r"(?: ?[x#]? ?\d)?"
)
_RE_ENTRY = re.compile(rf"(?: ?[(\[]{_AGAIN}[)\]]|(?: [-–—]|,)? {_AGAIN})$", re.IGNORECASE)


def tidy_name(name: str) -> str:
    """The name as it is stored: composed, single-spaced, and free of control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    if spaced.isprintable():
        return spaced
    # Joiners stay, since Persian, the Indic scripts and emoji need them.
    kept = (c for c in spaced if c in "\u200c\u200d" or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join("".join(kept).split())


def name_key(name: str) -> str:
    """Equal for spellings that differ only in case, accents, spacing or punctuation."""
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", tidy_name(name)).casefold())
    return " ".join(plain.replace("-", " ").split()) or name


def without_re_entry(name: str) -> str:
    """The name in "Ada Finch (rebuy)"."""
    return _RE_ENTRY.sub("", name) or name
