"""Who wins a seat: at a regional from a league's table, and at a national from a regional."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from itertools import groupby, zip_longest

from finals.rules.book import FinalsParameters
from leagues.rules.qualifying import last_rank


@dataclass(frozen=True)
class RankedPlayer:
    player: str
    rank: int
    points: Decimal = Decimal(0)


@dataclass(frozen=True)
class SeasonTable:
    """A season as an award sees it."""

    season: str
    places: int
    window: tuple[RankedPlayer, ...]
    """The only rows that its seats can ever reach, best first."""
    draws: tuple[tuple[str, ...], ...] = ()
    """Head office's draws between players who share a rank, each with its winner first."""
    unavailable: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Pick:
    chosen: tuple[RankedPlayer, ...]
    tied: tuple[RankedPlayer, ...] = ()
    """More players than there are seats left, with nothing to choose between them."""


@dataclass(frozen=True)
class Grant:
    """One of a league's seats."""

    won_by: RankedPlayer | None
    """Whose it was on rank alone. None if the league has too few players."""
    goes_to: RankedPlayer | None
    """None if it lapses."""


@dataclass(frozen=True)
class Allocation:
    grants: Mapping[str, tuple[Grant, ...]] = field(default_factory=dict)
    """By season, for those that need nothing more decided."""
    draws_needed: Mapping[str, tuple[RankedPlayer, ...]] = field(default_factory=dict)
    choices_needed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Player → the seasons in which they are level on both rank and points."""


def window_of(
    rows: Sequence[RankedPlayer], places: int, pass_down_places: int, skipped: Sequence[int] = ()
) -> tuple[RankedPlayer, ...]:
    """`skipped` has the ranks of those with too few games, who are not among the rows."""
    last = last_rank(places + pass_down_places, skipped)
    reachable = (row for row in rows if row.rank <= last)
    return tuple(sorted(reachable, key=lambda row: (row.rank, row.player)))


def pick(table: SeasonTable, seats: int, skipping: Collection[str] = ()) -> Pick:
    """The first `seats` available players. A draw is needed only where it decides something."""
    out = table.unavailable.union(skipping)
    available = [row for row in table.window if row.player not in out]
    chosen: list[RankedPlayer] = []
    for _, group in groupby(available, key=lambda row: row.rank):
        level, room = list(group), seats - len(chosen)
        if 0 < room < len(level):
            tied = {row.player: row for row in level}
            draw = next((each for each in table.draws if tied.keys() <= set(each)), None)
            if draw is None:
                return Pick(tuple(chosen), tuple(level))
            level = [tied[player] for player in draw if player in tied]
        chosen += level[:room]
    return Pick(tuple(chosen))


def allocate(tables: Sequence[SeasonTable], choices: Mapping[str, str]) -> Allocation:
    """One award, across any number of leagues. `choices` maps a player to the season they keep.

    A league that needs a draw or a choice is left out, and the rest are worked out without it.
    """
    draws_needed: dict[str, tuple[RankedPlayer, ...]] = {}
    choices_needed: dict[str, tuple[str, ...]] = {}
    while True:
        picks, level = _settle_doubles(tables, choices)
        draws = {season: each.tied for season, each in picks.items() if each.tied}
        stuck = {*draws, *(season for seasons in level.values() for season in seasons)}
        if not stuck:
            grants = {table.season: _grants(table, picks[table.season].chosen) for table in tables}
            return Allocation(grants, draws_needed, choices_needed)
        draws_needed |= draws
        choices_needed |= level
        tables = [table for table in tables if table.season not in stuck]


class AwardKind(StrEnum):
    SEAT = "seat"
    PRIZE = "prize"


@dataclass(frozen=True)
class Prize:
    player: str
    place: int
    kind: AwardKind
    label: str


def national_seats(qualifiers: int, parameters: FinalsParameters) -> int:
    return qualifiers // parameters.qualifiers_per_seat


def allocate_prizes(
    order: Sequence[str],
    seats: int,
    seat_label: str,
    prizes: Sequence[str],
    seated: Collection[str],
) -> list[Prize]:
    """Seats go to the first finishers without one. Everyone else takes the prizes in turn."""
    remaining = iter(prizes)
    awards = []
    for place, player in enumerate(order, 1):
        if seats and player not in seated:
            awards.append(Prize(player, place, AwardKind.SEAT, seat_label))
            seats -= 1
        elif (label := next(remaining, None)) is not None:
            awards.append(Prize(player, place, AwardKind.PRIZE, label))
    return awards


def next_in_line(order: Sequence[str], unavailable: Collection[str]) -> str | None:
    """The highest finisher who can take a national seat that was given up."""
    return next((player for player in order if player not in unavailable), None)


def reseat(
    eligible: Sequence[str], movable: Sequence[str | None], played: Sequence[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Who would lose a seat and who would gain one, if the seats followed a corrected order.

    `movable` has the holder of each seat that can still move, or None if it is empty. A seat that
    has been `played` stays with its holder, who need not have earned it.
    """
    entitled = eligible[: len(movable) + len(played)]
    losing = tuple(player for player in movable if player and player not in entitled)
    gaining = tuple(player for player in entitled if player not in (*movable, *played))
    return losing, gaining[: len(losing) + movable.count(None)]


def _settle_doubles(
    tables: Sequence[SeasonTable], choices: Mapping[str, str]
) -> tuple[dict[str, Pick], dict[str, tuple[str, ...]]]:
    """Someone picked twice keeps the better seat, and the other passes down, until none is."""
    released: defaultdict[str, set[str]] = defaultdict(set)
    while True:
        picks = {each.season: pick(each, each.places, released[each.season]) for each in tables}
        sure: defaultdict[str, dict[str, tuple[int, Decimal, bool]]] = defaultdict(dict)
        for season, picked in picks.items():
            for row in picked.chosen:
                sure[row.player][season] = _worth(row, season, choices)
        # A place in a draw is given up for a better seat too, but never costs one.
        giving_up = [
            (season, row.player)
            for season, picked in picks.items()
            for row in (*picked.chosen, *picked.tied)
            if any(other < _worth(row, season, choices) for other in sure[row.player].values())
        ]
        if not giving_up:
            return picks, {player: tuple(held) for player, held in sure.items() if len(held) > 1}
        for season, player in giving_up:
            released[season].add(player)


def _worth(row: RankedPlayer, season: str, choices: Mapping[str, str]) -> tuple[int, Decimal, bool]:
    """Smaller is better: rank, then points, then head office's choice."""
    return row.rank, -row.points, choices.get(row.player) != season


def _grants(table: SeasonTable, chosen: Sequence[RankedPlayer]) -> tuple[Grant, ...]:
    """Pair each seat that passed down with the player who would have had it."""
    rivals = sorted(table.window, key=lambda row: (row.rank, row not in chosen))
    by_right = rivals[: table.places]
    kept = [Grant(row, row) for row in by_right if row in chosen]
    passed_over = [row for row in by_right if row not in chosen]
    reserves = [row for row in chosen if row not in by_right]
    grants = [*kept, *(Grant(*pair) for pair in zip_longest(passed_over, reserves))]
    return (*grants, *[Grant(None, None)] * (table.places - len(grants)))
