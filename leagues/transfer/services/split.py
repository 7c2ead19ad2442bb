"""A league's calendar as an import would leave it, and how an undo puts it back."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import msgspec

from leagues.models import League, Round, Season, Week
from leagues.services.calendar import add_planned, new_season
from leagues.services.week_outcomes import settle
from leagues.transfer.rules.calendar import Day, Span
from pubpoker.shared.problems import Problem


@dataclass(frozen=True)
class Alterable:
    """What an import may change in a season that stays."""

    title: str
    ends_on: date


@dataclass
class Split:
    """Nothing in it is saved."""

    seasons: list[Season]
    """In date order."""
    stated: list[Season] = field(default_factory=list)
    """To be made even if they have no games, as those of an exported league are."""
    displaced: list[Season] = field(default_factory=list)
    """Seasons with nothing in them, which lie across dates that were asked for."""
    altered: dict[Season, Alterable] = field(default_factory=dict)
    """Each as it would be, with what it is now."""
    warnings: list[Problem] = field(default_factory=list)

    def season_of(self, played_on: date) -> Season | None:
        index = bisect_right(self.seasons, played_on, key=lambda season: season.starts_on)
        found = self.seasons[index - 1] if index else None
        return found if found and played_on <= found.ends_on else None

    def labels_by_season(self, days: Iterable[Day]) -> dict[Season, set[str]]:
        labels: defaultdict[Season, set[str]] = defaultdict(set)
        for day, label in sorted(days):
            if season := self.season_of(day):
                labels[season].add(label)
        return labels

    def alter(self, season: Season, *, title: str = "", ends_on: date | None = None) -> None:
        if not is_new(season):
            self.altered.setdefault(season, Alterable(season.title, season.ends_on))
        season.title, season.ends_on = title or season.title, ends_on or season.ends_on


def span_of(row: Season | Round) -> Span:
    return Span(row.starts_on, row.ends_on)


def is_new(season: Season) -> bool:
    return season._state.adding


def with_dates(span: Span, season: Season, *, open_ended: bool) -> Season:
    season.starts_on, season.ends_on, season.open_ended = span.starts_on, span.ends_on, open_ended
    return season


@dataclass(frozen=True)
class DisplacedSeason:
    """An empty season that made way for an imported one, as an undo needs it."""

    id: str
    starts_on: date
    ends_on: date
    open_ended: bool
    rules: str
    parameters: dict[str, Any]
    title: str = ""
    rests: dict[int, str] = field(default_factory=dict)
    """The note of each week that was marked as a rest, by its number."""


def displace(seasons: Sequence[Season]) -> list[dict[str, Any]]:
    records = msgspec.convert(seasons, list[DisplacedSeason], from_attributes=True)
    for season, record in zip(seasons, records, strict=True):
        rests = season.weeks.filter(outcome=Week.Outcome.REST, backdated=False)
        record.rests.update(rests.values_list("number", "note"))
    Season.objects.filter(pk__in=[each.id for each in records]).delete()
    stored: list[dict[str, Any]] = msgspec.to_builtins(records, str_keys=True)
    return stored


def restore_displaced(league: League, stored: list[dict[str, Any]]) -> None:
    """Each one whose dates are free again."""
    for record in msgspec.convert(stored, list[DisplacedSeason], str_keys=True):
        clashes = league.seasons.filter(
            starts_on__lte=record.ends_on, ends_on__gte=record.starts_on
        )
        if not clashes.exists():
            season = new_season(league)
            season.region_id = None  # It was in no round.
            vars(season).update(vars(record))
            add_planned(season)
            for week in season.weeks.filter(number__in=record.rests):
                settle(week, Week.Outcome.REST, record.rests[week.number])


Alterations = dict[str, tuple[Alterable, Alterable]]
"""Before and after, by the season's id."""


def save_altered(altered: Mapping[Season, Alterable]) -> dict[str, Any]:
    for season in altered:
        season.revision += 1
        season.save(update_fields=["title", "ends_on", "revision"])
    stored: dict[str, Any] = msgspec.to_builtins(
        {each.pk: [was, Alterable(each.title, each.ends_on)] for each, was in altered.items()}
    )
    return stored


def restore_altered(league: League, stored: dict[str, Any]) -> None:
    """Whatever nobody has changed since, and that still has room."""
    for pk, (before, after) in msgspec.convert(stored, Alterations).items():
        season = league.seasons.filter(pk=pk)
        season.filter(title=after.title).update(title=before.title)
        later = league.seasons.filter(starts_on__gt=after.ends_on, starts_on__lte=before.ends_on)
        if not later.exists():
            season.filter(ends_on=after.ends_on).update(ends_on=before.ends_on)
