"""Finding and removing one person's name in free text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pubpoker.shared.folding import fold

GAP = "…"
"""No longer than any name, so the text still fits its column."""


@dataclass(frozen=True)
class Mentions:
    words: frozenset[str]
    """Their names, addresses and phone numbers."""
    others: frozenset[str] = frozenset()
    """Other people's names, so that "Mary Ann Lee" is not taken for "Ann Lee"."""

    def scrub(self, text: str) -> str:
        return self._as_written.sub(lambda found: GAP if found["theirs"] else found[0], text)

    def found_in(self, entries: Iterable[str]) -> bool:
        """Each entry is a cell or a line. A lone "Dave" or "May" counts only by itself."""
        for entry in map(fold, entries):
            if " ".join(filter(str.isalpha, entry.split())) in self._lone_words:
                return True
            if any(found["theirs"] for found in self._folded.finditer(entry)):
                return True
        return False

    @cached_property
    def _as_written(self) -> re.Pattern[str]:
        return _pattern(self.words, self.others)

    @cached_property
    def _folded(self) -> re.Pattern[str]:
        return _pattern(set(map(fold, self.words)) - self._lone_words, map(fold, self.others))

    @cached_property
    def _lone_words(self) -> set[str]:
        return set(filter(str.isalpha, map(fold, self.words)))


def _pattern(words: Iterable[str], others: Iterable[str]) -> re.Pattern[str]:
    theirs = {each.lower() for each in words}
    longer = {name for name in map(str.lower, others) if any(each in name for each in theirs)}
    either = f"{_any_of(longer - theirs)}|(?P<theirs>{_any_of(theirs)})"
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)


def _any_of(phrases: set[str]) -> str:
    longest_first = sorted(filter(str.strip, phrases), key=len, reverse=True)
    spellings = (r"\s+".join(map(re.escape, each.split())) for each in longest_first)
    return "|".join(spellings) or "(?!)"
