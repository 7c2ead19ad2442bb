"""Taking someone's name out of what people have typed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models import Model, Q

from leagues.rules.mentions import Mentions


@dataclass(frozen=True)
class Traces:
    """What an erasure looks for, and where. An organiser can type any name, so each has a reach."""

    ids: Collection[str]
    """The player's, and those of their merged duplicates."""
    by_league: Mapping[str, Mentions]
    """For each of their leagues, with that league's aliases alone."""
    own: Mentions
    """Without aliases, for rows outside any league that are about them."""
    anywhere: Mentions
    """For all other rows outside any league."""


@dataclass(frozen=True)
class FreeText:
    model: type[Model]
    column: str
    league: str = ""
    """The path from a row to its league's id, which a row may leave empty."""
    key: str = ""
    """Where in a JSON column the text is."""

    def erase(self, traces: Traces) -> None:
        if not self.league:
            self.scrub(traces.anywhere, Q())
            return
        self.scrub(traces.anywhere, Q(**{self.league: ""}))
        for league, mentions in traces.by_league.items():
            self.scrub(mentions, Q(**{self.league: league}))

    def scrub(self, mentions: Mentions, among: Q) -> None:
        if not mentions.words:
            return
        rows = self.model._base_manager.filter(among).exclude(**{self.column: ""})
        for pk, stored in rows.values_list("pk", self.column):
            before = stored.get(self.key, "") if self.key else stored
            if (text := mentions.scrub(before)) != before:
                scrubbed = stored | {self.key: text} if self.key else text
                rows.filter(pk=pk).update(**{self.column: scrubbed})
