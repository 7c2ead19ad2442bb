"""Past merges, and the standings before and after one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from leagues.models import Season
from leagues.models.identity import Merge
from leagues.nights.queries import played_nights, summarise
from leagues.queries.names import labels_in
from leagues.queries.seasons import bounty_board
from pubpoker.shared.phrases import day, money
from scoring.scheme import Feature


@dataclass(frozen=True)
class StandingSnapshot:
    rank: int
    points: Decimal
    played: int
    bounty: Decimal | None


@dataclass(frozen=True)
class SeasonSnapshot:
    """One season at one moment."""

    positions: Mapping[str, StandingSnapshot]
    names: Mapping[str, str]
    pots: Mapping[str, int]
    """Each night's, in pence, by its day."""


@dataclass(frozen=True)
class Shift:
    """A row of a table that changes. No position means no row."""

    player: str
    name: str
    before: StandingSnapshot | None
    after: StandingSnapshot | None


@dataclass(frozen=True)
class SeasonEffect:
    season: Season
    shifts: list[Shift]
    """The two players first, and then the others in the order of the table to come."""
    notes: list[str]


def snapshots(seasons: Iterable[Season]) -> dict[Season, SeasonSnapshot]:
    return {season: _snapshot(season) for season in seasons}


def effects(before: Mapping[Season, SeasonSnapshot], merge: Merge) -> list[SeasonEffect]:
    """How each season differs from its snapshot."""
    found = (_effect(season, was, merge) for season, was in before.items())
    return [each for each in found if each.shifts or each.notes]


def _snapshot(season: Season) -> SeasonSnapshot:
    bounties = {each.player.pk: each.bounty for each in bounty_board(season)}
    positions = {
        row.player_id: StandingSnapshot(
            row.rank, row.points, row.played, bounties.get(row.player_id)
        )
        for row in season.standings.all()
    }
    nights = list(played_nights(season)) if Feature.POT in season.book.features else []
    pots = {day(each.night.played_on): each.pot_pence for each in summarise(nights)}
    return SeasonSnapshot(positions, labels_in(season.league), pots)


def _effect(season: Season, was: SeasonSnapshot, merge: Merge) -> SeasonEffect:
    now = _snapshot(season)
    # While they are two people they have the labels that tell them apart.
    merged, apart = sorted([was.names, now.names], key=len)
    names = {**merged, **apart}
    shifts = [
        Shift(player, names[player], was.positions.get(player), now.positions.get(player))
        for player in {*was.positions, *now.positions}
        if was.positions.get(player) != now.positions.get(player)
    ]
    shifts.sort(key=lambda each: (each.after.rank if each.after else len(names) + 1, each.name))
    shifts.sort(key=lambda each: each.player not in (merge.kept_id, merge.duplicate_id))
    amount = partial(money, currency=season.book.currency)
    notes = [
        f"The pot of {night} goes from {amount(pence)} to {amount(now.pots[night])}."
        for night, pence in was.pots.items()
        if pence != now.pots[night]
    ]
    return SeasonEffect(season, shifts, notes)
