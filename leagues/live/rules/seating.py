"""Drawing seats, and keeping the tables level. Tables count from 1, and the highest breaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from random import Random

from scoring.formats import Format


@dataclass(frozen=True, order=True)
class TableSeat:
    table: int
    seat: int


Seats = Mapping[str, TableSeat]


@dataclass(frozen=True)
class SeatMove:
    player: str
    was: TableSeat | None
    """None for someone who has just come in."""
    to: TableSeat


def tables_of(seats: Seats) -> list[list[str]]:
    """Each table's players, in the order of their seats."""
    tables: list[list[str]] = [[] for _ in range(table_count(seats))]
    for player in sorted(seats, key=seats.__getitem__):
        tables[seats[player].table - 1].append(player)
    return tables


def table_count(seats: Seats) -> int:
    return max((seat.table for seat in seats.values()), default=0)


def draw(players: Sequence[str], size: int, random: Random) -> dict[str, TableSeat]:
    tables = ceil(len(players) / size)
    shuffled = random.sample(players, len(players))
    return {each: TableSeat(at % tables + 1, at // tables + 1) for at, each in enumerate(shuffled)}


def tables_needed(game: Format, *, entrants: int, left: int, in_use: int) -> int:
    size = game.structure.table_size
    waits = game.merges_at_half and entrants <= 2 * size and left > ceil(entrants / 2)
    return max(ceil(left / size), min(in_use, 2) if waits else 1)


def settle(
    seats: Seats, standing: Sequence[str], tables: int, random: Random
) -> dict[str, TableSeat]:
    """Break any table beyond `tables`, seat its players and those `standing`, then balance."""
    seated = {player: seat for player, seat in seats.items() if seat.table <= tables}
    at_table: dict[int, list[str]] = {table: [] for table in range(1, tables + 1)}
    for player in sorted(seated):
        at_table[seated[player].table].append(player)

    def size(table: int) -> int:
        return len(at_table[table])

    def sit(player: str) -> None:
        table = min(at_table, key=size)
        taken = {seated[each].seat for each in at_table[table]}
        seated[player] = TableSeat(table, next(seat for seat in count(1) if seat not in taken))
        at_table[table].append(player)

    waiting = [*sorted(seats.keys() - seated.keys()), *standing]
    for player in random.sample(waiting, len(waiting)):
        sit(player)
    while size(largest := max(at_table, key=size)) - min(map(size, at_table)) > 1:
        sit(at_table[largest].pop(random.randrange(size(largest))))
    return seated


def moves_between(before: Seats, after: Seats) -> tuple[SeatMove, ...]:
    moved = (SeatMove(each, before.get(each), to) for each, to in after.items())
    return tuple(sorted((move for move in moved if move.was != move.to), key=lambda m: m.to))
