"""Taking someone's name out of what people have typed. Apps list their columns in `handlers`."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Model, Q

GAP = "…"
"""No longer than any name, so the text still fits its column."""


@dataclass(frozen=True)
class FreeText:
    model: type[Model]
    column: str
    league: str = ""
    """The path from a row to its league's id, which a row may leave empty."""
    key: str = ""
    """Where in a JSON column the text is."""

    def scrub(self, words: Collection[str], leagues: Collection[str]) -> None:
        """Outside their leagues a lone "Dave" or "May" is left, as it may well mean another."""
        telling = [each for each in words if not each.isalpha()]
        if self.league:
            self._replace(words, Q(**{f"{self.league}__in": leagues}))
            self._replace(telling, Q(**{self.league: ""}))
        else:
            self._replace(telling, Q())

    def _replace(self, words: Collection[str], among: Q) -> None:
        if not words:
            return
        longest_first = sorted(words, key=len, reverse=True)
        spellings = "|".join(r"\s+".join(map(re.escape, each.split())) for each in longest_first)
        pattern = re.compile(rf"(?<!\w)(?:{spellings})(?!\w)", re.IGNORECASE)
        rows = self.model._base_manager.filter(among).exclude(**{self.column: ""})
        for pk, stored in rows.values_list("pk", self.column):
            text, found = pattern.subn(GAP, stored.get(self.key, "") if self.key else stored)
            if found:
                scrubbed = stored | {self.key: text} if self.key else text
                rows.filter(pk=pk).update(**{self.column: scrubbed})
