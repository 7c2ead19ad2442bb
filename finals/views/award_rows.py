"""An award's plan, league by league, in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from finals.rules.overrides import TOO_FEW_GAMES, WEEKS_OPEN
from finals.rules.qualifying import Grant, Row
from finals.services.qualifying import AwardPlan, Entrant
from leagues.queries.names import labels_across
from pubpoker.shared.phrases import counted, listed, ordinal

NOT_READY = (WEEKS_OPEN, TOO_FEW_GAMES)


@dataclass(frozen=True)
class Tie:
    cause: str
    cure: str
    url: str
    seasons: tuple[str, ...]


@dataclass(frozen=True)
class LeagueRow:
    entrant: Entrant
    lines: list[str]


@dataclass(frozen=True)
class Wording:
    plan: AwardPlan
    names: Mapping[str, str]

    @classmethod
    def of(cls, plan: AwardPlan) -> "Wording":
        reached = {row.player for each in plan.entrants for row in each.window}
        return cls(plan, labels_across(reached, AnonymousUser()))

    def ready(self) -> list[LeagueRow]:
        return [LeagueRow(each, list(map(self._seat, each.grants))) for each in self.plan.ready]

    def not_ready(self) -> list[LeagueRow]:
        rows = [LeagueRow(each, list(_lacking(each))) for each in self.plan.waiting]
        return [row for row in rows if row.lines]

    def effects(self) -> list[str]:
        return [
            f"{row.entrant.season.league.label}: {'; '.join(row.lines)}" for row in self.ready()
        ]

    def ties(self, back: str) -> Iterator[Tie]:
        entrants = {each.season.pk: each for each in self.plan.entrants}
        for season, level in self.plan.allocation.draws_needed.items():
            entrant, rank = entrants[season], level[0].rank
            names = listed(sorted(self.names[row.player] for row in level))
            cause = f"{names} share {ordinal(rank)} in {entrant.season.league.label}"
            url = reverse(
                "record-draw",
                args=[entrant.regional.pk, season],
                query={"rank": rank, "next": back},
            )
            yield Tie(cause, "Record the draw", url, (season,))
        for player, seasons in self.plan.allocation.choices_needed.items():
            entrant = entrants[seasons[0]]
            leagues = listed([entrants[each].season.league.label for each in seasons])
            cause = f"{self.names[player]} has the same rank and points in {leagues}"
            url = reverse(
                "choose-seat", args=[entrant.regional.pk, seasons[0], player], query={"next": back}
            )
            yield Tie(cause, "Choose their seat", url, seasons)

    def _seat(self, grant: Grant) -> str:
        won_by, goes_to = grant.won_by, grant.goes_to
        who = self._ranked(goes_to) if goes_to else "A seat lapses"
        if won_by and won_by != goes_to:
            return f"{who}, passed down from {self._ranked(won_by)}"
        return who if goes_to else f"{who}, as there are too few players"

    def _ranked(self, row: Row) -> str:
        return f"{self.names[row.player]} ({ordinal(row.rank)})"


def _lacking(entrant: Entrant) -> Iterator[str]:
    so_far = entrant.so_far
    if so_far and WEEKS_OPEN in entrant.waiting:
        yield f"{counted(so_far.unsettled, 'week')} still to settle"
    if so_far and TOO_FEW_GAMES in entrant.waiting:
        yield f"{counted(so_far.games, 'game')} played, and it needs {so_far.min_games}"
