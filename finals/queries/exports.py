"""A final's tables as files. Each holds what its page shows that reader, and no more."""

from collections.abc import Callable, Iterator

from django.http import HttpResponse

from finals.models import Final
from finals.queries import published
from finals.queries.entrants import entrants_of
from finals.queries.players import roster_labels
from finals.queries.season_finals import winnings_at
from finals.queries.seats import seat_rows, seats_of
from leagues.access import Reader
from leagues.models import League, Player
from pubpoker.shared.exports import Rows, Table, download

DOOR = "door"
"""The only one that is not public."""


def final_file(final: Final, table: str, reader: Reader, filetype: str) -> HttpResponse:
    made = TABLES[table](final, reader)
    return download(f"{final} {made.title}", filetype, made)


def own_finals_sheets(league: League, reader: Reader, **_: object) -> Iterator[Table]:
    """One sheet of their results, for a league that has any."""
    rows = [
        [final.name, final.held_on, place, player, prize]
        for final in Final.objects.filter(season__league=league, version__gt=0)
        for place, player, _chips, prize in _result(final, reader).rows
    ]
    if rows:
        yield Table("Finals", ["Final", "Date", "Place", "Player", "Prize"], rows)


def _name(player: Player, final: Final) -> str:
    return roster_labels(final).get(player.pk, player.name)


def _field(final: Final, reader: Reader) -> Table:
    if final.fed_by_stacks:
        return _trip_table(final)
    rows: Rows = (
        [_name(row.offer.player, final) if row.offer else None, row.status, row.story]
        for row in seat_rows(seats_of(final, reader), reader)
    )
    return Table("Field", ["Player", "Seat", "History"], rows)


def _trip_table(final: Final) -> Table:
    table = [(each.player, each.holiday) for each in published.trip_table(final.in_championship)]
    rows: Rows = (
        [player.name, won.national.short_name, won.chips, won.national_total, won.starting_chips]
        for player, won in table
    )
    return Table("Table", ["Player", "National", "Won with", "Out of", "Starting stack"], rows)


def _result(final: Final, reader: Reader) -> Table:
    won = winnings_at(final, reader)
    rows: Rows = (
        [
            finisher.place,
            _name(finisher.player, final),
            finisher.chips,
            award.label if award else won.get(finisher.player_id),
        ]
        for finisher, award in published.result_of(final)
    )
    return Table("Result", ["Place", "Player", "Chips", "Prize"], rows)


def _door(final: Final, reader: Reader) -> Table:
    if final.stack_formula:
        stacks: Rows = (
            [each.name, each.chips, each.checked_in] for each in entrants_of(final, reader)
        )
        return Table("Door list", ["Name", "Starting stack", "Checked in"], stacks)
    rows: Rows = ([each.name, each.league, each.checked_in] for each in entrants_of(final, reader))
    return Table("Door list", ["Name", "League", "Checked in"], rows)


TABLES: dict[str, Callable[[Final, Reader], Table]] = {
    "field": _field,
    "result": _result,
    DOOR: _door,
}
